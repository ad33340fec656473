"""Finding Gridwright's own sheet in a CSV or xlsx file. Its headings are known, and none of its text is tidied."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import datetime
from itertools import islice

from ..plays import Hints, Log, Unreadable
from .exported_plays import ID, ExportedRow, heading_of, read_rows
from .tables import csv_reader, is_too_large_unpacked

CONTINUED = "Continued: "
"""Heads a column that holds more of the text on its left, which was too long for one cell."""
LONGEST_CELL = 32_767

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


def read_own_workbook(data: bytes, hints: Hints, log: Log) -> bool:
    """If the workbook holds Gridwright's own sheet of sessions, add its plays to the log and return True."""
    rows = None if _is_overruled(hints) else _workbook_rows(data, hints.sheet)
    if not (rows and _read(iter(rows), hints, log)):
        return False
    if any(len(cell) == LONGEST_CELL for row in rows for cell in row):
        log.remark("A cell is as long as a workbook allows, so its end may be missing; the JSON export has all of it")
    return True


def _is_overruled(hints: Hints) -> bool:
    return bool(hints.columns or hints.header)


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    number, cells = 0, list[str]()
    for cells in csv_reader(text, separator):
        number += 1
        yield [re.sub(r"^'(?=\s*[-=+@'])", "", cell) if cell.startswith("'") else cell for cell in cells]
    if cells and number > 1:
        raise Unreadable(f"row {number} has a quotation mark that is never closed; the file may have been cut short")


def _workbook_rows(data: bytes, name: str | None) -> list[list[str]] | None:
    from openpyxl import load_workbook

    # openpyxl raises whatever a damaged part happens to cause, and the reader of other workbooks reports that.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        if is_too_large_unpacked(data):
            return None
        with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
            for sheet in [book[name]] if name else book.worksheets:
                sheet.reset_dimensions()
                rows = (list(map(_cell_text, row)) for row in sheet.iter_rows(values_only=True))
                if any(map(_is_header, top := list(islice(rows, _ROWS_TO_FIND_A_HEADER)))):
                    return [*top, *rows]
    return None


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, str):  # A workbook's way to write a control character, which openpyxl leaves to us.
        return re.sub("_x(000[1-9A-F]|001[0-9A-F]|005F|FFF[EF])_", lambda found: chr(int(found[1], 16)), value)
    return "" if value is None else str(value)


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
