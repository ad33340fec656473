"""Opening the journal's file safely, and sharing it between threads and programs."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlite_utils import Database

from ..engine.errors import GridwrightError
from .migrations import KNOWN, migrations

_APPLICATION_ID = int.from_bytes(b"GrWr")
_SECONDS_TO_WAIT_FOR_A_WRITER = 30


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
            raise JournalError(f"cannot use {path} as the journal: {error.strerror}") from error
        except JournalError:
            self.close()
            raise

    def _prepare(self) -> None:
        with self.reading() as db:
            if db.table_names() and db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                raise JournalError(f"{self.path} is another program's database, so it has been left alone")
            if {migration.name for migration in migrations.applied(db)} - KNOWN:
                raise JournalError(f"{self.path} was written by a newer Gridwright; upgrade to open it")
            pending = migrations.pending(db)
        if pending:
            with self.writing() as db:
                db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                migrations.apply(db)
        with self._connection() as db:
            db.enable_wal()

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
            raise JournalError(f"cannot use {self.path} as the journal: {error}") from error

    def _borrow(self) -> Database:
        try:
            return self._idle.pop()
        except IndexError:
            connection = sqlite3.connect(self.path, timeout=_SECONDS_TO_WAIT_FOR_A_WRITER, check_same_thread=False)
            connection.execute("PRAGMA foreign_keys = ON")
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
        """All or nothing. The lock is taken first: a reader that turns writer fails instead of waiting."""
        return self._transaction("BEGIN IMMEDIATE")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
