"""A spreadsheet file as rows of text."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime, timedelta
from itertools import chain, islice
from typing import NamedTuple
from zipfile import ZipFile

from ...engine import quoted, suggestion
from ..plays import Hints, Log, Unreadable
from .headings import header_of

MOST_ROWS = 200_000
MOST_COLUMNS = 200
MOST_CELLS = 4_000_000
LARGEST_UNPACKED = 100_000_000
ROWS_TO_FIND_A_HEADER = 30
_ROWS_IN_A_SPREADSHEET = 2**20
_TOO_LARGE = f"it has more than {MOST_ROWS:,} rows, {MOST_COLUMNS} columns or {MOST_CELLS:,} cells; split it"


class Row(NamedTuple):
    number: int
    """As the spreadsheet shows it."""
    cells: list[str]


def delimited(text: str) -> list[Row]:
    """The rows of a CSV or TSV file, split by whichever separator gives the most known headings, or else cells."""

    def header_score(separator: str) -> tuple[int, int, int]:
        try:
            rows = [row.cells for row in islice(_tidied(csv_reader(text, separator)), ROWS_TO_FIND_A_HEADER)]
            return *header_of(rows)[1], sum(map(len, rows))
        except (csv.Error, Unreadable):
            return (0, 1, 0)  # Better than no headings at all, so that the fault is the one reported.

    if max(map(text.count, ",;\t|\n\r")) > MOST_CELLS:
        raise Unreadable(_TOO_LARGE)
    return list(_tidied(_complete_rows(text, max(",;\t|", key=header_score))))


def csv_reader(text: str, separator: str) -> Iterator[list[str]]:
    """The text's rows, and then an empty one unless a quotation mark is still open."""
    return csv.reader(chain(io.StringIO(text, newline=""), ["\n"]), delimiter=separator, skipinitialspace=True)


def _complete_rows(text: str, separator: str) -> Iterator[list[str]]:
    """The text's rows. Raises `Unreadable` if a quotation mark is never closed, or a cell is too long.

    csv's strict mode also refuses harmless text after a closing quote, and only its wording tells the two apart.
    """
    number, last = 0, list[str]()
    try:
        for cells in csv_reader(text, separator):
            if number:
                yield last
            number, last = number + 1, cells
    except csv.Error:
        raise _unclosed_quote(number + 1) from None
    if last:
        raise _unclosed_quote(number)


def _unclosed_quote(row: int) -> Unreadable:
    return Unreadable(f"row {row} has a quotation mark that is never closed, or too long a cell")


def is_too_large_unpacked(data: bytes) -> bool:
    with ZipFile(io.BytesIO(data)) as packed:
        return sum(part.file_size for part in packed.infolist()) > LARGEST_UNPACKED


def workbook(data: bytes, hints: Hints, log: Log) -> list[Row]:
    """The rows of an xlsx file: of the sheet that is named, or else of the first that looks like a log."""
    from openpyxl import load_workbook

    def sheet(name: str) -> Iterator[Row]:
        for book in (values, formulas):
            book[name].reset_dimensions()  # A sheet's own record of its size is often wrong.
        # A formula that was never calculated has no value, and is read as it was typed.
        pairs = zip(*(book[name].iter_rows(values_only=True) for book in (values, formulas)), strict=True)
        return _tidied(
            [_text(typed if value is None else value) for value, typed in zip(*pair, strict=True)] for pair in pairs
        )

    try:
        if is_too_large_unpacked(data):
            raise Unreadable(f"unpacked, it is larger than {LARGEST_UNPACKED // 10**6} MB; split it")
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
            closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
        ):
            log.sheets = names = [it.title for it in values.worksheets]
            if hints.sheet and hints.sheet not in names:
                raise Unreadable(f"it has no sheet {quoted(hints.sheet)}{suggestion(hints.sheet, names)}", "sheet")
            known = {it: header_of([row.cells for row in islice(sheet(it), ROWS_TO_FIND_A_HEADER)])[1] for it in names}
            name = hints.sheet or max(names, key=lambda it: (min(known[it][0], 3), min(known[it][1], 2)))
            if len(names) > 1:
                log.remark(f"Of the file's {len(names)} sheets, only {quoted(name)} is read")
            return list(sheet(name))
    except Unreadable:
        raise
    except Exception as error:  # openpyxl raises whatever a damaged part happens to cause.
        raise Unreadable("it is damaged, or is not an Excel workbook; save it as .xlsx or .csv") from error


def _text(value: object) -> str:
    if isinstance(value, float):
        # Never three decimals, so that a true 1.234 is not taken for over a thousand.
        return re.sub(r"\.[0-9]{3}$", r"\g<0>0", f"{value:.9f}".rstrip("0").removesuffix("."))
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, timedelta):
        return str(timedelta(seconds=round(value.total_seconds())))
    return "" if value is None else str(value)


def _tidied(rows: Iterable[list[str]]) -> Iterator[Row]:
    """Numbered rows, without empty ones, stray spaces, or the apostrophe that keeps a text from being a formula."""
    size = 0
    for number, cells in enumerate(rows, 1):
        if (size := size + len(cells)) > MOST_CELLS or number > _ROWS_IN_A_SPREADSHEET:
            raise Unreadable(_TOO_LARGE)
        if not any(cells):
            continue
        while not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS or number > MOST_ROWS:
            raise Unreadable(_TOO_LARGE)
        cells = [re.sub(r"^'(?=\s*[-=+@'])", "", cleaned(cell)) if cell else cell for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells)


def cleaned(text: str) -> str:
    text = re.sub("[\0\x1a\u200b\ufeff\ud800-\udfff]", "", text)
    return unicodedata.normalize("NFC", re.sub("[\u00a0\u202f]", " ", re.sub("\r\n?", "\n", text))).strip()
