"""A worksheet's cells as text. Older journals know a row by a hash of this text, so its forms must not change."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import islice

from ..limits import LARGEST_LOG, MOST_CELLS, TOO_LARGE, TOO_MUCH_TEXT
from ..plays import Unreadable
from ..sheets.headings import header_of
from ..sheets.tables import ROWS_TO_FIND_A_HEADER, Row, tidied
from .worksheet import CellValue, Worksheet


def tidy_rows(sheet: Worksheet) -> list[Row]:
    return list(tidied(_with_merged_cells(sheet, _rounded_text)))


def exact_rows(sheet: Worksheet) -> list[list[str]]:
    """For Gridwright's own sheet, in which every digit and space is meant."""
    return _with_merged_cells(sheet, _exact_text)


def top_rows(sheet: Worksheet) -> list[list[str]]:
    """The first rows, down to the last that could hold the headings."""
    used = (number for number, row in enumerate(sheet.values, 1) if row.count("") < len(row))
    return list(islice(_texts(sheet, _rounded_text), max(islice(used, ROWS_TO_FIND_A_HEADER), default=0)))


def find_header(sheet: Worksheet) -> tuple[int | None, tuple[int, int]]:
    """As `header_of`, with the index of the row in the sheet."""
    used = {at: [cell[:200].strip() for cell in cells] for at, cells in enumerate(top_rows(sheet)) if any(cells)}
    at, rank = header_of(list(used.values()))
    return None if at is None else list(used)[at], rank


def _rounded_text(value: CellValue) -> str:
    if isinstance(value, float):
        # Never three decimals, so that a true 1.234 is not taken for over a thousand.
        return re.sub(r"\.[0-9]{3}$", r"\g<0>0", f"{value + 0.0:.9f}".rstrip("0").removesuffix("."))
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, timedelta):
        return str(timedelta(seconds=round(value.total_seconds())))
    return str(value)


def _exact_text(value: CellValue) -> str:
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value.date() if isinstance(value, datetime) else value)


def _texts(sheet: Worksheet, text_of: Callable[[CellValue], str]) -> Iterator[list[str]]:
    return ([value if isinstance(value, str) else text_of(value) for value in row] for row in sheet.values)


def _with_merged_cells(sheet: Worksheet, text_of: Callable[[CellValue], str]) -> list[list[str]]:
    """The rows, with a merged cell's text in all the cells that it covers.

    Merging that is only layout is left alone: in titles and headings, in a banner that has its row to itself, and over
    rows or columns that hold nothing else.
    """
    rows = list(_texts(sheet, text_of))
    if not sheet.merged:
        return rows
    header, (known_headings, _) = find_header(sheet)
    first = header if header is not None and known_headings else 0
    cells_in_row = [len(cells) - cells.count("") for cells in rows]
    is_column_used = [any(cells) for cells in zip(*rows[first:], strict=True)]
    area = characters = 0
    for (top, left), (bottom, right) in sheet.merged:
        downs, acrosses = range(len(rows))[top : bottom + 1], range(len(is_column_used))[left : right + 1]
        if not (downs and acrosses) or top <= first or (cells_in_row[top] == 1 and len(acrosses) > 1):
            continue
        if (area := area + len(downs) * len(acrosses)) > MOST_CELLS:
            raise Unreadable(TOO_LARGE)
        if (characters := characters + len(downs) * len(acrosses) * len(rows[top][left])) > LARGEST_LOG:
            raise Unreadable(TOO_MUCH_TEXT)
        for down in downs:
            for across in acrosses:
                if cells_in_row[down] and is_column_used[across]:
                    rows[down][across] = rows[top][left]
    return rows
