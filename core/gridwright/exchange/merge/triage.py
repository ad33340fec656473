"""Sorting a file's sessions before the write lock is taken, so that little is left to do while games wait for it.

Nearly all are plainly new, or plainly in the journal already. `Arrivals` deals with the rest one by one, and would do
the same with these.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ...journal.archive import Archive
from ...journal.batch import NewSession, StagedSessions
from ...journal.journal import Journal, SessionKeys
from ...journal.record_fields import board_of, ref_to, session_version
from ...journal.records import UNDONE, Import, Session, before_undo
from ...journal.versions import Version
from . import copies


@dataclass(frozen=True)
class Triage:
    """Sessions are given by their positions in the file."""

    new: Collection[int] = ()
    repeated: Collection[int] = ()
    batch: StagedSessions | None = None
    """The new ones, ready to store. None if they are only to be counted."""
    imports: Sequence[Import] = ()
    """Those that the journal had at the time."""

    def if_still_true(self, journal: Journal) -> Triage:
        """Only another import or an undo can spoil it. A move or an edit since then is simply later than the file."""
        return self if journal.imports() == self.imports else Triage()


def triage_plays(journal: Journal, plays: Sequence[Session], places: Mapping[str, str], *, only_count: bool) -> Triage:
    with journal.reading():
        imports, known, read_before = journal.imports(), journal.session_keys(), journal.undone_places()
        undone = {it.id for it in imports if it.undone_at}
        held = {key for it in known for key in _keys(it)}
        taken_back = {key for it in known if it.import_id in undone or UNDONE in it.uid for key in _keys(it)}
        repeated = {at for at, it in enumerate(plays) if held.intersection(keys := _keys(it)) and not keys & taken_back}
        new = {at: places.get(plays[at].origin or "") for at in _unmatched(plays, known)}
        new = {at: place for at, place in new.items() if place not in read_before}
        arrivals = (NewSession(at, plays[at], place=place) for at, place in new.items())
        return Triage(new, repeated, None if only_count else StagedSessions(journal, arrivals), imports)


def triage_export(journal: Journal, archive: Archive) -> Triage:
    sessions = archive.sessions
    with journal.reading():
        known = journal.session_keys()
        # Whether a withdrawn session is taken depends on the journal's being empty, which a new game can change.
        new = [at for at in _unmatched(sessions, known) if not sessions[at].is_withdrawn]
        shared = _shared_keys(sessions)
        repeated = {
            at
            for at, it in enumerate(sessions)
            if not _keys_before_undo(it) & shared and _is_held_as_it_is(journal, archive, it)
        }
        batch = StagedSessions(journal, (_new_session(archive, at) for at in new))
        return Triage(set(new), repeated, batch, journal.imports())


def version_in(archive: Archive, session: Session) -> Version:
    return replace(session_version(session, archive.boards.get(session.uid)), history=archive.history(session))


def _new_session(archive: Archive, position: int) -> NewSession:
    version = version_in(archive, session := archive.sessions[position])
    return NewSession(position, session, board_of(version), version.history)


def _is_held_as_it_is(journal: Journal, archive: Archive, session: Session) -> bool:
    if UNDONE in session.uid or not (held := journal.session(journal.id_of(session.uid) or 0)):
        return False
    mine, theirs = session_version(held), version_in(archive, session)
    return (
        (held.uid, held.origin, held.source) == (session.uid, session.origin, session.source)
        and (mine.values, journal.history(ref_to(held))) == (theirs.values, theirs.history)
        and copies.with_common_details(mine, theirs) == mine
    )


def _unmatched(sessions: Sequence[Session], known: Iterable[SessionKeys]) -> list[int]:
    """Those that cannot be a copy of another in the journal or in the file, even of one whose import was undone."""
    taken = _shared_keys(sessions).union(*map(_keys_before_undo, known))
    return [at for at, it in enumerate(sessions) if not _keys_before_undo(it) & taken]


def _shared_keys(sessions: Sequence[Session]) -> set[str]:
    counts = Counter(key for it in sessions for key in _keys_before_undo(it))
    return {key for key, count in counts.items() if count > 1}


def _keys(session: Session | SessionKeys) -> set[str]:
    return {session.uid, session.origin or session.uid}


def _keys_before_undo(session: Session | SessionKeys) -> set[str]:
    return set(map(before_undo, _keys(session)))
