"""Reading and writing the journal's records."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlite_utils import Database

from ..engine import Scene
from .boards import StoredBoard, from_scene, to_scene
from .log_store import LogStore
from .pooling import pooled
from .question_store import QuestionStore
from .record_fields import Ref, ref_to, replaced_people, rules_version, session_version
from .records import Filter, Import, PhoneLink, Session, Snapshot, name_key, now
from .rows import insert, read_sessions, read_snapshot, snapshot_id, unpooled_row, write_parts
from .summaries import Summaries
from .versions import Version


class SessionKeys(NamedTuple):
    """What an import needs in order to find a session, without reading all of it."""

    id: int
    uid: str
    origin: str | None
    played_on: str
    undated: bool
    spec: str
    is_deleted: bool
    undone: bool
    import_id: int | None


def _session_row(db: Database, session: Session) -> dict[str, Any]:
    """Its snapshot is stored too."""
    snapshot_id(db, session.snapshot)
    return unpooled_row(session) | {"rules_id": pooled(db, session.snapshot).rules_id}


class Journal(QuestionStore, LogStore, Summaries):
    def add(self, session: Session) -> Session:
        """Store a new session and return it with its id. It keeps its own id if that is higher than any so far."""
        with self.writing() as db:
            row = _session_row(db, session) | {"id": max(session.id, self.last_id() + 1)}
            write_parts(db, session := replace(session, id=insert(db, "sessions", row)))
            return session

    def last_id(self) -> int:
        with self.reading() as db:
            return int(db.execute("SELECT coalesce(max(id), 0) FROM sessions").fetchone()[0])

    def update(self, session: Session, *, is_renaming: bool = False) -> Session:
        """Store a changed session as its next version. Read it in the same `writing()` block.

        A seat with a new name may be another person's now, unless `is_renaming` says that it is the same person.
        """
        return self.annotate(replace(session, version=session.version + 1, updated_at=now()), is_renaming=is_renaming)

    def annotate(self, session: Session, *, is_renaming: bool = False) -> Session:
        """Store changed notes or feedback. The version stays, so a move sent meanwhile is not refused as stale."""
        session = session if session.deleted_at else replace(session, undone=False)
        with self.writing():
            if stored := self.session(session.id):
                before, after = session_version(stored), session_version(session)
                replaced = () if is_renaming else replaced_people(before, after)
                self._record_change(ref_to(session), before, after, also=replaced)
            return self.overwrite(session)

    def overwrite(self, session: Session) -> Session:
        """Store a session without adding to its history. It takes a new `uid` and `origin` unless another has one."""
        with self.writing() as db:
            others = "SELECT 1 FROM sessions WHERE (uid = :uid OR origin = :origin) AND id != :id"
            if db.execute(others, vars(session)).fetchone():
                uid, origin = db.execute("SELECT uid, origin FROM sessions WHERE id = ?", [session.id]).fetchone()
                session = replace(session, uid=uid, origin=origin)
            row = _session_row(db, session)
            db.execute(f"UPDATE sessions SET {', '.join(f'{name} = :{name}' for name in row)} WHERE id = :id", row)
            write_parts(db, session)
            return session

    def version(self, ref: Ref) -> Version | None:
        """A record as its fields, with their history."""
        with self.reading():
            if ref.kind == "sessions":
                session = self.session(int(ref.key))
                found = session_version(session, self.board(session.id)) if session else None
            else:
                record = self.rules_record(ref)
                found = rules_version(record) if record else None
            return found and replace(found, history=self.history(ref))

    def id_of(self, key: str) -> int | None:
        """The session that has this `uid` or `origin`, even a deleted one."""
        with self.reading() as db:
            row = db.execute("SELECT id FROM sessions WHERE uid = :key OR origin = :key", {"key": key}).fetchone()
        return row[0] if row else None

    def ids_with_secret_moves(self) -> list[int]:
        """The unfinished sessions, deleted ones too, in which a move is still a secret."""
        with self.reading() as db:
            rows = db.execute("SELECT id FROM sessions WHERE public_actions IS NOT NULL AND status != 'finished'")
            return sorted(row[0] for row in rows)

    def session_keys(self) -> list[SessionKeys]:
        """Of all sessions, deleted ones too."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT sessions.id, uid, origin, played_on, undated, spec, deleted_at IS NOT NULL, undone, import_id"
                " FROM sessions JOIN snapshots ON snapshots.id = snapshot ORDER BY sessions.id"
            )
            return list(map(SessionKeys._make, rows))

    def change_marks(self, session_ids: Iterable[int]) -> list[tuple[object, ...]]:
        """A value for each of these sessions that any change to it alters, even a note or a refusal."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT version, refusals, content FROM json_each(?) AS wanted JOIN sessions ON sessions.id = value"
                " LEFT JOIN histories ON kind = 'sessions' AND histories.key = CAST(sessions.id AS TEXT)",
                [json.dumps(list(session_ids))],
            )
            return list(rows)

    def sessions_whose_rules(self, are_wanted: Callable[[Snapshot], bool]) -> list[Session]:
        """Deleted ones too, oldest first. No other session is read."""
        with self.reading() as db:
            stored = db.execute("SELECT id, content FROM snapshots").fetchall()
            if not (keys := [key for key, content in stored if are_wanted(read_snapshot(content))]):
                return []
            where = "WHERE snapshot IN (SELECT value FROM json_each(?)) ORDER BY sessions.id"
            return list(self._showing_progress(read_sessions(db, where, [json.dumps(keys)])))

    def every_session(self, player: str | None = None) -> Iterator[Session]:
        """All sessions, deleted ones too, oldest first. Iterate inside a `reading()` or `writing()` block."""
        where = "WHERE sessions.id IN (SELECT session FROM players WHERE name_key = ?)" if player else ""
        with self.reading() as db:
            found = read_sessions(db, f"{where} ORDER BY sessions.id", [name_key(player)] if player else [])
            yield from self._showing_progress(found)

    def session(self, session_id: int) -> Session | None:
        """A session, even a deleted one."""
        with self.reading() as db:
            return next(read_sessions(db, "WHERE sessions.id = ?", [session_id]), None)

    def sessions(self, wanted: Filter, limit: int, offset: int = 0) -> tuple[int, list[Session]]:
        """How many sessions match, and a page of them, newest first."""
        tests = {
            "sessions.rules_id = ?": wanted.rules_id,
            "sessions.id IN (SELECT session FROM players WHERE name_key = ?)": wanted.player
            and name_key(wanted.player),
            "played_on >= ?": wanted.since and wanted.since.isoformat(),
            "played_on <= ?": wanted.until and wanted.until.isoformat(),
            "status = ?": wanted.status,
            "source = ?": wanted.source,
        }
        values = [value for value in tests.values() if value]
        where = "WHERE deleted_at IS NOT NULL" if wanted.deleted else "WHERE deleted_at IS NULL"
        where += "".join(f" AND {test}" for test, value in tests.items() if value)
        with self.reading() as db:
            total = db.execute(f"SELECT count(*) FROM sessions {where}", values).fetchone()[0]
            page = f"{where} ORDER BY played_on DESC, sessions.id DESC LIMIT ? OFFSET ?"
            return total, list(read_sessions(db, page, [*values, limit, offset]))

    def latest(self, source: str) -> Session | None:
        """The session from this source that was entered last."""
        with self.reading() as db:
            where = "WHERE +deleted_at IS NULL AND source = ? ORDER BY sessions.id DESC LIMIT 1"
            return next(read_sessions(db, where, [source]), None)

    def playing_with_bots(self) -> list[int]:
        with self.reading() as db:
            query = "SELECT id FROM sessions WHERE status = 'playing' AND population != 'people' AND deleted_at IS NULL"
            return [row[0] for row in db.execute(query)]

    def set_metrics(self, session: Session) -> None:
        """Store a session's metrics and trace, unless it has changed since it was read. Its version stays."""
        with self.writing() as db:
            db.execute(
                "UPDATE sessions SET metrics = :metrics, metrics_revision = :metrics_revision, trace = :trace"
                " WHERE id = :id AND version = :version",
                _session_row(db, session),
            )

    def set_scene(self, session_id: int, scene: Scene) -> None:
        """Keep how a session looks now, to show once its plugins have gone."""
        self.set_board(session_id, from_scene(scene))

    def scene(self, session_id: int) -> Scene | None:
        """How a session last looked, ready to draw."""
        board = self.board(session_id)
        return to_scene(board) if board else None

    def set_board(self, session_id: int, board: StoredBoard | None) -> None:
        with self.writing() as db:
            if board:
                db.execute("INSERT OR REPLACE INTO scenes VALUES (?, ?)", [session_id, json.dumps(board)])
            else:
                db.execute("DELETE FROM scenes WHERE session = ?", [session_id])

    def board(self, session_id: int) -> StoredBoard | None:
        """How a session last looked, as it is stored and exported."""
        with self.reading() as db:
            row = db.execute("SELECT content FROM scenes WHERE session = ?", [session_id]).fetchone()
        return StoredBoard(json.loads(row[0])) if row else None

    def is_empty(self) -> bool:
        rows = " UNION ALL ".join(f"SELECT 1 FROM {it}" for it in ("sessions", "rule_sets", "exploits", "beliefs"))
        with self.reading() as db:
            return not db.execute(rows).fetchone()

    def sessions_from(self, import_id: int) -> dict[int, str]:
        """The `uid` of each session that an import brought and that is not deleted, by its id."""
        with self.reading() as db:
            query = "SELECT id, uid FROM sessions WHERE import_id = ? AND +deleted_at IS NULL ORDER BY id"
            return dict(db.execute(query, [import_id]).fetchall())

    def undo_sessions(self, session_ids: Iterable[int]) -> None:
        """Delete sessions in this journal alone."""
        self._set_all(session_ids, "deleted_at = ?, undone = 1, version = version + 1", now())

    def revive_sessions(self, session_ids: Iterable[int], import_id: int) -> None:
        """Bring back those that are undone, as part of this import."""
        changes = "deleted_at = iif(undone, NULL, deleted_at), undone = 0, version = version + 1, import_id = ?"
        self._set_all(session_ids, changes, import_id)

    def hand_over(self, session_ids: Iterable[int], import_id: int) -> None:
        """Make sessions part of another import, so that undoing that one takes them back."""
        self._set_all(session_ids, "import_id = ?", import_id)

    def _set_all(self, session_ids: Iterable[int], changes: str, value: object) -> None:
        with self.writing() as db:
            statement = f"UPDATE sessions SET {changes} WHERE id IN (SELECT value FROM json_each(?))"
            db.execute(statement, [value, json.dumps(list(session_ids))])

    def has_sessions_since(self, rules: Snapshot, record: Import) -> bool:
        """Whether these rules have a session that is not deleted, and came with this import or after it."""
        with self.reading() as db:
            query = (
                "SELECT 1 FROM sessions WHERE rules_id = ? AND deleted_at IS NULL"
                " AND (import_id >= ? OR import_id IS NULL AND created_at >= ?)"
            )
            return bool(db.execute(query, [pooled(db, rules).rules_id, record.id, record.created_at]).fetchone())

    def branched_from(self, but: Collection[int]) -> set[str]:
        """The `uid` of each session that has a branch, other than deleted ones and those with these numbers."""
        with self.reading() as db:
            rows = db.execute("SELECT id, branch_of FROM sessions WHERE branch_of IS NOT NULL AND deleted_at IS NULL")
            return {uid for number, uid in rows if number not in but}

    def set_links(self, session_id: int, links: Sequence[PhoneLink]) -> None:
        with self.writing() as db:
            db.execute("DELETE FROM links WHERE session = ?", [session_id])
            for link in links:
                insert(db, "links", vars(link))

    def links(self, session_id: int) -> list[PhoneLink]:
        with self.reading() as db:
            return [
                PhoneLink(**row)
                for row in db.query("SELECT * FROM links WHERE session = ? ORDER BY rowid", [session_id])
            ]

    def link(self, token: str) -> PhoneLink | None:
        with self.reading() as db:
            return next((PhoneLink(**row) for row in db.query("SELECT * FROM links WHERE token = ?", [token])), None)

    def link_leading_to(self, token: str) -> PhoneLink | None:
        """The link that offers this one as the way to its game's rematch."""
        with self.reading() as db:
            return next((PhoneLink(**row) for row in db.query("SELECT * FROM links WHERE onward = ?", [token])), None)
