"""Arriving plays and the journal's sessions, while they are being paired."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ...journal.journal import Journal
from ...journal.records import ImportedLog, Reading, Session
from .readings import app_id_in
from .resemblance import Pairs, pair_by

T = TypeVar("T")


@dataclass(frozen=True)
class Arriving:
    """A file's plays, by their positions in it. The rows of its logs refer to those positions."""

    sessions: Mapping[int, Session]
    logs: Sequence[ImportedLog]
    readings: Mapping[str, Reading]
    is_export: bool = False
    other_ids: Mapping[int, str] = field(default_factory=dict)
    """The `origin` that a row of Gridwright's own sheet has in the journal that it comes from."""
    former_origins: Mapping[int, str] = field(default_factory=dict)


def sheet_rows(log: ImportedLog) -> dict[int, str]:
    """A log's keys by position or by session, without the plays that an app's ids tell apart."""
    return {at: key for at, key in log.rows if at is not None and not app_id_in(key)}


class Pairing:
    """Each play and each session is in at most one pair. Use it inside a `reading()` block."""

    def __init__(self, journal: Journal, arriving: Arriving) -> None:
        self.journal, self.arriving = journal, arriving
        self.sessions = {keys.id: keys for keys in journal.session_keys()}
        self.live = {keys.id for keys in self.sessions.values() if not keys.undone}
        self.logs = journal.logs()[::-1]
        """The journal's, latest first."""
        self.undone_imports = {record.id for record in journal.imports() if record.undone_at}
        self.pairs: Pairs = {}
        self.taken: set[int] = set()
        """The sessions that are in a pair."""
        self.lookalikes: set[int] = set()
        """The positions whose pairs are not certain."""

    def add(self, pairs: Pairs, among: Collection[int], *, is_certain: bool) -> None:
        """Take those of these pairs whose play and session are both free, and whose session is among these."""
        for position, session_id in pairs.items():
            if session_id in among and session_id not in self.taken and position not in self.pairs:
                self.pairs[position] = session_id
                self.taken.add(session_id)
                if not is_certain:
                    self.lookalikes.add(position)

    def drop_lookalikes(self, session_ids: Collection[int]) -> None:
        for position in [position for position in self.lookalikes if self.pairs[position] in session_ids]:
            self.taken.remove(self.pairs.pop(position))
            self.lookalikes.remove(position)

    def free_plays(self, by_position: Mapping[int, T]) -> dict[int, T]:
        return {position: item for position, item in by_position.items() if position not in self.pairs}

    def free_sessions(self, by_id: Mapping[int, T]) -> dict[int, T]:
        return {session_id: item for session_id, item in by_id.items() if session_id not in self.taken}

    def unfinished_sheets(self) -> Iterator[tuple[ImportedLog, ImportedLog]]:
        """Each arriving sheet with each of the journal's, for as long as both have free rows."""
        for log in self.arriving.logs if self.logs else ():
            positions = sheet_rows(log).keys()
            for known in self.logs:
                if positions <= self.pairs.keys():
                    break
                if not self.taken.issuperset(sheet_rows(known)):
                    yield log, known

    def equal_rows(self, log: ImportedLog, known: ImportedLog) -> Pairs:
        return pair_by(self.free_plays(sheet_rows(log)), self.free_sessions(sheet_rows(known)))

    def holds_all(self, log: ImportedLog, known: ImportedLog) -> bool:
        """Whether an arriving log has all of a known one's plays. In an export, it may be the earlier of the two."""
        new = Counter(self.free_plays(sheet_rows(log)).values())
        old = Counter(self.free_sessions(sheet_rows(known)).values())
        return old <= new or (self.arriving.is_export and new <= old)

    def has_a_pair(self, log: ImportedLog) -> bool:
        return any(position in self.pairs for position, _ in log.rows)

    def share_a_pair(self, log: ImportedLog, known: ImportedLog) -> bool:
        return not sheet_rows(known).keys().isdisjoint(map(self.pairs.get, sheet_rows(log)))

    def has_other_plays_of_this_file(self) -> bool:
        """Whether a standing import made sessions of this very file that none of its plays is paired with."""
        sheets = self.unfinished_sheets()
        return any(log.digest == known.digest and known.import_id not in self.undone_imports for log, known in sheets)

    def session(self, session_id: int) -> Session:
        session = self.journal.session(session_id)
        assert session is not None
        return session
