"""Having a workbook read by another process, within limits."""

from __future__ import annotations

import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from ...engine import quoted, suggestion
from ..limits import LARGEST_UNPACKED, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, TOO_LARGE
from ..plays import Log, Unreadable
from .worksheet import Worksheet

_LEAST_MEMORY = 180_000_000
_MEMORY_FOR_EACH_BYTE = 30
"""A real workbook needs memory in proportion to its size, so a larger file is allowed more."""
_MOST_ELEMENTS = 2 * MOST_CELLS
_UNCAUGHT_EXCEPTION = 1
_DAMAGED = "it is damaged, has a password, or is not a workbook; save it as .xlsx, .ods or .csv"


def worksheets(data: bytes, name: str | None, log: Log) -> Iterator[Worksheet]:
    """The named sheet, or else each visible one. Sets `log.sheets`, and raises `Unreadable`.

    If a sheet needs too much memory, it is the last, and is marked as too large.
    """
    sent = 0
    with _reader(data, name) as process:
        assert process.stdout
        with suppress(EOFError, pickle.UnpicklingError):
            log.sheets = pickle.load(process.stdout)
            if name and name not in log.sheets:
                raise Unreadable(f"it has no sheet {quoted(name)}{suggestion(name, log.sheets)}", "sheet")
            while True:
                yield pickle.load(process.stdout)
                sent += 1
        status = process.wait()
    if status == _UNCAUGHT_EXCEPTION or not (status or sent):
        raise Unreadable(_DAMAGED)
    if status and sent == len(log.sheets):
        raise too_large(data)
    if status:
        yield Worksheet(name or log.sheets[sent], is_too_large=True)


@contextmanager
def _reader(data: bytes, name: str | None) -> Iterator[Popen[bytes]]:
    """The reading process, at work. calamine says why it fails only if it has a file with the right ending."""
    ending = _zipped_kind(data) if data.startswith(b"PK") else "xls"
    command = [sys.executable, "-P", "-m", f"{__package__}.reader"]
    try:
        with TemporaryDirectory() as folder, Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process:
            (file := Path(folder, f"workbook.{ending}")).write_bytes(data)
            assert process.stdin
            with process.stdin:
                pickle.dump((str(file), name, _most_memory(data)), process.stdin)
            try:
                yield process
            finally:
                process.kill()
    except OSError as error:
        raise Unreadable(f"a working copy of it could not be made and read: {error.strerror}") from error


def _most_memory(data: bytes) -> int:
    return _LEAST_MEMORY + _MEMORY_FOR_EACH_BYTE * len(data)


def too_large(data: bytes) -> Unreadable:
    return Unreadable(
        f"it spans more than {MOST_ROWS:,} rows, {MOST_COLUMNS} columns or {MOST_CELLS:,} cells, or needs over"
        f" {_most_memory(data) // 10**6} MB of memory; split it, or clear any stray cell that is far from the plays"
    )


def _zipped_kind(data: bytes) -> str:
    """`xlsx` or `ods`. Raises `Unreadable` if it is neither, or is too large when unpacked."""
    try:
        with ZipFile(io.BytesIO(data)) as packed:
            _check_unpacked_size(packed)
            return "ods" if "content.xml" in packed.namelist() else "xlsx"
    except Unreadable:
        raise
    except Exception as error:  # zipfile raises whatever a damaged part happens to cause.
        raise Unreadable(_DAMAGED) from error


def _check_unpacked_size(packed: ZipFile) -> None:
    """Empty cells cost the reader no memory, but they do cost time, so they are counted first."""
    if sum(part.file_size for part in packed.infolist()) > LARGEST_UNPACKED:
        raise Unreadable(f"unpacked, it is larger than {LARGEST_UNPACKED // 10**6} MB; split it")
    elements = 0
    for part in packed.infolist():
        with packed.open(part) as content:
            while chunk := content.read(2**20):
                elements += chunk.count(b"<") - chunk.count(b"</")
                if elements > _MOST_ELEMENTS:
                    raise Unreadable(TOO_LARGE)
