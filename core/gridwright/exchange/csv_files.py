"""Writing a CSV file that a spreadsheet opens safely: people's text never becomes a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import IO, TypeAlias

Cell: TypeAlias = str | float | date | None


@contextmanager
def csv_writer(out: IO[bytes]) -> Iterator[Callable[[Sequence[Cell]], None]]:
    """Gives a function that writes one row, in UTF-8 with a byte-order mark for Excel.

    All text is quoted, so that no semicolon starts a new cell.
    """
    text = io.TextIOWrapper(out, "utf-8-sig", newline="")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    yield lambda row: writer.writerow(map(_safe, row))
    text.detach().flush()


def _safe(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[-=+@']", cell) else cell
