"""The process that reads a workbook.

A file of a few kilobytes can make calamine ask for gigabytes, and it aborts its process if it cannot have them. So it
has a process of its own, which ends itself at a limit on memory.

It pickles to standard output the names of all the sheets, the visible ones first, and then a `Worksheet` for the named
sheet or for each visible one.
"""

from __future__ import annotations

import os
import pickle
import sys
import time
from collections.abc import Iterator
from threading import Thread

import psutil
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ..limits import MOST_CELLS
from .markup import add_from_markup
from .worksheet import CellValue, Worksheet

_TOO_LARGE = 3
_SECONDS_BETWEEN_CHECKS = 0.005


def main() -> None:
    file, sheet_name, most_memory = pickle.load(sys.stdin.buffer)
    Thread(target=_exit_above, args=[most_memory], daemon=True).start()
    try:
        for message in _messages(file, sheet_name):
            pickle.dump(message, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except MemoryError:
        sys.exit(_TOO_LARGE)
    except CalamineError as error:
        if "Cell limit exceeded" not in str(error):  # It has no class of its own.
            raise
        sys.exit(_TOO_LARGE)


def _exit_above(most_memory: int) -> None:
    process = psutil.Process()
    while process.memory_info().rss <= most_memory:
        time.sleep(_SECONDS_BETWEEN_CHECKS)
    os._exit(_TOO_LARGE)


def _messages(file: str, wanted: str | None) -> Iterator[list[str] | Worksheet]:
    book = CalamineWorkbook.from_path(file)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    names = list(dict.fromkeys([*visible, *(sheet.name for sheet in sheets)]))
    yield names
    for name in [wanted] if wanted else visible or names:
        sheet = _worksheet(book, name)
        if not sheet.is_too_large:
            add_from_markup(file, sheet)
        yield sheet


def _worksheet(book: CalamineWorkbook, name: str) -> Worksheet:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # An ods file, whose merged cells come from its markup.
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MOST_CELLS:
        return Worksheet(sheet.name, is_too_large=True)
    rows: list[list[CellValue]] = []
    for row in sheet.iter_rows() if sheet.end else ():
        # Interned, a text that many cells share is held and sent only once.
        cells = [sys.intern(cell) if isinstance(cell, str) else cell for cell in row]
        rows.append([*[""] * (last_column + 1 - len(cells)), *cells])  # calamine omits empty columns on the left.
    return Worksheet(sheet.name, rows, merged)


if __name__ == "__main__":
    main()
