"""A sheet as tidy rows of text, and how a CSV file is split into them."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ..limits import LARGEST_LOG, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, TOO_LARGE, TOO_MUCH_TEXT
from ..plays import Unreadable
from .headings import header_of

ROWS_TO_FIND_A_HEADER = 30
_ROWS_IN_A_SPREADSHEET = 2**20


class Row(NamedTuple):
    number: int
    """As the spreadsheet shows it."""
    cells: list[str]


def delimited(text: str) -> list[Row]:
    """The rows of a CSV or TSV file, split by whichever separator gives the most known headings, or else cells."""

    def header_score(separator: str) -> tuple[int, int, int]:
        try:
            rows = [row.cells for row in islice(tidied(csv_reader(text, separator)), ROWS_TO_FIND_A_HEADER)]
            return *header_of(rows)[1], sum(map(len, rows))
        except (csv.Error, Unreadable):
            return (0, 1, 0)  # Better than no headings at all, so that the fault is the one reported.

    if max(map(text.count, ",;\t|\n\r")) > MOST_CELLS:
        raise Unreadable(TOO_LARGE)
    return list(tidied(_complete_rows(text, max(",;\t|", key=header_score))))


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


def tidied(rows: Iterable[list[str]]) -> Iterator[Row]:
    """Numbered rows, without empty ones, stray spaces, or the apostrophe that keeps a text from being a formula."""
    size = characters = 0
    for number, cells in enumerate(rows, 1):
        if (size := size + len(cells)) > MOST_CELLS or number > _ROWS_IN_A_SPREADSHEET:
            raise Unreadable(TOO_LARGE)
        if not any(cells):
            continue
        while not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS or number > MOST_ROWS:
            raise Unreadable(TOO_LARGE)
        if (characters := characters + sum(map(len, cells))) > LARGEST_LOG:
            raise Unreadable(TOO_MUCH_TEXT)
        cells = [unguarded(cleaned(cell)) if cell else cell for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells)


def unguarded(text: str) -> str:
    """The text without the apostrophe that keeps it from being a formula in a CSV file."""
    return re.sub(r"^'(?=\s*[-=+@'])", "", text) if text.startswith("'") else text


def cleaned(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.strip()
    text = re.sub("[\0\x1a\u200b\ufeff\ud800-\udfff]", "", text)
    return unicodedata.normalize("NFC", re.sub("[\u00a0\u202f]", " ", re.sub("\r\n?", "\n", text))).strip()
