"""Finding a sheet's headings, and the rows of plays that belong under them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, zip_longest
from typing import NamedTuple

from ...journal.records import digest, name_key
from ..limits import MOST_COLUMNS
from ..plays import Doubt, Hints, PossibleAnswer, Unreadable
from ..values import is_score, readings
from .cells import is_result
from .headings import LOWEST_WINS, are_subheadings, header_of, role_of
from .tables import ROWS_TO_FIND_A_HEADER, Row

_A_PLAY = re.compile(r"(?i)((game|play|match|session|test|playtest|spiel|partie|partida|g) ?)?#? ?[0-9]{1,4}")
SIDEWAYS = PossibleAnswer("each column is a play", settings={"sideways": True})
_NO_HEADINGS = PossibleAnswer("it has no headings, and starts with a play", settings={"header": 0})


class SheetLayout(NamedTuple):
    headings: Sequence[str]
    rows: list[Row]
    header: int = 0
    """The number of the row that holds the headings, or 0 if none does."""
    says_lowest_wins: bool = False
    """In a heading, or in a title above them."""


def layout_of(rows: list[Row], hints: Hints) -> SheetLayout:
    if hints.sideways:
        rows = _turned(rows)
        hints = replace(hints, header=1) if hints.header is None else hints
    if hints.header == 0:
        return SheetLayout([], list(dropwhile(_is_title, rows)))
    at = _header_index(rows, hints)
    headings, body = rows[at].cells, rows[at + 1 :]
    if body and are_subheadings(body[0].cells):
        headings, body = _joined(headings, body[0].cells), body[1:]
    keys = list(map(name_key, headings))
    body = [row for row in body if name_key(row.cells[-1]) != keys[-1] or list(map(name_key, row.cells)) != keys]
    if not body:
        raise Unreadable(f"there is nothing under the headings in row {rows[at].number}")
    says_lowest_wins = any(LOWEST_WINS.search(cell) for row in rows[: at + 1] for cell in row.cells)
    return SheetLayout(headings, body, rows[at].number, says_lowest_wins)


def headings_at_the_top(rows: list[Row]) -> list[PossibleAnswer]:
    """The answer that the first row under any titles holds the headings, if there is such a row."""
    top = next(dropwhile(_is_title, rows), None)
    return [PossibleAnswer(f"row {top.number} holds the headings", settings={"header": top.number})] if top else []


def fingerprint(rows: list[Row]) -> tuple[str, list[str]]:
    """A key that a sheet shares with its later copies, however it is then read, and a key for each of its plays."""
    at = _likely_header(rows)
    if _looks_sideways(rows):
        rows, at = _turned(rows), 0
        top = [cell for row in rows[:2] for cell in row.cells[:1]]  # New players add to its headings.
    else:
        top = rows[at or 0].cells if rows else []
    plays = rows if at is None else rows[at + 1 :]
    return digest(*map(name_key, top)), [digest(*map(name_key, filter(None, row.cells))) for row in plays]


def _header_index(rows: list[Row], hints: Hints) -> int:
    if hints.header:
        at = next((index for index, row in enumerate(rows) if row.number == hints.header), None)
        if at is None:
            raise Unreadable(f"row {hints.header} is empty, so it cannot hold the headings", "header")
        return at
    upright = headings_at_the_top(rows)
    if _looks_sideways(rows):
        problem = "it seems to lie sideways, with its headings down the first column and a play in each other column"
        raise Doubt(problem, "sideways", [SIDEWAYS, *upright])
    if (at := _likely_header(rows)) is None:
        problem = "no row of headings was found, such as Date, Player 1, Score 1"
        raise Doubt(problem, "header", [_NO_HEADINGS, *upright, SIDEWAYS]) if upright else Unreadable(problem, "header")
    return at


def _likely_header(rows: list[Row]) -> int | None:
    at, (roles, _) = header_of([row.cells for row in rows[:ROWS_TO_FIND_A_HEADER]])
    if not roles and len(rows) > 1 and "1st" in rows[0].cells and not any(map(is_result, rows[1].cells)):
        return 0  # Places head the names beneath them.
    if at is None or roles:
        return at
    # Names with no scores look like headings, but not if they come after plays, or come again beneath.
    cells = rows[at].cells
    follows_a_play = any(len(row.cells) >= len(cells) and any(map(is_score, row.cells)) for row in rows[:at])
    has_scores_beneath = any(is_score(cell) for row in rows[at + 1 : at + 10] for cell in row.cells)
    come_again = any({*row.cells} & {*cells} - {""} for row in rows[at + 1 : at + 10])
    return None if follows_a_play or (come_again and not has_scores_beneath) else at


def _is_title(row: Row) -> bool:
    return sum(map(bool, row.cells)) < 2


def _names_a_play(cell: str) -> bool:
    return bool(readings(cell) or _A_PLAY.fullmatch(cell))


def _looks_sideways(rows: list[Row]) -> bool:
    rows = list(dropwhile(_is_title, rows[:ROWS_TO_FIND_A_HEADER]))
    if len(rows) < 2 or any(is_score(row.cells[0]) or readings(row.cells[0]) for row in rows):
        return False
    across, down = header_of([row.cells for row in rows]), header_of([[row.cells[0] for row in rows]])
    tops = [cell for cell in rows[0].cells[1:] if cell and name_key(cell) not in ("total", "sum", "average")]
    are_plays = bool(tops) and all(map(_names_a_play, tops))
    return (are_plays and across[1][0] < 2) or down[1][0] > max(across[1][0], 2)


def _turned(rows: list[Row]) -> list[Row]:
    """The sheet's columns as rows."""
    rows = list(dropwhile(_is_title, rows))
    if len(rows) > MOST_COLUMNS:
        raise Unreadable(f"it has more than {MOST_COLUMNS} rows, too many to be read sideways", "sideways")
    columns = [list(cells) for cells in zip_longest(*(row.cells for row in rows), fillvalue="")]
    if (
        rows
        and role_of(rows[0].cells[0]) in ("player", "players")
        and not {*map(role_of, columns[0][1:])} - {None, "date", "winner", "notes"}
    ):
        columns[0][0] = ""  # The corner heads the names beneath it, and not the plays beside it.
    return [Row(number, cells) for number, cells in enumerate(columns, 1) if any(cells)]


def _joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    cells, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above or group
        cells.append(f"{group} {below}".strip() if below else above)
    return cells
