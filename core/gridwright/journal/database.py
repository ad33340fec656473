"""Opening the journal's file safely, and sharing it between threads and programs."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from math import inf
from pathlib import Path
from typing import Literal, TypeVar

from sqlite_utils import Database

from ..engine import GridwrightError
from .migrations import migration_names, migrations
from .replacing import replacing

T = TypeVar("T")

_APPLICATION_ID = int.from_bytes(b"GrWr")
_SMALLEST_DATABASE = 512
_SECONDS_TO_WAIT_FOR_A_WRITER = 30
"""For one that shows no progress. One that does, as an import does, is waited for until it ends."""
_SECONDS_BETWEEN_SIGNS_OF_PROGRESS = 1
_SECONDS_BETWEEN_STEPS = 0.12
"""A waiting writer tries for the lock every tenth of a second."""
# A commit must survive a power cut. Apple's SQLite syncs less by default, and a Mac's fsync stops at the drive's cache.
_PRAGMAS = ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON", "checkpoint_fullfsync = ON")

_DAMAGED = (
    "it is damaged, so it has been left alone. Go back to a backup: move it away, with any -wal and -shm files beside "
    "it, and copy the backup to its name"
)
_NOT_A_DATABASE = "it is not a database, or its start is damaged, so it has been left alone"
_READ_ONLY = "it or its folder is read-only"
_REASONS = {
    sqlite3.SQLITE_FULL: "the disk is full. Nothing saved is lost; make room, and try again",
    sqlite3.SQLITE_IOERR: "the disk is full or has failed. Nothing saved is lost; make room, and try again",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _NOT_A_DATABASE,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_BUSY: "another program has been writing to it for a long time. Try again when that has finished",
}


class JournalError(GridwrightError):
    """The journal's file cannot be read or written."""


class _Held(threading.local):
    """What one thread has of the journal."""

    db: Database | None = None
    next_sign_of_progress = inf
    """Never, unless it has the write lock."""


class JournalFile:
    """Lends each thread a connection for as long as it reads or writes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: list[Database] = []
        self._log_path = path.with_name(f"{path.name}-wal")
        self._held = _Held()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._prepare()
        except OSError as error:
            raise self._error(error.strerror) from error
        except JournalError:
            self.close()
            raise

    def _error(self, reason: object) -> JournalError:
        return JournalError(f"cannot use {self.path} as the journal: {reason}")

    def _prepare(self) -> None:
        self._refuse_unsafe_file()
        with self.reading() as db:
            self._refuse_unless_ours(db)
            applied, pending = migrations.applied(db), migrations.pending(db)
        if pending:
            if applied:
                self._back_up_before(pending[0].name)
            with self.writing() as db:
                db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                migrations.apply(db)
        with self._connection() as db:
            _enable_wal(db)

    def _refuse_unsafe_file(self) -> None:
        """Refuse a very short file, which SQLite would overwrite, or another database's log, which it would apply."""
        log, size = self._log_path, _size(self.path)
        if 0 < size < _SMALLEST_DATABASE:
            raise self._error(_NOT_A_DATABASE)
        if _size(log) and not (size and _is_in_wal_mode(self.path)):
            raise self._error(f"{log.name} is left from an earlier journal of this name. Move that away first")

    def _refuse_unless_ours(self, db: Database) -> None:
        owner = db.execute("PRAGMA application_id").fetchone()[0]
        if owner != _APPLICATION_ID and (owner or db.schema):
            raise self._error("it is another program's database, so it has been left alone")
        if {migration.name for migration in migrations.applied(db)} - migration_names():
            raise self._error("it was written by a newer Gridwright; upgrade to open it")
        # Writing to a damaged file can spread the damage.
        if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise self._error(_DAMAGED)

    def _back_up_before(self, migration: str) -> None:
        with replacing(self.path.with_name(f"{self.path.name}.before-{migration}")) as partial:
            self.copy_to(partial)

    def copy_to(self, path: Path) -> None:
        """Write a consistent copy of the journal, even while it is being written to."""
        with self._connection() as db:
            try:
                db.execute("VACUUM INTO ?", [str(path.absolute())])  # SQLite may read "file:…" as a URI.
            except sqlite3.OperationalError as error:
                raise JournalError(f"cannot make a backup in {path.parent}: {_reason(error)}") from error

    @contextmanager
    def _connection(self, *, is_reused: bool = True) -> Iterator[Database]:
        if db := self._held.db:
            yield db
            return
        try:
            db = self._held.db = self._borrow()
            try:
                yield db
            finally:
                self._held.db = None
                if is_reused:
                    self._idle.append(db)
                else:
                    db.close()
        except sqlite3.Error as error:
            if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
                raise
            raise self._error(_reason(error)) from error

    def _borrow(self) -> Database:
        try:
            return self._idle.pop()
        except IndexError:
            return _connect(self.path)

    @contextmanager
    def _transaction(self, *, is_writing: bool) -> Iterator[Database]:
        with self._connection() as db:
            if db.conn.in_transaction:
                self._show_progress()
                yield db
                return
            try:
                if is_writing:
                    self._take_the_lock(db)
                else:
                    db.conn.execute("BEGIN")
                yield db
                db.conn.commit()
            finally:
                self._held.next_sign_of_progress = inf
                db.conn.rollback()

    def _take_the_lock(self, db: Database) -> None:
        while not db.conn.in_transaction:
            last_sign = _changed_at(self._log_path)
            try:
                db.conn.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if not _is_busy(error) or _changed_at(self._log_path) == last_sign:
                    raise
        self._held.next_sign_of_progress = time.monotonic() + _SECONDS_BETWEEN_SIGNS_OF_PROGRESS

    def _show_progress(self) -> None:
        """Those who wait for the lock, in any program, watch the log's date. SQLite takes no notice of it."""
        if time.monotonic() > self._held.next_sign_of_progress:
            with suppress(OSError):
                os.utime(self._log_path)
            self._held.next_sign_of_progress = time.monotonic() + _SECONDS_BETWEEN_SIGNS_OF_PROGRESS

    def _showing_progress(self, rows: Iterable[T]) -> Iterator[T]:
        """For a read that may be long, and may be part of a write."""
        for row in rows:
            self._show_progress()
            yield row

    def reading(self) -> AbstractContextManager[Database]:
        """One consistent view of the journal."""
        return self._transaction(is_writing=False)

    def writing(self) -> AbstractContextManager[Database]:
        """A write transaction. It takes the lock at once, as a read that later needs it fails instead of waiting."""
        return self._transaction(is_writing=True)

    def write_in_steps(self, items: Sequence[T], size: int, write: Callable[[Sequence[T]], None]) -> None:
        """Call `write` on `size` items at a time, each in its own transaction, and let other writers in between."""
        for first in range(0, len(items), size):
            if first and not self._held.db:
                time.sleep(_SECONDS_BETWEEN_STEPS)
            with self.writing():
                write(items[first : first + size])

    def preparing(self) -> AbstractContextManager[Database]:
        """Several transactions on one connection, whose temporary tables go with it at the end."""
        return self._connection(is_reused=False)

    @contextmanager
    def rehearsing(self) -> Iterator[Database]:
        """This thread reads and writes a temporary copy, to see what it would do. Nobody has to wait for that."""
        with self._connection() as db, closing(_connect("")) as copy:
            db.conn.backup(copy.conn)
            copy.conn.execute("BEGIN")
            self._held.db = copy
            try:
                yield copy
            finally:
                self._held.db = db

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def _connect(path: Path | Literal[""]) -> Database:
    """With no path, to a file that goes when it is closed, even if the program is killed."""
    connection = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT_FOR_A_WRITER, check_same_thread=False)
    try:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return Database(connection, execute_plugins=False)


def _changed_at(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def _is_busy(error: sqlite3.OperationalError) -> bool:
    return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _is_in_wal_mode(path: Path) -> bool:
    """Whether the file's header says that it uses a write-ahead log, which a backup's never does."""
    with path.open("rb") as file:
        return file.read(19)[18:] == bytes([2])


def _reason(error: sqlite3.Error) -> str:
    return _REASONS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))


def _enable_wal(db: Database) -> None:
    """Turn on the write-ahead log, retrying while another program has the lock: SQLite does not wait for it here."""
    for _ in range(10 * _SECONDS_TO_WAIT_FOR_A_WRITER):
        try:
            db.enable_wal()
            return
        except sqlite3.OperationalError as error:
            if not _is_busy(error):
                raise
            time.sleep(0.1)
