"""Bringing a file into the journal: all of it or none, never twice, and in a way that can be undone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from ..importing.files import read_log
from ..importing.plays import Hints, Log, Unreadable
from ..journal.archive import Archive
from ..journal.records import Import, Session, digest
from ..journal.versions import Whose
from ..playtest.bench.bench import Bench
from ..playtest.bench.errors import Invalid
from ..playtest.rules import paper_games
from . import imported_rules as labels
from .imported_plays import sessions_of
from .merge.arrivals import Arrivals, ImportTally
from .merge.change_words import changes_by
from .merge.clashes import forget_resolved, settle_listed
from .merge.copies import uid_of
from .merge.triage import triage_export, triage_plays
from .merge.undoing import UndoReport, first_few, take_back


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
    """What a merge does to the records that the journal had, deletions first."""

    @property
    def sessions(self) -> Sequence[Session]:
        """Those that the journal does not have yet."""
        return self.tally.sessions

    @property
    def imported(self) -> int:
        return len(self.sessions)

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
    def changes_anything(self) -> bool:
        return self.tally.changes_anything

    @property
    def conflicts(self) -> list[str]:
        """The clashes that are left to settle."""
        return [clash.text for clash in self.tally.clashes]

    @property
    def problems(self) -> list[str]:
        lines = [
            f"{text} ({first_few(places)})." if places else f"{text}." for text, places in self.log.remarks.items()
        ]
        if self.repeated and not self.archive:
            lines.append(
                f"Skipped {self.repeated:,} that the journal has already. To read them anew, first undo their import."
            )
        kept = "Yours" if self.prefer == "mine" else "Theirs"
        return lines + [f"{clash.text} {kept} is kept." for clash in self.tally.settled]


def import_file(
    bench: Bench, name: str, data: bytes, hints: Hints, *, dry_run: bool = False, prefer: Whose | None = None
) -> ImportReport:
    """Import a log, or merge an export. If it cannot be read, nothing is stored and the report's `error` says why."""
    journal, report = bench.journal, ImportReport(prefer=prefer)
    plays: list[Session] = []
    try:
        report.archive = read_log(data, hints, report.log)
        if not report.archive:
            report.labels = list(labels.match_labels(bench, report.log, hints).values())
            plays = list(map(_with_common_uid, sessions_of(bench, report.log, hints, report.labels)))
    except Unreadable as error:
        report.error = error
        return report
    file = sha256(data).hexdigest()
    places = {play.origin: digest(file, hints.sheet or "", play.where) for play in report.log.plays}
    with journal.rehearsing() if dry_run else journal.preparing():
        if report.archive:
            triage = triage_export(journal, report.archive)
        else:
            triage = triage_plays(journal, plays, places, only_count=dry_run)
        with journal.writing():
            triage, record = triage.if_still_true(journal), journal.add_import(Import(name, 0))
            arrivals = Arrivals(journal, record, report.log.remark, prefer, report.tally, triage)
            if report.archive:
                forget_resolved(journal)
                arrivals.take_export(report.archive)
                paper_games.settle_again(bench)
                report.changes = changes_by(journal, record.id)
            else:
                arrivals.take_plays(plays, places, only_count=dry_run)
                if report.imported and not dry_run:
                    labels.store_new(bench, report.labels, record.id)
            if not report.changes_anything:
                journal.drop_import(record)
            elif not dry_run:
                report.done = replace(record, sessions=report.imported)
                journal.update_import(report.done)
    arrivals.number_the_tally()
    return report


def _with_common_uid(play: Session) -> Session:
    return replace(play, uid=uid_of(play.origin or play.uid))


def settle(bench: Bench, ids: Sequence[str], keep: Whose) -> None:
    """Settle the clashes with these ids."""
    with bench.journal.writing():
        settle_listed(bench.journal, ids, keep)
        paper_games.settle_again(bench)


def undo(bench: Bench, import_id: int | None = None, *, dry_run: bool = False) -> UndoReport:
    """Take back an import: by default, the latest that stands."""
    journal = bench.journal
    with journal.rehearsing() if dry_run else journal.writing():
        standing = [it for it in journal.imports() if not it.undone_at and import_id in (None, it.id)]
        if not standing:
            raise Invalid("id", "there is no such import to undo" if import_id else "there is no import to undo")
        report = take_back(journal, standing[-1])
        paper_games.settle_again(bench)
    return replace(report, is_done=not dry_run)
