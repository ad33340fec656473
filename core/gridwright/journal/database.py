"""Opening the journal's file safely, and sharing it between threads and programs."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlite_utils import Database

from ..engine import GridwrightError
from .migrations import migration_names, migrations
from .replacing import replacing

_APPLICATION_ID = int.from_bytes(b"GrWr")
_SMALLEST_DATABASE = 512
_SECONDS_TO_WAIT_FOR_A_WRITER = 30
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


class JournalFile:
    """Lends each thread a connection for as long as it reads or writes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: list[Database] = []
        self._held = threading.local()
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
        log = self.path.with_name(f"{self.path.name}-wal")
        has_log, size = _size(log) > 0, _size(self.path)
        if 0 < size < _SMALLEST_DATABASE:
            raise self._error(_NOT_A_DATABASE)
        if has_log and not (size and _is_in_wal_mode(self.path)):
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
    def _connection(self) -> Iterator[Database]:
        if db := getattr(self._held, "db", None):
            yield db
            return
        try:
            db = self._held.db = self._borrow()
            try:
                yield db
            finally:
                self._held.db = None
                self._idle.append(db)
        except sqlite3.Error as error:
            if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
                raise
            raise self._error(_reason(error)) from error

    def _borrow(self) -> Database:
        try:
            return self._idle.pop()
        except IndexError:
            connection = sqlite3.connect(self.path, timeout=_SECONDS_TO_WAIT_FOR_A_WRITER, check_same_thread=False)
        try:
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return Database(connection, execute_plugins=False)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Database]:
        with self._connection() as db:
            if db.conn.in_transaction:
                yield db
                return
            db.conn.execute(begin)
            try:
                yield db
                db.conn.commit()
            finally:
                db.conn.rollback()

    def reading(self) -> AbstractContextManager[Database]:
        """One consistent view of the journal."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Database]:
        """A write transaction. It takes the lock at once, as a read that later needs it fails instead of waiting."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def rehearsing(self) -> Iterator[Database]:
        """A write transaction that is rolled back, to see what it would do."""
        with self.writing() as db:
            db.execute("SAVEPOINT rehearsal")
            try:
                yield db
            finally:
                if db.conn.in_transaction:  # After a full disk, SQLite has rolled back already.
                    db.execute("ROLLBACK TO rehearsal")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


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
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.1)
