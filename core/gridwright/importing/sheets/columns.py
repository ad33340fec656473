"""What each column of a sheet is for: as a person says, or else as its heading says, or else by a guess."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from ...engine import listed, quoted, suggestion
from ...journal.records import name_key
from .. import values
from ..plays import Column, Hints, Log, Unreadable
from .cells import DRAW, answer_to, has_finished, place_in, scores_by_name
from .drafts import Draft, Drafts, titles
from .guesser import guess_roles, point_out_unknown
from .headings import is_only_kept, kind_and_owner, name_in, role_of, side_of
from .roles import FEEDBACK_ROLES, PLAY_ROLES, PLAYER_ROLES, is_repeatable, is_role, kind_and_seat

_ROWS_TO_LOOK_AT = 200
_MEANINGS = {"players": ["seats", "scores", "players"], "minutes": ["length", "minutes"]}
"""The roles that share a heading. A column gets the first that its cells fit."""


def columns_of(headings: Sequence[str], rows: Sequence[Sequence[str]], hints: Hints, log: Log) -> list[Column]:
    """The columns with their roles. Guesses are noted in the log. Raises `Unreadable` if a given role is wrong."""
    columns = Drafts()
    for at in range(max(map(len, [headings, *rows]))):
        cells = [row[at] if at < len(row) else "" for row in rows[:_ROWS_TO_LOOK_AT]]
        filled = islice((row[at] for row in rows if at < len(row) and not values.is_blank(row[at])), _ROWS_TO_LOOK_AT)
        columns.append(Draft(at, headings[at] if at < len(headings) else "", cells, list(filled)))
    _take_hints(columns, hints)
    columns = Drafts(column for column in columns if column.heading or column.values)
    for column in columns.having(""):
        column.role = _role_by_heading(column)
        if hints.sideways and not column.heading and column.position == 0 and not values.readings(column.values[0]):
            column.role = "keep"  # It has the plays' titles.
    _read_in_context(columns)
    _number_repeats(columns)
    guess_roles(columns, hints, log)
    _find_owners(columns)
    _drop_unusable(columns)
    _keep_one_of_each(columns)
    point_out_unknown(columns, log)
    return [Column(one.position, one.title, one.role or "keep", one.values[:3], one.is_given) for one in columns]


def _take_hints(columns: Drafts, hints: Hints) -> None:
    known = {name_key(column.title): column for column in reversed(columns)}
    known |= {f"#{column.position + 1}": column for column in columns}
    for heading, role in hints.columns.items():
        if (column := known.get(name_key(heading))) is None:
            nearest = suggestion(heading, (other.title for other in columns))
            raise Unreadable(f"it has no column {quoted(heading)}{nearest}", "columns")
        if not is_role(role):
            raise Unreadable(
                f"{quoted(role)} is not a role for a column; choose from {listed([*PLAY_ROLES, *PLAYER_ROLES], 'or')}."
                " Those from player on can take a seat's number, such as score-1",
                "columns",
            )
        kind, seat = kind_and_seat(role)
        column.role, column.is_given = kind if seat is None else f"{kind}-{seat}", True


def _role_by_heading(column: Draft) -> str:
    """Empty if the heading is not known, or if the cells under it do not fit."""
    if not (role := role_of(column.heading)):
        return "keep" if is_only_kept(column.heading) else ""
    if column.words in ("game", "session"):
        counts = column.holds_numbers or all(re.fullmatch(r"(?i)game ?[0-9]+", text) for text in column.values)
        return "play" if counts else role
    if not column.values:
        return role
    return next((meaning for meaning in _MEANINGS.get(role, [role]) if _fits(meaning, column)), "")


def _fits(role: str, column: Draft) -> bool:
    kind, texts = kind_and_seat(role)[0], column.values
    if kind == "seats":
        return all(values.whole(text) is not None for text in texts)
    if kind == "scores" and role_of(column.heading) == "players":
        return all(len(scores_by_name(text)) > 1 for text in texts)
    if kind in ("first", "minutes"):  # A clock time is the time of day, or could be either hours or minutes.
        return not all(re.fullmatch(r"(?i)[0-9]{1,2}:[0-9]{2}( ?[ap]m)?", text) for text in texts)
    if kind == "status":
        return "" in column.cells or any(has_finished(text) is not None for text in texts)
    if kind in ("won", "first-time", "abandoned"):
        are_counts = any((values.whole(text) or 0) > 1 for text in texts)
        return not are_counts and all(values.tick(text) is not None or DRAW.fullmatch(text) for text in texts)
    if kind == "place":
        return any(place_in(text) or values.tick(text) is not None for text in texts)
    if kind == "started":
        return all(values.tick(text) is not None for text in texts)
    if kind in FEEDBACK_ROLES:  # One number that is off the scale shows that it is another scale.
        misfits = [text for text in texts if answer_to(kind, text) is None]
        return len(misfits) < len(texts) and not any(re.match("[0-9]", text) for text in misfits)
    return True


def _read_in_context(columns: Drafts) -> None:
    """Settle the headings whose meaning depends on the others."""
    for column in [column for column in columns if not column.is_given]:
        if column.words == "first player" and columns.having("player-2") and not columns.having("player-1"):
            column.role = "player-1"
        elif columns.having("loser") and (side := re.fullmatch("(winn|los)(er|ing)( s)? (score|points)", column.words)):
            column.role = "score-1" if side[1] == "winn" else "score-2"
        elif column.role == "player" and column.holds_numbers:
            column.role = _role_of_numbered_players(column, columns)
    if not columns.have_players():
        for column in columns:
            kind, seat = kind_and_seat(column.role)
            if kind == "team" and not column.is_given and (seat is not None or columns.having("score")):
                column.role = "player" if seat is None else f"player-{seat}"
    if columns.having("player") and not columns.having("score", "part"):
        for column in [column for column in columns.not_given("keep") if column.words in ("total", "sum")][:1]:
            column.role = "score"


def _role_of_numbered_players(column: Draft, columns: Drafts) -> str:
    """Numbers under `Seat` stand for the players, if nothing else does. Those under `P` may be somebody's scores."""
    if columns.by_seat("player") or any(not other.holds_numbers for other in columns.having("player")):
        return "keep"
    are_seats = column.words != "p" and None not in map(values.whole, column.values)
    return "player" if are_seats and columns.having("play", "date") else ""


def _number_repeats(columns: Drafts) -> None:
    """`Player, Score, Player, Score` is two seats. One `Score` beside several players holds all their scores."""
    for role, kind in (("first", "started"), ("winner", "won")):
        marks = [column for column in columns.not_given(role) if _fits(kind, column)]
        if len(marks) > 1 and len({column.words for column in marks}) == 1:
            for column in marks:
                column.role = kind
    for kind in PLAYER_ROLES:
        plain = columns.not_given(kind)
        is_repeated = len(plain) > 1 or columns.having(f"{kind}-2")
        if is_repeated and (kind in ("player", "score") or not columns.having("player")):
            for column in plain:
                column.role = f"{kind}-{columns.free_seat(kind)}"
        elif plain and kind == "score" and not columns.having("player"):
            plain[0].role = "scores" if columns.have_players() or not plain[0].holds_numbers else ""


def _find_owners(columns: Drafts) -> None:
    """`Home started` is about the seat of the column `Home`."""
    seats = {side_of(column.heading): seat for seat, column in columns.by_seat("player").items()}
    after = max([0, *columns.by_seat("player"), *columns.by_seat("score")])
    named = enumerate(columns.having("named", "named-result"), after + 1)
    seats |= {side_of(name_in(column.heading)): seat for seat, column in named}
    for column in columns.unknown():
        if (about := kind_and_owner(column.heading)) and about[1] in seats and _fits(about[0], column):
            column.role = f"{about[0]}-{seats[about[1]]}"


def _drop_unusable(columns: Drafts) -> None:
    """A player's detail needs a seat's number in a row a play, and has no use for one in a row a player."""
    has_row_per_player = bool(columns.having("player"))
    seats = {*columns.by_seat("player"), *columns.by_seat("score"), *columns.by_seat("part")}
    has_any_seat = columns.having("players", "named", "named-result")
    for column in columns:
        kind, seat = kind_and_seat(column.role)
        if has_row_per_player and kind in ("players", "scores") and not column.is_given:
            column.role = ""
        elif kind not in PLAYER_ROLES:
            continue
        elif (seat is None) == has_row_per_player:
            if seat is not None and seat not in seats and not (column.is_given or has_any_seat):
                column.role = ""
        elif not column.is_given or kind in ("player", "score", "won"):
            column.role = "keep" if kind in FEEDBACK_ROLES else ""
        else:
            advice = (
                f"each row is a player, so its role is plain {kind}"
                if has_row_per_player
                else f"each row is a play, so say whose it is, as in {kind}-1"
            )
            raise Unreadable(f"{quoted(column.title)} cannot have the role {column.role}: {advice}", "columns")


def _keep_one_of_each(columns: Drafts) -> None:
    for role, claims in Counter(column.role for column in columns).items():
        rivals = columns.having(role)
        given = [column for column in rivals if column.is_given]
        if claims < 2 or not role or (is_repeatable(role) and not (role == "winner" and given)):
            continue
        if len(given) > 1 and role not in ("play", "winner"):
            raise Unreadable(f"only one column can have the role {role}, and {titles(given)} do", "columns")
        # What a person said comes first, and a date that was typed comes before a form's timestamp.
        best = given or [min(rivals, key=lambda column: (not column.values, "stamp" in column.words))]
        for column in rivals:
            column.role = role if column in best else "keep"
