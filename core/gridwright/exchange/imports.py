"""Bringing a file into the journal: all of it or none, never twice, and in a way that can be undone."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from hashlib import sha256

from ..engine import counted, listed, without_garbage_collection
from ..importing.files import read_log
from ..importing.plays import Hints, Log, Unreadable
from ..importing.proposal import proposal
from ..importing.workbooks.workbook import name_the_sheet
from ..journal.archive import Archive
from ..journal.change_store import Update
from ..journal.records import Import, Session
from ..journal.versions import Whose
from ..playtest.bench.bench import Bench
from ..playtest.bench.errors import Invalid
from ..playtest.rules import paper_games
from . import imported_rules as labels
from .imported_plays import sessions_of, store_questions
from .merge.change_words import change_sentences, first_few
from .merge.clashes import forget_resolved, note_agreements, settle_listed
from .merge.from_export import changes_from_export
from .merge.from_log import ReadPlay, changes_from_log, log_source
from .merge.merge import ImportTally, Merge
from .merge.rules_records import RulesMerge
from .merge.sessions import SessionChanges
from .merge.undoing import UndoReport, take_back

_TRIES_WITHOUT_THE_LOCK = 2


@dataclass
class ImportReport:
    """What importing a file did or would do, as far as the file could be read."""

    log: Log = field(default_factory=Log)
    labels: Sequence[labels.LabelMatch] = ()
    tally: ImportTally = field(default_factory=ImportTally)
    archive: Archive | None = None
    prefer: Whose | None = None
    error: Unreadable | None = None
    done: Import | None = None
    changes: Sequence[str] = ()
    """What it does to the records that the journal had, deletions first."""
    updated_sessions: int = 0

    @property
    def sessions(self) -> Sequence[Session]:
        """Those that the journal did not have, with their ids once they are stored."""
        if not self.done:
            return self.tally.sessions
        numbered = zip(self.tally.sessions, self.tally.session_ids, strict=True)
        return [replace(session, id=number, import_id=self.done.id) for session, number in numbered]

    @property
    def imported(self) -> int:
        return len(self.tally.sessions)

    @property
    def repeated(self) -> int:
        return self.tally.repeated

    @property
    def skipped(self) -> int:
        return self.log.skipped + self.repeated

    @property
    def rule_sets(self) -> int:
        """How many saved rule sets are new."""
        return self.tally.rule_sets

    @property
    def updated(self) -> int:
        """How many records that the journal had are changed."""
        return self.tally.updated

    @property
    def updated_in_words(self) -> str:
        """Such as `2 sessions and 1 other record`."""
        sessions, others = self.updated_sessions, self.updated - self.updated_sessions
        kinds = {"session": sessions, "other record" if sessions else "record": others}
        return listed(counted(number, kind) for kind, number in kinds.items() if number) if self.updated else ""

    @property
    def deleted(self) -> int:
        """How many of the imported sessions arrive as deleted ones."""
        return sum(bool(session.deleted_at) for session in self.tally.sessions)

    @property
    def changes_anything(self) -> bool:
        return self.tally.changes_anything

    @property
    def conflicts(self) -> list[str]:
        """The clashes that are left to settle."""
        return [clash.text for clash in sorted(self.tally.clashes, key=lambda clash: clash.ref.kind == "sessions")]

    @property
    def problems(self) -> list[str]:
        lines = [
            f"{text} ({first_few(places)})." if places else f"{text}." for text, places in self.log.remarks.items()
        ]
        if self.repeated and not self.archive:
            lines.append(f"Skipped {self.repeated:,} that the journal has already.")
        kept = "Yours" if self.prefer == "mine" else "Theirs"
        return lines + [f"{clash.text} {kept} is kept." for clash in self.tally.settled]


@without_garbage_collection()  # An import's objects all stay in use. Looking through them took a sixth of its time.
def import_file(
    bench: Bench, name: str, data: bytes, hints: Hints, *, dry_run: bool = False, prefer: Whose | None = None
) -> ImportReport:
    """Import a log, or merge an export. If it cannot be read, nothing is stored and the report's `error` says why."""
    journal, report = bench.journal, ImportReport(prefer=prefer)
    report.log.wants_former_origins = journal.has_logs_without_readings()
    record, plays = Import(name, 0, digest=sha256(data).hexdigest()), []
    try:
        report.archive = read_log(data, hints, report.log)
        record = replace(record, is_merge=bool(report.archive))
        if not report.archive:
            report.labels = labels.match_labels(bench, name, report.log, hints)
            plays = [ReadPlay(*pair) for pair in sessions_of(bench, report.log, hints, report.labels)]
        attempt = _Attempt(bench, report, record, plays, hints, dry_run)
        if report.log.guesses and not hints.accept:
            attempt.propose()
        elif not any(attempt.run(holds_the_lock=False) for _ in range(_TRIES_WITHOUT_THE_LOCK)):
            attempt.run(holds_the_lock=True)
    except Unreadable as error:
        is_about_the_sheet = error.answers and error.hint not in ("lookalikes", "labels") and not hints.labels
        if is_about_the_sheet and (known := journal.plays_imported_from(log_source(record, report.log)[1])):
            report.tally, report.changes = ImportTally(repeated=known), ()  # It needs no answers a second time.
        else:
            name_the_sheet(error, report.log)
            report.error = error
    return report


@dataclass(frozen=True)
class _Attempt:
    """Storing a file that has been read. Most of the work needs no lock, so games can go on meanwhile."""

    bench: Bench
    report: ImportReport
    record: Import
    plays: Sequence[ReadPlay]
    hints: Hints
    dry_run: bool

    def propose(self) -> None:
        """Fill in the report and store nothing. Raises the proposal, unless the journal has all that it gives."""
        try:
            replace(self, dry_run=True).run(holds_the_lock=False)
        except Unreadable:  # The question about lookalikes waits until the reading is agreed.
            if self._came_from_this_file():
                self.report.tally.repeated = len(self.plays)
            else:
                self.report.tally.sessions = [play.session for play in self.plays]
        if self.report.changes_anything:
            raise proposal(self.report.log)

    def _came_from_this_file(self) -> bool:
        """Whether an older release imported every play from a file of this name, maybe with a footer as one more."""
        journal = self.bench.journal
        known = {(keys.origin, keys.spec) for keys in journal.session_keys() if not keys.undone}
        has_every_play = all((play.former_origin, session.snapshot.spec) in known for play, session in self.plays)
        return has_every_play and any(earlier.file == self.record.file for earlier in journal.imports())

    def run(self, *, holds_the_lock: bool) -> bool:
        """Fill in the report. Returns False, having stored nothing, if another write has made its work outdated."""
        journal, report, archive = self.bench.journal, self.report, self.report.archive
        connection = journal.rehearsing() if self.dry_run else journal.preparing()
        with connection, journal.writing() if holds_the_lock else nullcontext():
            with journal.reading():
                merge = Merge(journal, self.record, report.prefer)
                if archive:
                    changes = changes_from_export(merge, archive, self.hints)
                else:
                    changes = changes_from_log(merge, self.plays, report.log, self.hints)
                if not self.dry_run:
                    changes.stage()
            with journal.writing():
                if not self.dry_run and changes.is_outdated():
                    return False
                updates = self._store(merge, changes)
            report.changes = change_sentences(journal, updates)
        report.tally, report.updated_sessions = merge.tally, len(changes.updates)
        for text, places in merge.log.remarks.items():
            report.log.remarks.setdefault(text, []).extend(places)
        return True

    def _store(self, merge: Merge, changes: SessionChanges) -> list[Update]:
        """Returns what it changed in the records that the journal had. A dry run stores no sessions."""
        journal, record, updates = merge.journal, merge.record, []
        journal.add_import(record)
        forget_resolved(journal)
        if archive := self.report.archive:
            updates = RulesMerge(merge, archive).run()
        if self.dry_run:
            return [*updates, *changes.updates]
        changes.store()
        for ref, rival in merge.rivals:
            journal.add_rival(record.id, ref, rival)
        note_agreements(journal)
        paper_games.settle_again(self.bench)
        if merge.tally.changes_anything or (not archive and changes.holds_what_a_merge_brought()):
            labels.store_new(self.bench, self.report.labels, record.id)
            store_questions(journal, self.plays, record.id)
            self.report.done = replace(record, sessions=len(merge.tally.sessions))
            journal.update_import(self.report.done)
            journal.set_holdings(record.id, changes.held())
        else:
            journal.drop_import(record)
        return [*updates, *changes.updates]


def settle(bench: Bench, ids: Sequence[str], keep: Whose) -> None:
    """Settle the clashes with these ids."""
    with bench.journal.writing():
        settle_listed(bench.journal, ids, keep)
        paper_games.settle_again(bench)


def undo(bench: Bench, import_id: int | None = None, *, dry_run: bool = False) -> UndoReport:
    """Take back an import: by default, the latest that stands."""
    journal = bench.journal
    with journal.rehearsing() if dry_run else nullcontext():
        standing = [it for it in journal.imports() if not it.undone_at and import_id in (None, it.id)]
        if not standing:
            raise Invalid("id", "there is no such import to undo" if import_id else "there is no import to undo")
        report = take_back(journal, standing[-1])
        paper_games.settle_again(bench)
    return replace(report, is_done=not dry_run)
