"""The rows among or under a sheet's plays that are no plays."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import isclose

from .. import values
from .cells import BETWEEN_NAMES, TOTALS, UNFINISHED, is_result
from .headings import words_of
from .roles import kind_and_seat
from .sheet import Sheet, cell
from .tables import Row

_MOST_FOOTERS = 30
"""Each is compared with all the rows above it."""


def without_totals(rows: Sequence[Row]) -> list[Row]:
    """The rows that do not begin with a word such as `Total`."""
    return [row for row in rows if not TOTALS.fullmatch(next(filter(None, row.cells)))]


def without_footers(sheet: Sheet, every_row: Sequence[Row]) -> list[Row]:
    """The sheet's rows, less the totals of rounds and a last row that sums up. Each that is left out is reported."""
    rows = sheet.rows
    if rounds := sheet.column("round"):
        rows = [row for row in rows if not TOTALS.fullmatch(cell(row, rounds))]
    kept = {row.number for row in rows}
    for row in every_row:
        if row.number not in kept:
            sheet.log.remark("Passed over, as a line of totals", sheet.where(row))
    fewest = max(len(rows) - _MOST_FOOTERS, 1)
    while len(rows) > fewest and (reason := _why_no_play(sheet, rows[-1], rows[:-1])):
        where = sheet.where(rows.pop())
        sheet.log.guess("the last row is no play", reason=f"{where} {reason}")
        sheet.log.remark(f"Passed over, as it {reason}", where)
    return rows


def _why_no_play(sheet: Sheet, last: Row, above: Sequence[Row]) -> str | None:
    scored = [column for column in sheet.columns if kind_and_seat(column.role)[0] in ("named", "score")]
    scored = [column for column in scored if not values.is_blank(cell(last, column))]
    texts = [cell(last, column) for column in scored]
    if not texts:
        return "has a tally in place of names" if _is_tally(sheet, last, above) else None
    if any(is_result(text) or UNFINISHED.fullmatch(text) for text in texts):
        return None
    has_number = re.search("[0-9]", "".join([*texts, cell(last, sheet.column("date"))]))
    seats = sheet.by_seat("player").values()
    regulars = () if has_number else {cell(row, seat) for seat in seats for row in above} - {""}
    has_a_regular = any(cell(last, seat) in regulars for seat in seats)
    if not has_number and len(texts) > 1 and not has_a_regular:
        return "has words in place of scores"

    dates = [cell(row, sheet.column("date")) for row in (above[0], last)]
    if sheet.named and values.readings(dates[0]) and dates[1].replace(" ", "").isalpha():
        return "has a word in place of a date"

    def number(text: str) -> float:
        return values.score(text, sheet.decimal or ".")[0] or 0

    sums = (sum(number(cell(row, column)) for row in above) for column in scored)
    if len(texts) > 1 and len(above) > 2 and any(map(number, texts)) and all(map(isclose, map(number, texts), sums)):
        return "is the sum of the rows above"
    return None


def _is_tally(sheet: Sheet, last: Row, above: Sequence[Row]) -> bool:
    """Whether each name in a row is one from above with a number added, as in `Red: 3`."""
    kinds = ("player", "players", "winner", "loser")
    columns = [column for column in sheet.columns if kind_and_seat(column.role)[0] in kinds]

    def names_in(rows: Sequence[Row]) -> set[frozenset[str]]:
        texts = {cell(row, column) for row in rows for column in columns}
        return {frozenset(words) for text in texts for name in BETWEEN_NAMES.split(text) if (words := words_of(name))}

    entries = names_in([last])
    if not entries or not all(any(map(str.isdigit, entry)) for entry in entries):
        return False
    regulars = names_in(above)
    return all(entry not in regulars and any(name < entry for name in regulars) for entry in entries)
