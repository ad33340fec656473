"""Storing many sessions while holding the write lock only briefly.

Their rows are made beforehand in temporary tables, which need no lock. Under the lock, SQLite only copies them.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from .boards import StoredBoard
from .change_store import Update, stored_history, update_row
from .journal import Journal
from .pooling import pool_new_sessions
from .records import Reading, Session
from .rows import part_rows, snapshot_id, unpooled_row
from .versions import History

_SESSIONS_AT_ONCE = 2000
_CACHE_IN_KILOBYTES = 64_000
"""Room for the indexes, which are written all over. With less, the same pages go to the disk again and again."""

_SESSION_COLUMN = {
    "sessions": "id",
    **dict.fromkeys(["players", "answers", "turn_notes", "scenes"], "session"),
    **dict.fromkeys(["histories", "arrivals", "import_changes"], "key"),
}
"""The tables in the order in which they are filled, each with the column that takes the session's id."""

_DELETIONS = [
    *(f"DELETE FROM {table} WHERE session = ?" for table in ("players", "answers", "turn_notes", "scenes")),
    "DELETE FROM histories WHERE kind = 'sessions' AND key = CAST(? AS TEXT)",
    "DELETE FROM sessions WHERE id = ?",
]


class SessionWrite(NamedTuple):
    session: Session
    board: StoredBoard | None
    history: History
    replaces: int | None = None
    """The id of the stored session that it takes the place of."""
    update: Update | None = None
    """What an undo would reverse."""
    is_brought: bool = True
    """Whether an undo would take it away."""


class StagedSessions:
    """Make it and use it within one `preparing()` block."""

    def __init__(
        self, journal: Journal, import_id: int, writes: Sequence[SessionWrite], readings: Mapping[str, Reading]
    ) -> None:
        self._journal, self._import_id, self._writes = journal, import_id, writes
        self._snapshots = dict.fromkeys(write.session.snapshot for write in writes)
        with journal.reading() as db:
            db.execute(f"PRAGMA cache_size = -{_CACHE_IN_KILOBYTES}")
            db.execute("CREATE TEMP TABLE staged_ids (position INTEGER PRIMARY KEY, stored_id INTEGER)")
            for table in (*_SESSION_COLUMN, "readings"):
                db.execute(f"CREATE TEMP TABLE staged_{table} AS SELECT 0 AS position, * FROM {table} WHERE 0")
                db.execute(f"CREATE INDEX staged_{table}_in_order ON staged_{table} (position)")
            self._copies = [_copy_statement(table, db.table(table).columns_dict) for table in _SESSION_COLUMN]
            for positions in self._chunks():
                self._stage(
                    (table, row | {"position": position})
                    for position in positions
                    for table, row in self._rows(writes[position])
                )
            keys = journal.missing_readings(readings)
            self._stage(("readings", {"key": key, "content": json.dumps(readings[key])}) for key in keys)

    def _chunks(self) -> Iterator[range]:
        for first in range(0, len(self._writes), _SESSIONS_AT_ONCE):
            yield range(first, min(first + _SESSIONS_AT_ONCE, len(self._writes)))

    def _rows(self, write: SessionWrite) -> Iterator[tuple[str, dict[str, Any]]]:
        session, import_id = write.session, self._import_id
        yield "sessions", unpooled_row(session) | {"import_id": import_id if write.is_brought else session.import_id}
        yield from part_rows(session)
        if write.board:
            yield "scenes", {"content": json.dumps(write.board)}
        if write.history:
            yield "histories", {"kind": "sessions", "content": stored_history(write.history)}
        if write.update:
            yield "import_changes", update_row(import_id, write.update)
        if write.is_brought and (write.history or write.replaces):
            yield "arrivals", {"kind": "sessions", "import_id": import_id, "history": stored_history(write.history)}

    def _stage(self, rows: Iterable[tuple[str, dict[str, Any]]]) -> None:
        by_table = defaultdict(list)
        for table, row in rows:
            by_table[table].append(row)
        with self._journal.reading() as db:
            for table, some in by_table.items():
                columns, marks = ", ".join(some[0]), ", ".join("?" * len(some[0]))
                statement = f"INSERT INTO staged_{table} ({columns}) VALUES ({marks})"
                db.conn.executemany(statement, map(itemgetter(*some[0]), some))

    def store(self) -> list[int]:
        """Store the sessions and return their ids. A new one keeps its own id if that is higher than any so far."""
        with self._journal.writing() as db:
            ids, last = [], self._journal.last_id()
            for write in self._writes:
                last = last if write.replaces else max(write.session.id, last + 1)
                ids.append(write.replaces or last)
            db.conn.executemany("INSERT INTO staged_ids VALUES (?, ?)", enumerate(ids))
            for snapshot in self._snapshots:
                snapshot_id(db, snapshot)
            db.execute("PRAGMA defer_foreign_keys = ON")  # Phones' links outlast the row that they refer to.
            for positions in self._chunks():
                self._copy(positions)
            pool_new_sessions(db, self._snapshots)
            db.execute("INSERT OR IGNORE INTO readings SELECT key, content FROM staged_readings")
        return ids

    def _copy(self, positions: range) -> None:
        replaced = [[session_id] for position in positions if (session_id := self._writes[position].replaces)]
        with self._journal.writing() as db:
            for statement in _DELETIONS:
                db.conn.executemany(statement, replaced)
            for statement in self._copies:
                db.execute(statement, [positions[0], positions[-1]])


def _copy_statement(table: str, columns: Iterable[str]) -> str:
    computed = {_SESSION_COLUMN[table]: "stored_id"}
    return (
        f"INSERT {'OR REPLACE ' if table == 'arrivals' else ''}INTO {table}"
        f" SELECT {', '.join(computed.get(column, column) for column in columns)}"
        f" FROM staged_{table} AS staged JOIN staged_ids USING (position)"
        " WHERE position BETWEEN ? AND ? ORDER BY position, staged.rowid"
    )
