"""Roles for the columns that no known heading explains. Each is a guess in the log, for a person to accept."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from ...engine import quoted
from .. import values
from ..plays import Hints, Log, PossibleAnswer
from .cells import DRAW, EVERYONE, NOBODY, UNFINISHED, scores_by_name
from .drafts import Draft, Drafts, answer, titles
from .guessed_names import as_other_reading, possible_names
from .guessed_players import guess_players
from .headings import name_in, role_of, seat_number, side_of, words_of
from .roles import FEEDBACK_ROLES, kind_and_seat

_MOST_TO_CHOOSE_AMONG = 8


def guess_roles(columns: Drafts, hints: Hints, log: Log) -> None:
    """Find the date, the players and their scores where the headings do not, and check the columns of results."""
    for column in columns.unknown():
        if not (columns.having("date") or column.holds_numbers) and all(map(values.readings, column.values)):
            columns.guess([answer(f"{quoted(column.title)} holds the dates", [column], "date")], log)
    guess_players(columns, hints, log)
    if columns.having("player"):
        _offer_headings_as_players(columns, hints, log)
        _guess_score(columns, log)
    else:
        _guess_teams(columns, log)
    for column in columns.not_given("winner", "first"):
        if column.values:
            _check_result(column, columns, hints, log)


def _offer_headings_as_players(columns: Drafts, hints: Hints, log: Log) -> None:
    """`Who` may say who won or started, if the names under it head other columns."""
    player, names = columns.having("player")[0], possible_names(columns)
    if not player.is_given and player.names_any_of(names):
        for reading in as_other_reading(names, hints):
            log.alternatives.append(replace(reading, columns={**reading.columns, player.position: "keep"}))


def _guess_score(columns: Drafts, log: Log) -> None:
    """In a row a player: a column that is the sum of the other numbers, or else all of them added up."""
    numbers = [column for column in columns.unknown() if column.holds_numbers and not column.counts_up]
    numbers = [column for column in numbers if not (column.holds_ticks and len(column.values) > 2)]
    if columns.having("score", "part") or not numbers or not columns.having("play", "date", "winner", "won", "place"):
        return
    options = [answer(f"{quoted(column.title)} is the score", [column], "score") for column in numbers]
    options = options[:_MOST_TO_CHOOSE_AMONG]
    if len(numbers) > 1:
        added = answer(f"{titles(numbers)} add up to the score", numbers, "part")
        totals = [column.position for column in numbers if _is_total(column, numbers)]
        options.insert(len(options) if columns.having("winner", "won", "place") else 0, added)
        options.sort(key=lambda option: list(option.columns) != totals[-1:])
    columns.guess([*options, answer("there is no score", numbers, "keep")], log)


def _is_total(total: Draft, numbers: Sequence[Draft]) -> bool:
    """Whether, in every row, a column makes up half of all the numbers."""
    rows = zip(total.cells, *(column.cells for column in numbers), strict=True)
    scores = ([values.score(text, ".")[0] or 0 for text in row] for row in rows)
    return len(numbers) > 2 and all(abs(2 * own - sum(every)) < 1e-6 for own, *every in scores)


def _guess_teams(columns: Drafts, log: Log) -> None:
    """`Team 1 score` beside `Player 1` to `Player 4` does not say who was in the team."""
    players, scores = [column for _, column in sorted(columns.by_seat("player").items())], columns.by_seat("score")
    are_of_teams = scores and all("team" in column.words.split() for column in scores.values())
    if not are_of_teams or len(players) <= len(scores) or any(one.is_given for one in [*players, *scores.values()]):
        return
    teams, size, options = sorted(scores), -(-len(players) // len(scores)), []
    for members in (
        [players[at * size : (at + 1) * size] for at in range(len(teams))],
        [players[at :: len(teams)] for at in range(len(teams))],
    ):
        roles = {
            column.position: f"{'partner' if at else 'player'}-{seat}"
            for seat, team in zip(teams, members, strict=True)
            for at, column in enumerate(team)
        }
        options.append(PossibleAnswer(f"{titles(members[0])} are the first team", roles))
    columns.guess(options, log, f"{titles(scores.values())} are of teams, but nothing says who is in each")


def _check_result(column: Draft, columns: Drafts, hints: Hints, log: Log) -> None:
    """A column headed like `Result` or `First` may hold something other than names."""
    title, texts, names = quoted(column.title), column.values, _words_in_names(columns)
    is_result, marks = (
        column.words in ("result", "outcome"),
        [text for text in texts if not (DRAW.fullmatch(text) or UNFINISHED.fullmatch(text))],
    )
    are_names = any(names.intersection(words_of(text)) and not values.is_score(text) for text in texts)
    are_marks = not are_names and marks and all(values.tick(text) is not None for text in marks)
    if columns.having("player"):
        if is_result and column.holds_numbers and not column.holds_ticks:
            options = [
                answer(f"{title} holds places", [column], "place"),
                answer(f"{title} is the score", [column], "score"),
            ]
            columns.guess(options if "1" in texts else options[::-1], log)
        if are_marks or column.role not in ("winner", "first"):
            return
    elif all(re.fullmatch(r"[0-9]+ ?[-–:] ?[0-9]+", text) or len(scores_by_name(text)) > 1 for text in texts):
        column.role = "scores"
        return
    elif are_marks and not all(map(seat_number, marks)):
        _read_marks(column, columns, hints, log)
        return
    if 2 * sum(_could_name_a_side(text, names) for text in texts) < len(texts) and not columns.having("loser"):
        role = column.role
        options = [
            answer(f"{title} is only kept as text", [column], "keep"),
            answer(f"{title} names players", [column], role),
        ]
        columns.guess(options, log, f"{title} seldom names a player")


def _read_marks(column: Draft, columns: Drafts, hints: Hints, log: Log) -> None:
    """A play's column of yes and no, or of wins and losses, does not say whose they are."""
    if any("opponent" in other.words for other in columns.having("player-2")):
        column.role = "won-1" if column.role == "winner" else "started-1"
    elif column.role == "first":
        column.role = ""
    elif hints.wins == "together":
        column.role = "together"
    else:
        options = [
            answer("everyone wins or loses together", [column], "together"),
            answer(f"{quoted(column.title)} is the first player's result", [column], "won-1"),
            answer(f"{quoted(column.title)} is no result", [column], "keep"),
        ]
        columns.guess(options, log, f"{quoted(column.title)} says {quoted(column.values[0])}, but not of whom")


def _words_in_names(columns: Drafts) -> set[str]:
    """The words by which a cell could mean a player, a team or a side."""
    texts = [name_in(column.heading) for column in columns.having("named", "named-result")]
    for column in columns:
        if kind_and_seat(column.role)[0] in ("player", "players", "partner", "team", "scores"):
            texts += [side_of(column.heading), *column.values]
    return {word for text in texts for word in words_of(text)}


def _could_name_a_side(text: str, names: set[str]) -> bool:
    is_known = any(pattern.fullmatch(text) for pattern in (DRAW, EVERYONE, NOBODY, UNFINISHED))
    is_named = names.intersection(words_of(text)) or get_close_matches(text[:80].casefold(), names)
    return bool(is_known or is_named or seat_number(text) is not None or not words_of(text))


def point_out_unknown(columns: Drafts, log: Log) -> None:
    """An unknown column is kept as text. That is a guess if it looks as though it could change a result."""
    names, has_row_per_player = _words_in_names(columns), bool(columns.having("player"))
    for column in columns.unknown():
        title, meanings = quoted(column.title), {}
        if kind_and_seat(role_of(column.heading) or "")[0] in FEEDBACK_ROLES or not columns.have_players():
            continue
        if column.holds_ticks or role_of(column.heading) in ("status", "abandoned"):
            meanings = {"status": "whether the game was finished", "abandoned": "whether the game was abandoned"}
            if has_row_per_player:
                meanings |= {"won": "who won", "started": "who started"}
            else:
                meanings |= {"won-1": "whether the first player won", "started-1": "whether the first player started"}
        elif not column.holds_numbers:
            if 2 * sum(names.issuperset(words_of(text)) for text in column.values) >= len(column.values):
                meanings = {"winner": "who won", "first": "who started"}
        elif has_row_per_player and column.counts_up and not columns.having("place"):
            meanings = {"place": "each player's place", "started": "the turn order"}
        elif has_row_per_player and column.says_score and not columns.having("part"):
            meanings = {"score": "the score"}
        if meanings:
            options = (answer(f"{title} says {what}", [column], role) for role, what in meanings.items())
            log.guess(f"{title} is only kept as text", *options, reason=f"the heading {title} is not known")
