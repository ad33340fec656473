"""Who played, where the headings do not say. Each finding is a guess in the log, for a person to accept."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, pairwise

from ...engine import quoted
from ...journal.records import name_key
from .. import values
from ..plays import Doubt, Hints, Log, PossibleAnswer
from .drafts import Draft, Drafts, answer, titles
from .guessed_names import as_other_reading, possible_names, readings_of
from .headings import name_in, role_of, side_of

_WHO_WON = [
    PossibleAnswer("the names are in finishing order", settings={"wins": "first-named"}),
    PossibleAnswer("it is not known who won", settings={"wins": "highest"}),
]


def guess_players(columns: Drafts, hints: Hints, log: Log) -> None:
    """Give roles to the columns that seem to hold players' names, or to be headed by them."""
    if not columns.having("scores", "players", "player") and not columns.by_seat("score"):
        for column in columns.by_seat("player").values():
            if column.holds_numbers and not column.is_given:
                column.role = ""  # `Player A` heads that player's scores.
        for column in [] if columns.have_players() else columns.not_given("winner"):
            if column.holds_numbers and column.words == "victor":
                column.role = ""
    if columns.by_seat("player"):
        _guess_more_seats(columns, log)
    if columns.have_players():
        return
    if not columns.having("play") and (first := columns.unknown()[:1]) and _numbers_plays(first[0], columns):
        first[0].role = "play"
        log.guess(f"{quoted(first[0].title)} numbers the plays")
    texts = [column for column in columns.unknown() if not (column.holds_numbers or column.holds_results)]
    numbers = [column for column in columns.unknown() if column.holds_numbers and not column.says_score]
    texts = [column for column in texts if not (column.holds_ticks or column.is_detail_of(numbers))]
    names = [] if columns.by_seat("score") or columns.having("scores") else possible_names(columns)
    others = [column for column in texts if not column.names_any_of(names)]
    if _guess_row_per_player(others, columns, log) or _guess_seats(others, columns, hints, log):
        if not any(one.names & other.names for one, other in combinations(others, 2)):  # Or they are surely people.
            log.alternatives += as_other_reading(names, hints)
    elif names:
        _guess_named(names, texts, columns, hints, log)


def _numbers_plays(column: Draft, columns: Drafts) -> bool:
    numbers = [values.whole(text) or 0 for text in column.values]
    steps = {after - before for before, after in pairwise(numbers)}
    return numbers[0] == 1 and len(numbers) > 2 and 1 in steps and steps <= {0, 1} and len(columns.unknown()) > 2


def _repeats(column: Draft, others: Sequence[Draft]) -> bool:
    """Whether it has another column's name in the same row, as a column of winners does."""
    rows = (pair for other in others for pair in zip(column.cells, other.cells, strict=True))
    return any(own and name_key(own) == name_key(theirs) for own, theirs in rows)


def _guess_winner(candidates: Sequence[Draft], columns: Drafts, log: Log, *, fits_scores: bool = True) -> None:
    """If no column says who won, take the first of these for the winner, or for the starter if the scores disagree."""
    if candidates and not columns.having("winner"):
        column, title = candidates[0], quoted(candidates[0].title)
        meanings = {"winner": "names the winner", "first": "names who started", "keep": "is only kept as text"}
        roles = ["winner", "first", "keep"] if fits_scores else ["first", "winner", "keep"]
        columns.guess([answer(f"{title} {meanings[role]}", [column], role) for role in roles], log)


def _guess_row_per_player(texts: Sequence[Draft], columns: Drafts, log: Log) -> bool:
    """A row is a player if a column has different names in the rows of a play, and no other has their opponents."""
    if not (marks := columns.having("play") or columns.having("date")):
        return False
    for column in texts:
        rows = pairwise(zip(marks[0].cells, column.cells, strict=True))
        differs = [name not in (above, "") for (earlier, above), (mark, name) in rows if mark in (earlier, "")]
        sharing = [other for other in texts if other is not column and other.names & column.names]
        if differs and all(differs) and all(_repeats(other, [column]) for other in sharing):
            column.role = "player"
            log.guess(f"each row is a player, who is named under {quoted(column.title)}")
            _guess_winner(sharing, columns, log)
            return True
    return False


def _guess_seats(texts: Sequence[Draft], columns: Drafts, hints: Hints, log: Log) -> bool:
    """Seat the columns that each have a score of their own, and those that share names with one another."""
    leading = [
        column for column in columns.not_given("first", "winner") if texts and column.position < texts[0].position
    ]
    seats: list[Draft] = []
    for column in [*leading, *texts]:
        if not _repeats(column, seats):
            seats.append(column)
    scores = _scores_of(seats, columns)
    sharing = [seat for seat in seats if any(seat.names & other.names for other in seats if other is not seat)]
    players = [seat for seat in seats if seat in scores or (seat in sharing and (seat in texts or not scores))]
    if not players and (not columns[0].heading or columns.having("winner", "scores")):
        players = [] if any(column.holds_numbers for column in columns.unknown()) else seats
    if len(players) < 2:
        return False
    roles = {column.position: f"player-{seat}" for seat, column in enumerate(players, 1)}
    roles |= {scores[column].position: f"score-{seat}" for seat, column in enumerate(players, 1) if column in scores}
    meaning = f"{titles(players)} hold the players" + (
        f", and {titles(scores.values())} their scores" if scores else ""
    )
    last = [players[-1], scores.get(players[-1], players[-1])]
    fewer = [answer(f"{quoted(last[0].title)} holds no player", last, "keep")] if players[2:] else []
    columns.guess([PossibleAnswer(meaning, roles), *fewer], log)
    _guess_winner([column for column in texts if column not in players and _repeats(column, players)], columns, log)
    if not (scores or hints.wins or columns.having("winner", "scores")):
        raise Doubt("no column says who won", "wins", _WHO_WON)
    return True


def _scores_of(seats: Sequence[Draft], columns: Drafts) -> dict[Draft, Draft]:
    """Each name's score: under a heading such as `Home score`, or just after it, or in order after all the names."""
    numbers = [column for column in columns.unknown() if column.holds_numbers]
    numbers = sorted([*numbers, *columns.by_seat("score").values()], key=lambda column: column.position)
    by_side = {side_of(column.heading): column for column in numbers if column.says_score}
    by_position = {column.position: column for column in numbers}
    headed = {seat: by_side[side] for seat in seats if (side := side_of(seat.heading)) and side in by_side}
    headed = {seat: score for seat, score in headed.items() if not seat.is_detail_of(headed)}
    beside = {seat: by_position[seat.position + 1] for seat in seats if seat.position + 1 in by_position}
    if len(headed) > 1 or len(beside) != 1:
        return headed if len(headed) > 1 else beside
    (last,) = beside
    names, after = seats[: seats.index(last) + 1], [column for column in numbers if column.position > last.position]
    count = min(len(names), len(after))
    return dict(zip(names[-count:], after, strict=False)) if count > 1 else {}


def _guess_more_seats(columns: Drafts, log: Log) -> None:
    """A pair such as `Guest` and `Guest score`, beside known seats, is another seat if it shares their names."""
    players = list(columns.by_seat("player").values())
    scores = {side_of(column.heading): column for column in columns.unknown() if column.says_score}
    for name in columns.unknown():
        if (score := scores.get(side_of(name.heading), name)) is name or name.is_detail_of(players):
            continue
        seat, title = columns.free_seat("player"), quoted(name.title)
        seated = PossibleAnswer(
            f"{title} is a player", {name.position: f"player-{seat}", score.position: f"score-{seat}"}
        )
        options = [seated, answer(f"{title} is no player", [name, score], "keep")]
        columns.guess(options if any(name.names & player.names for player in players) else options[::-1], log)


def _guess_named(names: Sequence[Draft], texts: Sequence[Draft], columns: Drafts, hints: Hints, log: Log) -> None:
    """Take the headings over numbers for names, unless the rows could be of anything and the numbers their points."""
    winners = [column for column in texts if column.names_any_of(names)]
    has_known_heading = any(role_of(column.heading) for column in columns.having("date", "play", "rules", "winner"))
    are_named_in_cells = any(column.names_any_of(names) for column in columns)
    is_of_plays = are_named_in_cells or has_known_heading or any(column.says_score for column in names)
    if is_of_plays or (len(names) > 1 and all(column.position > names[0].position for column in texts)):
        columns.guess(readings_of(names, hints), log)
        _guess_winner(winners, columns, log, fits_scores=not winners or _follows_scores(winners[0], columns))


def _follows_scores(column: Draft, columns: Drafts) -> bool:
    """Whether a column always names the player with the highest score, or always the one with the lowest."""
    players = {name_key(name_in(player.heading)): player for player in columns.having("named")}
    ends = {max, min}
    for at, text in enumerate(column.cells):
        scores = {name: values.score(player.cells[at], ".")[0] for name, player in players.items()}
        if (own := scores.get(name_key(text))) is not None:
            ends = {end for end in ends if own == end(score for score in scores.values() if score is not None)}
    return bool(ends)
