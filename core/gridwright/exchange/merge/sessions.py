"""What an import does to sessions. It is all worked out and staged first, and then stored under the write lock."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ...journal.batch import SessionWrite, StagedSessions
from ...journal.boards import StoredBoard
from ...journal.change_store import Update
from ...journal.record_fields import board_of, ref_to, session_version
from ...journal.records import ImportedLog, LogRow, Session
from ...journal.versions import History, Version
from ..identity.pairing import Pairing
from .merge import Merge
from .storing import finished_session


class SessionChanges:
    """Each method that takes a position decides what becomes of one arriving play. Call them inside `reading()`."""

    def __init__(self, merge: Merge, pairing: Pairing) -> None:
        self.merge, self.pairing, self.journal = merge, pairing, merge.journal
        merge.tally.confirmed = len(pairing.lookalikes)
        self.updates: list[Update] = []
        self._ids: dict[int, int] = dict(pairing.pairs)
        self._writes: dict[int, SessionWrite] = {}
        self._brought: list[int] = []
        """The positions of the tally's sessions."""
        self._revived: list[int] = []
        self._left_undone: set[int] = set()
        self._uids = {keys.uid for keys in pairing.sessions.values()}
        self._origins = {keys.origin for keys in pairing.sessions.values()}

    def add(self, position: int, board: StoredBoard | None = None, history: History | None = None) -> None:
        session = self.pairing.arriving.sessions[position]
        if session.origin and session.origin in self._origins:
            session = replace(session, origin=None)
        self._uids.add(session.uid)
        self._origins.add(session.origin)
        self._writes[position] = SessionWrite(session, board, history or {})
        self._bring(position, session)

    def keep(self, position: int) -> None:
        """The session stays as it is, and is revived if it was undone."""
        if self.pairing.sessions[self._ids[position]].undone:
            self._revived.append(self._ids[position])
            self._bring(position, self.pairing.arriving.sessions[position])
        else:
            self.merge.tally.repeated += 1

    def leave_undone(self, position: int) -> None:
        self._left_undone.add(self._ids[position])
        self.merge.leave_undone(f"session {self._ids[position]}")
        self.merge.tally.repeated += 1

    def stored(self, position: int) -> tuple[Session, Version]:
        """The session that a play is paired with, and its version."""
        session = self.pairing.session(self._ids[position])
        version = session_version(session, self.journal.board(session.id) if session.source == "screen" else None)
        return session, replace(version, history=self.journal.history(ref_to(session)))

    def change(
        self, position: int, session: Session, before: Version, after: Version, *, is_reversible: bool = True
    ) -> None:
        """Give a session another version. An undone one is revived with it."""
        if after == before:
            return self.keep(position)
        changed = replace(
            finished_session(after), id=session.id, version=session.version + 1, import_id=session.import_id
        )
        if changed.uid != session.uid and changed.uid in self._uids:
            changed = replace(changed, uid=session.uid)
        if changed.origin and changed.origin != session.origin and changed.origin in self._origins:
            changed = replace(changed, origin=session.origin)
        self._uids.add(changed.uid)
        self._origins.add(changed.origin)
        update = Update(ref_to(session), before, after)
        logged = update if is_reversible and not session.undone else None
        self._writes[position] = SessionWrite(
            changed, board_of(after), after.history, session.id, logged, session.undone
        )
        if session.undone:
            self._bring(position, changed)
        elif before.differences(after):
            self.updates.append(update)
            self.merge.tally.updated += 1
        else:
            self.merge.tally.repeated += 1
        return None

    def _bring(self, position: int, session: Session) -> None:
        self._brought.append(position)
        self.merge.tally.sessions.append(session)

    def stage(self) -> None:
        """Call this in the `reading()` block in which the plays were decided."""
        writes, readings = list(self._writes.values()), self.pairing.arriving.readings
        self._replaced = [write.replaces for write in writes if write.replaces]
        self._marks = self.journal.change_marks(self._replaced)
        self._staged = StagedSessions(self.journal, self.merge.record.id, writes, readings)

    def is_outdated(self) -> bool:
        """Whether something has been written since it was staged that it would overwrite or double."""
        return (
            self.journal.imports() != self.merge.earlier
            or self.journal.log_count() != len(self.pairing.logs)
            or self.journal.change_marks(self._replaced) != self._marks
        )

    def store(self) -> None:
        """Call this under the write lock, once the import's record is stored."""
        import_id = self.merge.record.id
        self._ids.update(zip(self._writes, self._staged.store(), strict=True))
        self.merge.tally.session_ids = [self._ids[position] for position in self._brought]
        self.journal.revive_sessions(self._revived, import_id)
        known = {log.id: log for log in self.pairing.logs}
        for log in self.pairing.arriving.logs:
            if (stored := self._as_stored(log, known.get(log.id), self._ids)) != known.get(log.id):
                self.journal.put_log(stored)

    def held(self) -> list[int]:
        """The ids of the sessions that the file holds."""
        return [session_id for session_id in self._ids.values() if session_id not in self._left_undone]

    def holds_what_a_merge_brought(self) -> bool:
        """Whether undoing a merge would take away one of the file's plays, unless this import is on record too."""
        standing = [record for record in self.merge.earlier if not record.undone_at]
        if any(record.is_of_same_file(self.merge.record) for record in standing):
            return False
        merges = {record.id for record in standing if record.is_merge}
        return any(self.pairing.sessions[number].import_id in merges for number in self.pairing.taken)

    def _as_stored(self, log: ImportedLog, known: ImportedLog | None, ids: Mapping[int, int]) -> ImportedLog:
        """An arriving log with the ids that its plays have here. One that is known only gains those that it lacked."""
        rows = [LogRow(None if position is None else ids.get(position), key) for position, key in log.rows]
        if known is None or len(known.rows) != len(rows):
            return replace(log, rows=rows, import_id=self.merge.record.id)
        held = {row.session for row in known.rows}
        rows = [
            new if old.session is None and new.session not in held else old
            for old, new in zip(known.rows, rows, strict=True)
        ]
        if known.import_id in self.pairing.undone_imports and self._left_undone.isdisjoint(held):
            return replace(log, rows=rows, import_id=self.merge.record.id)
        return replace(known, rows=rows)
