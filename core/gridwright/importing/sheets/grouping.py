"""Which rows of a sheet make up each play."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ...engine import quoted
from ...journal.records import name_key
from .. import values
from ..plays import Column, PossibleAnswer, Unreadable
from .cells import ANONYMOUS
from .headings import words_of
from .sheet import Sheet, cell
from .tables import Row

_ROUND = re.compile(r"(round|rnd|rd|hand|leg|deal|turn|phase|age|era|set|runde|manche|ronda)( no| nr| number)?")
_AT_A_REPEAT = PossibleAnswer("a repeated name starts a new play", settings={"split": "repeated-name"})
ONE_PLAY_A_DATE = PossibleAnswer("all the rows of a date are one play", settings={"split": "date"})


@dataclass
class Group:
    rows: list[Row] = field(default_factory=list)
    fault: Unreadable | None = None
    split_from: Sequence[Row] = ()
    """All the rows of its date, if they are of several plays."""


def groups_of(sheet: Sheet, plain: Callable[[str], str]) -> list[Group]:
    """The plays, in order. `plain` gives a cell in the form in which it is compared."""
    rounds = next((it for it in sheet.all("keep") if _is_round(it) and not it.is_given), None)
    if sheet.has_row_per_player or sheet.column("round"):
        if not sheet.column("play") and sheet.hints.split in (None, "date"):
            sheet.log.remark("No column numbers the plays, so rows with the same date are read as one play")
        faults = dict(_faults_in_play_numbers(sheet))
        groups = _grouped(sheet, plain)
        if sheet.has_row_per_player and not sheet.column("play"):
            filled = {row.number for row in sheet.rows}
            groups = [part for group in groups for part in _plays_of_a_date(sheet, group.rows, filled)]
        for group in groups:
            group.fault = next((faults[row.number] for row in group.rows if row.number in faults), group.fault)
            group.fault = group.fault or _repeated_name(sheet, group.rows, rounds)
        return groups
    doubt = None
    if rounds and any(len({cell(row, rounds) for row in it.rows}) > 1 for it in _grouped(sheet, plain)):
        doubt = Unreadable(
            f"{quoted(rounds.heading)} suggests that a play takes up several rows",
            "columns",
            [_add_up(rounds), PossibleAnswer("each row is a whole play", {rounds.position: "keep"})],
        )
    return [Group([row], doubt) for row in sheet.rows]


def _plays_of_a_date(sheet: Sheet, rows: list[Row], filled: set[int]) -> list[Group]:
    """`filled` has the numbers of the sheet's rows that are not blank."""
    split, parts = sheet.hints.split, [rows[:1]]
    for row in rows[1:]:
        if row.number - 1 not in filled:
            parts.append([])
        parts[-1].append(row)
    is_spaced_out = split != "blank-row" and sum(len(it) > 1 for it in parts) < min(2, len(parts))
    if split == "date" or is_spaced_out or (split is None and sheet.column("round")):
        parts = [rows]
    if split is None and len(parts) > 1:
        problem = f"{sheet.where(parts[1][0])} follows a blank row, and no column says which play each row is of"
        answers = [PossibleAnswer("a blank row starts a new play", settings={"split": "blank-row"}), ONE_PLAY_A_DATE]
        return [Group(rows, Unreadable(problem, "split", answers))]
    if split == "pairs":
        parts = [part[at : at + 2] for part in parts for at in range(0, len(part), 2)]
    elif split == "repeated-name":
        parts = [it for part in parts for it in _split_at_repeats(sheet, part)]
    return [Group(part, split_from=rows if len(parts) > 1 else ()) for part in parts]


def _split_at_repeats(sheet: Sheet, rows: list[Row]) -> Iterator[list[Row]]:
    while repeat := _first_repeat(rows, sheet.all("player")[0], sheet.column("round")):
        at = rows.index(repeat)
        yield rows[:at]
        rows = rows[at:]
    yield rows


def _is_round(column: Column) -> bool:
    return bool(_ROUND.fullmatch(" ".join(words_of(column.heading))))


def _add_up(rounds: Column) -> PossibleAnswer:
    return PossibleAnswer("the rounds' scores add up to the play's", {rounds.position: "round"})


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


def _repeated_name(sheet: Sheet, rows: Sequence[Row], rounds: Column | None) -> Unreadable | None:
    """A question about a name that is on two rows of a play, and of one round if it has rounds."""
    if (player := sheet.column("player")) is None or not (row := _first_repeat(rows, player, sheet.column("round"))):
        return None
    numbered = {it.position: "play" for it in sheet.all("play")}
    is_alone = len({name_key(cell(it, player)) for it in rows}) == 1
    anew = [] if numbered or is_alone else [_AT_A_REPEAT]
    rounds = rounds or next((it for it in sheet.all("keep") if _has_everyone_once(rows, player, it)), None)
    if rounds and not _first_repeat(rows, player, rounds):
        apart = PossibleAnswer("each round is a play of its own", numbered | {rounds.position: "play"})
        problem = f"is in one play twice, once for each {quoted(rounds.heading)}"
        return sheet.fault(row, player, problem, "columns", [_add_up(rounds), apart, *anew])
    if sheet.hints.seats or (is_alone and numbered):
        return None
    answers = [
        *anew,
        PossibleAnswer("one person ran several seats", settings={"seats": "one-person"}),
        PossibleAnswer("they are different people", settings={"seats": "people"}),
    ]
    if is_alone:
        answers.insert(0, PossibleAnswer("each row is a solo play", {player.position: "player-1"}))
    problem = "is in one play twice" + ("" if numbered else ", and no column says which play each row is of")
    return sheet.fault(row, player, problem, "columns", answers)


def _has_everyone_once(rows: Sequence[Row], player: Column, column: Column) -> bool:
    """Whether each value in a column comes once with each of several players, as a round's would."""
    names, parts = ({name_key(cell(row, it)) for row in rows} for it in (player, column))
    return len(names) > 1 and len(names) * len(parts) == len(rows) and not _first_repeat(rows, player, column)


def _first_repeat(rows: Sequence[Row], player: Column, rounds: Column | None) -> Row | None:
    seen, part = set(), ""
    for row in rows:
        name, part = name_key(cell(row, player)), cell(row, rounds) or part
        if (name, part) in seen and not values.is_blank(name) and not ANONYMOUS.fullmatch(name):
            return row
        seen.add((name, part))
    return None
