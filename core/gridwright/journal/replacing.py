"""Writing a file so that it gets its name only once it is whole and on the disk."""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

_PARTIAL = ".gridwright-{}.part"
_ANY_UID = "[0-9a-f]" * 32
_TRIES = 10
_SECONDS_BETWEEN_TRIES = 0.1


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives an empty file to write, which then takes this name. It clears the folder of what killed programs left."""
    with suppress(OSError):
        for other in list(path.parent.glob(_PARTIAL.format(_ANY_UID))):
            _remove_if_abandoned(other)
    partial = path.with_name(_PARTIAL.format(uuid4().hex))
    with ExitStack() as stack:
        stack.callback(_remove, partial)
        with suppress(sqlite3.Error):  # On a disk that has no locks, nobody else can take this one either.
            stack.enter_context(_locked(partial))
        partial.touch()
        yield partial
        with partial.open("r+b") as written:
            _flush_to_disk(written.fileno())
        _rename(partial, path)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _flush_to_disk(folder)
        finally:
            os.close(folder)


@contextmanager
def _locked(partial: Path) -> Iterator[None]:
    """Say that a file is being written. SQLite's locks work on every system, and end with their process."""
    with closing(sqlite3.connect(partial.absolute().with_suffix(".lock"), timeout=0)) as lock:
        lock.execute("PRAGMA journal_mode = MEMORY")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _remove_if_abandoned(partial: Path) -> None:
    try:
        with _locked(partial):
            pass
    except sqlite3.Error:
        return
    _remove(partial)


def _remove(partial: Path) -> None:
    """With its lock, and the file that SQLite keeps beside a backup while writing it."""
    for ending in (".part-journal", ".lock", ".part"):
        with suppress(OSError):
            partial.with_suffix(ending).unlink()


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # A network drive may not know how.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _rename(partial: Path, path: Path) -> None:
    """Windows refuses while either file is open: for a moment in a virus scanner, or for good in Excel."""
    for tries_left in reversed(range(_TRIES)):
        try:
            partial.replace(path)
            return
        except PermissionError as error:
            if not tries_left:
                reason = "it is open in another program, or is protected. Close it, or choose another name"
                raise PermissionError(error.errno, reason, str(path)) from error
            time.sleep(_SECONDS_BETWEEN_TRIES)
