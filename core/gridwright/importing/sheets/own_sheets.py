"""Finding Gridwright's own sheet in a CSV file or a workbook. Its headings are known, and its text is not tidied."""

from __future__ import annotations

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..plays import Hints, Log, Unreadable
from .exported_plays import ID, ExportedRow, heading_of, read_rows
from .tables import csv_reader, unguarded

CONTINUED = "Continued: "
"""Heads a column that holds more of the text on its left, which was too long for one cell."""
LONGEST_CELL = 32_767
SHEETS = ("Sessions", "Feedback", "Turn notes", "Rule sets")

_SIGNATURE = {"Date", "Rules", "Player 1", "Score 1", "Winner", "Status", "With bots", ID}
_ROWS_TO_FIND_A_HEADER = 10


def is_own_csv(start: bytes) -> bool:
    """Whether a file that starts with these bytes is the export as it was written, which has no size limit."""
    return start.startswith(b'\xef\xbb\xbf"Number","Date","Rules","Called","Player 1"')


def read_own_csv(text: str, hints: Hints, log: Log) -> bool:
    """If the text is Gridwright's own sheet, add its plays to the log and return True."""
    if _is_overruled(hints) or ID.casefold() not in text[:1_000_000].casefold():
        return False
    limit = csv.field_size_limit(max(len(text) + 1, csv.field_size_limit()))
    try:
        return any(_read(_csv_rows(text, separator), hints, log) for separator in ",;\t|")
    finally:
        csv.field_size_limit(limit)


def is_own_sheet(rows: Iterable[Sequence[str]], hints: Hints) -> bool:
    return not _is_overruled(hints) and any(map(_is_header, islice(rows, _ROWS_TO_FIND_A_HEADER)))


def read_own_sheet(rows: list[list[str]], hints: Hints, log: Log) -> None:
    """Add the plays of Gridwright's own sheet in a workbook to the log."""
    if not set(log.sheets) & set(SHEETS[1:]):  # The workbook was made from the CSV export.
        rows = [list(map(unguarded, cells)) for cells in rows]
    _read(iter(rows), hints, log)
    if any(len(cell) == LONGEST_CELL for row in rows for cell in row):
        log.remark("A cell is as long as a workbook allows, so its end may be missing; the JSON export has all of it")


def _is_overruled(hints: Hints) -> bool:
    return bool(hints.columns or hints.header)


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    number, cells = 0, list[str]()
    for cells in csv_reader(text, separator):
        number += 1
        yield list(map(unguarded, cells))
    if cells and number > 1:
        raise Unreadable(f"row {number} has a quotation mark that is never closed; the file may have been cut short")


def _is_header(cells: Sequence[str]) -> bool:
    return set(map(heading_of, cells)) >= _SIGNATURE


def _read(rows: Iterator[list[str]], hints: Hints, log: Log) -> bool:
    numbered = enumerate(rows, 1)
    try:
        header = next((cells for _, cells in islice(numbered, _ROWS_TO_FIND_A_HEADER) if _is_header(cells)), None)
    except Unreadable:
        return False
    if header is None:
        return False
    headings = list(map(heading_of, header))
    body = [
        ExportedRow(number, _by_heading(headings, cells))
        for number, cells in numbered
        if "".join(cells).strip() and not _is_header(cells)
    ]
    read_rows(body, hints, log)
    return True


def _by_heading(headings: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    found = defaultdict[str, str](str)
    for at, cell in enumerate(cells):
        if cell:
            heading = headings[at] if at < len(headings) else ""
            is_repeat = not heading or heading in found
            found[f"{heading} (column {at + 1})".strip() if is_repeat else heading.removeprefix(CONTINUED)] += cell
    return dict(found)
