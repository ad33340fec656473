"""Deciding what becomes of each play in a sheet or an app's file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from ...importing.apps.apps import AppPlay
from ...importing.plays import Hints, Log, Play
from ...importing.sheets.exported_plays import ExportedPlay
from ...journal.change_store import Update
from ...journal.record_fields import ref_to
from ...journal.records import Import, ImportedLog, LogRow, Session, digest, is_uid
from ...journal.versions import Version
from ..identity.corrections import corrected
from ..identity.matching import match
from ..identity.pairing import Arriving
from ..identity.question import correction_question, lookalike_question
from ..identity.readings import key_of, reading_of
from ..imported_names import following_renames
from .change_words import session_change
from .merge import Merge
from .sessions import SessionChanges


class ReadPlay(NamedTuple):
    play: Play
    session: Session


def changes_from_log(merge: Merge, plays: Sequence[ReadPlay], log: Log, hints: Hints) -> SessionChanges:
    """Raises `Unreadable` with a question if there are lookalikes or corrections, and no answer about them."""
    return _LogMerge(merge, plays, log, hints).changes()


def log_source(record: Import, log: Log) -> tuple[str, str]:
    """The name and the digest of a file's log. Each sheet of a workbook is a log of its own."""
    name = f"{record.file} ({log.sheet})" if log.sheet else record.file
    return name, digest(record.digest or "", log.sheet or "")


class _LogMerge:
    def __init__(self, merge: Merge, read: Sequence[ReadPlay], log: Log, hints: Hints) -> None:
        self.merge, self.lookalikes = merge, hints.lookalikes
        # A file may give a play twice under one id.
        plays = list({one.session.origin or position: one for position, one in enumerate(read)}.values())
        merge.tally.repeated += len(read) - len(plays)
        self.places = [one.play.where for one in plays]
        self.readings = [reading_of(one.session) for one in plays]
        self.keys = [key_of(reading, one.session.origin) for reading, one in zip(self.readings, plays, strict=True)]
        self.pairing = pairing = match(merge.journal, self._arriving(plays, log), hints)
        self.earlier_keys = defaultdict[int | None, set[str]](set)
        """The keys of the readings that each session has had."""
        for known in pairing.logs:
            for session_id, key in known.rows if known.digest else ():
                self.earlier_keys[session_id].add(key)
        unedited = {
            at: session_id
            for at, session_id in pairing.pairs.items()
            if not (isinstance(plays[at].play, AppPlay) or self._may_be_edited(at))
        }
        sessions = following_renames(merge.journal, pairing.arriving.sessions, unedited)
        pairing.arriving = replace(pairing.arriving, sessions=sessions)
        ids = {log.id for log in pairing.arriving.logs}
        self.same_log = next((known for known in pairing.logs if known.id in ids), None)
        self.found = SessionChanges(merge, pairing)

    def _arriving(self, plays: Sequence[ReadPlay], log: Log) -> Arriving:
        """Rows of Gridwright's own sheet are sessions already, so they are in no log."""
        name, file_digest = log_source(self.merge.record, log)
        rows = [LogRow(at, self.keys[at]) for at, one in enumerate(plays) if not is_uid(one.session.origin)]
        is_dated = any(not one.session.undated for one in plays)
        log_id = digest("" if is_dated else name, *(row.key for row in rows))
        return Arriving(
            {at: _with_uid(one.session, f"{log_id}:{at}") for at, one in enumerate(plays)},
            [ImportedLog(log_id, name, file_digest, is_dated, rows)] if rows else [],
            {key: self.readings[at] for at, key in rows if at is not None},
            other_ids={at: one.play.imported_as for at, one in enumerate(plays) if isinstance(one.play, ExportedPlay)},
            former_origins={at: one.play.former_origin for at, one in enumerate(plays) if one.play.former_origin},
        )

    def _may_be_edited(self, position: int) -> bool:
        """Whether a paired play is not just as a log gave it before."""
        earlier = self.earlier_keys.get(self.pairing.pairs[position])
        return self.keys[position] not in earlier if earlier else position in self.pairing.lookalikes

    def changes(self) -> SessionChanges:
        pairing, found = self.pairing, self.found
        if pairing.lookalikes and not self.lookalikes:
            raise lookalike_question(pairing, self._differences(sorted(pairing.lookalikes)))
        unconfirmed, is_regrouped = [], self.lookalikes != "new" and pairing.has_other_plays_of_this_file()
        for position in pairing.arriving.sessions:
            if position not in pairing.pairs and is_regrouped:
                self.merge.tally.repeated += 1
                self.merge.log.remark("This very file was imported as other plays. To read it anew, first undo that")
            elif position not in pairing.pairs:
                found.add(position)
            elif (versions := self._correction(position)) is None:
                found.keep(position)
            elif self.lookalikes == "same" or self._needs_no_answer(position):
                session, mine, theirs = versions
                version = self.merge.combined(ref_to(session), mine, theirs)
                # A file that is read anew replaces a reading that was undone, so there is none to go back to.
                found.change(position, session, mine, version, is_reversible=not self.merge.is_redo)
            else:
                unconfirmed.append(position)
                found.keep(position)
        if unconfirmed and not self.lookalikes:
            raise correction_question(len(unconfirmed), self._differences(unconfirmed))
        return found

    @property
    def _is_imported_already(self) -> bool:
        return bool(self.same_log and self.same_log.import_id not in {None, *self.pairing.undone_imports})

    def _needs_no_answer(self, position: int) -> bool:
        """An undone play is simply read anew. A clash that this very log raised is only listed again."""
        is_undone = self.pairing.sessions[self.pairing.pairs[position]].undone
        return is_undone or self.merge.is_redo or self._is_imported_already

    def _correction(self, position: int) -> tuple[Session, Version, Version] | None:
        """The paired session, its version, and the version that the log makes of it, if that is another."""
        journal, play = self.merge.journal, self.pairing.arriving.sessions[position]
        keys = self.pairing.sessions[self.pairing.pairs[position]]
        earlier, is_own_sheet = self.earlier_keys.get(keys.id, set()), is_uid(play.origin)
        if is_own_sheet:
            earlier = set()
        elif earlier == {self.keys[position]} and not self.merge.prefer:
            return None
        elif not (earlier or keys.undone or position in self.pairing.lookalikes):
            return None  # It was imported before readings were kept, and its row is as it was then.
        session, mine = self.found.stored(position)
        if self.same_log and self._is_imported_already and not (is_own_sheet or keys.undone):
            rivals = [rival for rival in journal.rivals(ref_to(session)) if rival.import_id == self.same_log.import_id]
            return (session, mine, rivals[0].version) if rivals else None
        # A play with an id keeps the rules that it was given, whatever its label is taken to mean this time.
        ignored = ("rules", "extra", "status") if is_own_sheet else ("rules", "extra") if play.origin else ()
        new = self.readings[position] if earlier else reading_of(play)
        readings = list(journal.readings(sorted(earlier)).values())
        theirs = corrected(session, mine, play, new, readings, () if keys.undone or self.merge.is_redo else ignored)
        return (session, mine, theirs) if theirs else None

    def _differences(self, positions: Sequence[int]) -> Iterator[tuple[int, str]]:
        for position in positions:
            if versions := self._correction(position):
                session, mine, theirs = versions
                change = session_change(self.merge.journal, Update(ref_to(session), mine, theirs))
                yield session.id, f"{self.places[position].capitalize()} would correct s{change[1:]}"


def _with_uid(session: Session, place: str) -> Session:
    """Every journal that reads this copy of a log gives a play the same `uid`."""
    if session.origin and is_uid(session.origin):
        return replace(session, uid=session.origin)
    return replace(session, uid=sha256((session.origin or place).encode()).hexdigest()[:32])
