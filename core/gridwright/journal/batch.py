"""Adding many sessions while holding the write lock only briefly.

Their rows are made beforehand in temporary tables, which need no lock. Under the lock, SQLite only copies them.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

from sqlite_utils import Database

from .boards import StoredBoard
from .change_store import stored_arrival, stored_history
from .journal import Journal
from .records import Session, Snapshot
from .rows import POOLED_UNDER, part_rows, snapshot_id, unpooled_row
from .versions import History

_SESSIONS_AT_ONCE = 2000
_CACHE_IN_KILOBYTES = 64_000
"""Room for the indexes, which are written all over. With less, the same pages go to the disk again and again."""

_ID = "position + :offset"
_SET_UNDER_THE_LOCK = {
    "sessions": {"id": _ID, "import_id": ":import_id", "rules_id": POOLED_UNDER.format("staged.rules_id")},
    **{table: {"session": _ID} for table in ("players", "answers", "turn_notes", "scenes")},
    "histories": {"key": _ID},
    "import_changes": {"key": _ID, "import_id": ":import_id"},
}
"""For each table, in the order in which they are filled."""


class NewSession(NamedTuple):
    position: int
    """Where it comes among the sessions of its file."""
    session: Session
    board: StoredBoard | None = None
    history: History | None = None
    place: str | None = None
    """Where it is in a log."""


class StagedSessions:
    """Make it and use it within one `preparing()` or `rehearsing()` block."""

    def __init__(self, journal: Journal, arrivals: Iterable[NewSession]) -> None:
        self._journal = journal
        self._sessions: dict[int, Session] = {}
        self._statements: list[str] = []
        with journal.reading() as db:
            db.execute(f"PRAGMA cache_size = -{_CACHE_IN_KILOBYTES}")
            for table, given in _SET_UNDER_THE_LOCK.items():
                db.execute(f"CREATE TEMP TABLE staged_{table} AS SELECT 0 AS position, * FROM {table} WHERE 0")
                db.execute(f"CREATE INDEX staged_{table}_in_order ON staged_{table} (position)")
                values = ", ".join(given.get(it.name, it.name) for it in db.table(table).columns)
                self._statements.append(
                    f"INSERT INTO {table} SELECT {values} FROM staged_{table} AS staged"
                    " WHERE position BETWEEN :first AND :last ORDER BY position, rowid"
                )
            waiting = iter(arrivals)
            while some := list(islice(waiting, _SESSIONS_AT_ONCE)):
                self._stage(db, some)

    def _stage(self, db: Database, arrivals: Sequence[NewSession]) -> None:
        by_table = defaultdict(list)
        for arrival in arrivals:
            self._sessions[arrival.position] = arrival.session
            for table, row in _rows(arrival):
                by_table[table].append(row | {"position": arrival.position})
        for table, rows in by_table.items():
            statement = f"INSERT INTO staged_{table} ({', '.join(rows[0])}) VALUES ({', '.join('?' * len(rows[0]))})"
            db.conn.executemany(statement, map(itemgetter(*rows[0]), rows))

    def add(self, positions: Sequence[int], import_id: int) -> list[int]:
        """Store the sessions at these adjacent positions as `Journal.add` would, and return their ids."""
        ids: list[int] = []
        with self._journal.writing() as db:
            last = self._journal.last_id()
            for position in positions:
                ids.append(last := max(self._sessions[position].id, last + 1))
            # A snapshot is slow to hash, and most sessions share theirs with the one before.
            stored: Snapshot | None = None
            for position in positions:
                if (snapshot := self._sessions[position].snapshot) is not stored:
                    snapshot_id(db, stored := snapshot)
            for offset, run in groupby(zip(positions, ids, strict=True), lambda it: it[1] - it[0]):
                while some := list(islice(run, _SESSIONS_AT_ONCE)):
                    self._copy({"first": some[0][0], "last": some[-1][0], "offset": offset, "import_id": import_id})
        return ids

    def _copy(self, values: dict[str, int]) -> None:
        with self._journal.writing() as db:
            for statement in self._statements:
                db.execute(statement, values)


def _rows(arrival: NewSession) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "sessions", unpooled_row(arrival.session)
    yield from part_rows(arrival.session)
    if arrival.board:
        yield "scenes", {"content": json.dumps(arrival.board)}
    if arrival.history:
        yield "histories", {"kind": "sessions", "content": stored_history(arrival.history)}
    yield "import_changes", {"kind": "sessions", "after": stored_arrival(arrival.history or {}, arrival.place)}
