"""Which rows of a sheet make up each play."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

from ...engine import quoted
from ...journal.records import name_key
from .. import values
from ..plays import Column, Doubt, PossibleAnswer, Split, Unreadable
from .cells import ANONYMOUS
from .headings import ROUND, words_of
from .roles import kind_and_seat
from .sheet import Sheet, cell
from .tables import Row

_SPLITS: dict[Split, str] = {
    "blank-row": "a blank row starts a new play",
    "date": "all the rows of a date are one play",
    "repeated-name": "a repeated name starts a new play",
    "pairs": "every two rows are a play",
    "threes": "every three rows are a play",
    "fours": "every four rows are a play",
    "winner": "each winner starts a new play",
}
"""The ways to tell plays apart, where a row is a player and no column numbers the plays."""
_SIZES = {"pairs": 2, "threes": 3, "fours": 4}
_SEVERAL_SEATS = [
    PossibleAnswer("one person ran several seats", settings={"seats": "one-person", "split": "date"}),
    PossibleAnswer("they are different people", settings={"seats": "people", "split": "date"}),
]
_ROUNDS = PossibleAnswer("the rows are rounds, whose scores add up", settings={"split": "rounds"})
_RUNNING_TOTALS = PossibleAnswer("the rows are running totals of a play", settings={"split": "running-totals"})


@dataclass
class Group:
    rows: list[Row] = field(default_factory=list)
    fault: Unreadable | None = None
    split_from: Sequence[Row] = ()
    """All the rows of its date, if they are of several plays."""


def groups_of(sheet: Sheet, plain: Callable[[str], str]) -> list[Group]:
    """The plays, in order. `plain` gives a cell in the form in which it is compared."""
    rounds = next((column for column in sheet.all("keep") if _is_round(column) and not column.is_given), None)
    if not (sheet.has_row_per_player or sheet.has_rounds):
        _check_for_rounds(sheet, rounds, plain)
        return [Group([row]) for row in sheet.rows]
    groups = _grouped(sheet, plain)
    if not sheet.column("play") and sheet.hints.split in (None, "date"):
        sheet.log.remark("No column numbers the plays, so rows with the same date are read as one play")
    if not sheet.has_row_per_player and sheet.hints.split:
        groups = [Group(part) for group in groups for part in _cut(group.rows, _restarts(sheet, group.rows))]
    elif sheet.has_row_per_player and not sheet.column("play"):
        groups = _plays_of_dates(sheet, [group.rows for group in groups], rounds)
    faults = dict(_faults_in_play_numbers(sheet))
    for group in groups:
        group.fault = next((faults[row.number] for row in group.rows if row.number in faults), None)
        group.fault = group.fault or _repeated_name(sheet, group.rows, rounds)
    return groups


def _check_for_rounds(sheet: Sheet, rounds: Column | None, plain: Callable[[str], str]) -> None:
    """Raises `Doubt` if the rows seem to be parts of plays. Where much is guessed anyway, that is offered."""
    scores = _score_columns(sheet)
    players = {tuple(cell(row, column) for column in sheet.by_seat("player").values()) for row in sheet.rows[:3]}
    is_one_table = len(sheet.rows) > 2 and len(players) == 1 and not sheet.column("winner")
    starts_at_nought = is_one_table and _is_nought(sheet.rows[0], scores)
    if not (rounds or starts_at_nought or (scores and sheet.log.guesses)):
        return
    groups = [group.rows for group in _grouped(sheet, plain) if len(group.rows) > 1]
    if rounds and any(len({cell(row, rounds) for row in rows}) > 1 for rows in groups):
        answers = [replace(answer, columns={rounds.position: "round"}) for answer in (_ROUNDS, _RUNNING_TOTALS)]
        whole = PossibleAnswer("each row is a whole play", {rounds.position: "keep"})
        raise Doubt(f"{quoted(rounds.heading)} suggests that a play takes up several rows", "split", [*answers, whole])
    if groups and starts_at_nought and not any(column.is_given for column in scores):
        whole = PossibleAnswer("each row is a whole play", {column.position: column.role for column in scores})
        raise Doubt("everyone starts at 0", "split", [_RUNNING_TOTALS, _ROUNDS, whole])
    if groups and sheet.log.guesses:
        sheet.log.alternatives += [_RUNNING_TOTALS, _ROUNDS]


def _score_columns(sheet: Sheet) -> list[Column]:
    return [column for column in sheet.columns if kind_and_seat(column.role)[0] in ("named", "score")]


def _is_nought(row: Row, scores: Sequence[Column]) -> bool:
    return {cell(row, column) for column in scores} - {""} == {"0"}


def _restarts(sheet: Sheet, rows: Sequence[Row]) -> Iterator[int]:
    """Where rounds begin again: after a blank row, at a lower number, or when running totals are back at 0."""
    rounds = sheet.column("round")
    scores = _score_columns(sheet) if sheet.hints.split == "running-totals" else []
    for at, (above, row) in enumerate(pairwise(rows), 1):
        number, before = values.whole(cell(row, rounds)), values.whole(cell(above, rounds))
        is_lower = number is not None and before is not None and number < before
        is_cleared = _is_nought(row, scores) and not _is_nought(above, scores)
        if not sheet.column("play") and (is_lower or is_cleared or row.number > above.number + 1):
            yield at


def _cut(rows: list[Row], starts: Iterable[int]) -> list[list[Row]]:
    return [rows[start:end] for start, end in pairwise(sorted({0, *starts, len(rows)}))]


def _plays_of_dates(sheet: Sheet, dates: Sequence[list[Row]], rounds: Column | None) -> list[Group]:
    """Each date's rows as plays. Raises `Doubt` if no way to split them is given, and one makes more sense."""
    filled = {row.number for row in sheet.rows}

    @cache
    def plays(split: Split) -> list[Group]:
        parted = ((rows, _split(sheet, rows, split, filled)) for rows in dates)
        return [Group(part, split_from=rows if parts[1:] else ()) for rows, parts in parted for part in parts]

    @cache
    def oddness(split: Split) -> int:
        return sum(_oddness(sheet, group.rows) for group in plays(split))

    if sheet.hints.split or sheet.has_rounds:
        return plays(sheet.hints.split or "date")
    is_solo = len({name_key(cell(row, sheet.column("player"))) for row in sheet.rows}) == 1
    has_gaps = len(plays("blank-row")) > len(dates) and oddness("blank-row") <= oddness("date")
    if (rounds and not has_gaps) or is_solo or not (has_gaps or oddness("date") or max(map(len, dates), default=0) > 3):
        return plays("date")
    ways: dict[tuple[int, ...], Split] = {}
    for split in ["date", *_SPLITS]:
        ways.setdefault(tuple(group.rows[0].number for group in plays(split)), split)
    ranked = sorted((split for split in _SPLITS if split in ways.values()), key=oddness)
    ranked[1:] = [split for split in ranked[1:] if split not in _SIZES or not oddness(split)]
    answers = [PossibleAnswer(_SPLITS[split], settings={"split": split}) for split in ranked]
    if ranked[0] != "date":
        one_play = [] if sheet.hints.seats or oddness("date") == 0 else _SEVERAL_SEATS
        raise Doubt("no column says which play each row is of", "split", [*answers, *one_play])
    sheet.log.alternatives += [one for one, split in zip(answers[1:], ranked[1:], strict=True) if not oddness(split)]
    return plays("date")


def _split(sheet: Sheet, rows: list[Row], split: Split, filled: set[int]) -> list[list[Row]]:
    """One date's rows as plays. `filled` has the numbers of the sheet's rows that are not blank."""
    parts = _cut(rows, (at for at, row in enumerate(rows) if row.number - 1 not in filled))
    is_spaced_out = split != "blank-row" and sum(len(part) > 1 for part in parts) < min(2, len(parts))
    if split == "date" or is_spaced_out:
        parts = [rows]
    return [play for part in parts for play in _cut(part, _starts(sheet, part, split))]


def _starts(sheet: Sheet, rows: Sequence[Row], split: Split) -> Iterable[int]:
    if split in _SIZES:
        return range(0, len(rows), _SIZES[split])
    if split == "winner":
        return (at for at, row in enumerate(rows) if _has_won(sheet, row))
    return _repeats(rows, sheet.all("player")[0], sheet.column("round")) if split == "repeated-name" else ()


def _has_won(sheet: Sheet, row: Row) -> bool:
    return any(values.tick(cell(row, column)) for role in ("won", "winner", "place") for column in sheet.all(role))


def _oddness(sheet: Sheet, rows: Sequence[Row]) -> int:
    """How many things speak against these rows being one play: a lone player, repeated names and extra winners."""
    winners = sum(_has_won(sheet, row) for row in rows)
    extra_winners = winners - 1 if 1 < winners < len(rows) and not sheet.column("team") else 0
    return (len(rows) < 2) + len(list(_repeats(rows, sheet.all("player")[0], None))) + extra_winners


def _is_round(column: Column) -> bool:
    return bool(ROUND.fullmatch(" ".join(words_of(column.heading))))


def _grouped(sheet: Sheet, plain: Callable[[str], str]) -> list[Group]:
    """Rows are of one play if they agree on its number, date and rules. A blank cell repeats the one above."""
    marks = [column for role in ("play", "date", "rules") for column in sheet.all(role)]
    groups: dict[tuple[str, ...], Group] = {}
    key = ("",) * len(marks)
    for row in sheet.rows:
        cells = [cell(row, column) for column in marks]
        if sheet.column("play"):  # A form stamps each player's row with its own time.
            cells = [text and plain(text) for text in cells]
        key = tuple(name_key(text) or above for text, above in zip(cells, key, strict=True))
        groups.setdefault(key, Group()).rows.append(row)
    return list(groups.values())


def _faults_in_play_numbers(sheet: Sheet) -> Iterator[tuple[int, Unreadable]]:
    """Each row whose play is in doubt. A number may be written once for each play, or else on all its rows."""
    if (column := sheet.column("play")) is None:
        return
    rows = [
        row
        for row in sheet.rows
        if cell(row, column) or not sheet.has_row_per_player or cell(row, sheet.column("player"))
    ]
    texts = [cell(row, column) for row in rows]
    if not (written := [text for text in texts if text]):
        return
    are_numbers = not column.is_given and 2 * sum(values.whole(text) is not None for text in written) >= len(written)
    is_on_all_rows = any(text and text == above for above, text in pairwise(texts))
    day, dates = "", sheet.column("date")
    for at, (row, text) in enumerate(zip(rows, texts, strict=True)):
        if text:
            day = cell(row, dates) or day
            is_no_number = values.is_blank(text) or not re.search(r"\w", text) or re.fullmatch(r"#[A-Z/0]+[!?]", text)
            if is_no_number or (are_numbers and values.whole(text) is None):
                yield row.number, sheet.fault(row, column, "is not a play number. Write which play the row is of")
            continue
        is_inside = 0 < at < len(texts) - 1 and texts[at - 1] == texts[at + 1] != ""
        if not at or (is_on_all_rows and not is_inside) or _day(cell(row, dates) or day) != _day(day):
            problem = f"{sheet.where(row)} has no play number under {quoted(column.heading)}. Write which play it is of"
            yield row.number, Unreadable(problem)


def _day(text: str) -> object:
    return values.readings(text) or text


def _repeated_name(sheet: Sheet, rows: Sequence[Row], rounds: Column | None) -> Doubt | None:
    """A doubt about a name that is on two rows of a play, and of one round if it has rounds."""
    player = sheet.column("player")
    if not player or (at := next(_repeats(rows, player, sheet.column("round")), None)) is None:
        return None
    numbered = {column.position: "play" for column in sheet.all("play")}
    is_alone = len({name_key(cell(row, player)) for row in rows}) == 1
    anew = (
        [] if numbered or is_alone else [PossibleAnswer(_SPLITS["repeated-name"], settings={"split": "repeated-name"})]
    )
    rounds = rounds or next((column for column in sheet.all("keep") if _has_everyone_once(rows, player, column)), None)
    if rounds and not any(_repeats(rows, player, rounds)):
        roles = {rounds.position: "round"}
        answers = [
            PossibleAnswer("the rounds' scores add up to the play's", roles),
            replace(_RUNNING_TOTALS, columns=roles),
            PossibleAnswer("each round is a play of its own", numbered | {rounds.position: "play"}),
        ]
        problem = f"is in one play twice, once for each {quoted(rounds.heading)}"
        return sheet.doubt(rows[at], player, problem, [*answers, *anew])
    if sheet.hints.seats or (is_alone and numbered):
        return None
    solo = [PossibleAnswer("each row is a solo play", {player.position: "player-1"})] if is_alone else []
    return sheet.doubt(rows[at], player, "is in one play twice", [*solo, *_SEVERAL_SEATS])


def _has_everyone_once(rows: Sequence[Row], player: Column, column: Column) -> bool:
    """Whether each value in a column comes once with each of several players, as a round's would."""
    names, parts = ({name_key(cell(row, one)) for row in rows} for one in (player, column))
    return len(names) > 1 and len(names) * len(parts) == len(rows) and not any(_repeats(rows, player, column))


def _repeats(rows: Sequence[Row], player: Column, rounds: Column | None) -> Iterator[int]:
    """The index of each row whose player has had a row of that round since the last such repeat."""
    seen, part = set[tuple[str, str]](), ""
    for at, row in enumerate(rows):
        name, part = name_key(cell(row, player)), cell(row, rounds) or part
        if (name, part) in seen and not values.is_blank(name) and not ANONYMOUS.fullmatch(name):
            yield at
            seen.clear()
        seen.add((name, part))
