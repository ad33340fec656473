"""Bringing a file into the journal: all of it or none, never twice, and in a way that can be undone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..engine import listed, quoted
from ..importing.files import read_log
from ..importing.plays import Hints, Log, Unreadable
from ..journal import merging
from ..journal.archive import Archive
from ..journal.records import Import, SavedRuleSet, Session
from . import labels
from .bench import Bench
from .errors import Invalid
from .imported_plays import sessions_of


@dataclass
class ImportReport:
    """What importing a file did or would do, as far as the file could be read."""

    log: Log = field(default_factory=Log)
    labels: Sequence[labels.LabelMatch] = ()
    sessions: Sequence[Session] = ()
    """Those that the journal does not have yet."""
    repeated: int = 0
    rule_sets: int = 0
    """How many saved rule sets are new."""
    archive: Archive | None = None
    error: Unreadable | None = None
    done: Import | None = None

    @property
    def imported(self) -> int:
        return len(self.sessions)

    @property
    def skipped(self) -> int:
        return self.log.skipped + self.repeated

    @property
    def problems(self) -> list[str]:
        lines = [
            f"{text} ({_first_few(places)})." if places else f"{text}." for text, places in self.log.remarks.items()
        ]
        if self.repeated:
            lines.append(
                f"Skipped {self.repeated:,} that the journal has already. To read them anew, first undo their import."
            )
        return lines


def _first_few(items: list[str]) -> str:
    """`a, b, c, d and 9 more`, without repeats."""
    items = list(dict.fromkeys(items))
    return listed(items if len(items) <= 5 else [*items[:4], f"{len(items) - 4:,} more"])


def import_file(bench: Bench, name: str, data: bytes, hints: Hints, *, dry_run: bool = False) -> ImportReport:
    """Import a file. If it cannot be read, nothing is stored and the report's `error` says why."""
    report = ImportReport()
    try:
        report.archive = read_log(data, hints, report.log)
        if not report.archive:
            report.labels = list(labels.match_labels(bench, report.log, hints).values())
        found = report.archive.sessions if report.archive else list(sessions_of(bench, report.log, report.labels))
        with bench.journal.reading() if dry_run else bench.journal.writing():
            report.sessions = list(merging.new_sessions(bench.journal, found))
            report.repeated = len(found) - len(report.sessions)
            rule_sets = list(_new_rule_sets(bench, report))
            report.rule_sets = len(rule_sets)
            if not dry_run and (report.sessions or rule_sets):
                report.done = _store(bench, name, report, rule_sets)
    except Unreadable as error:
        report.error, report.sessions = error, ()
    return report


def _new_rule_sets(bench: Bench, report: ImportReport) -> Iterator[SavedRuleSet]:
    """The export's rule sets that the journal lacks, with a remark on each that needs another slug here."""
    for theirs, ours in merging.new_rule_sets(bench.journal, report.archive.rule_sets if report.archive else ()):
        if ours.slug != theirs.slug:
            report.log.remark(
                f"@{theirs.slug} means other rules here, so {quoted(theirs.name)} is saved as @{ours.slug}"
            )
        yield ours


def _store(bench: Bench, name: str, report: ImportReport, rule_sets: Sequence[SavedRuleSet]) -> Import:
    journal = bench.journal
    record = journal.add_import(Import(name, len(report.sessions)))
    if report.archive:
        for tweak in report.archive.tweaks:
            journal.put_tweak(tweak)
        for game in report.archive.paper_games:
            journal.put_paper_game(game)
        for same in report.archive.same_rules:
            journal.put_same_rules(same)
    for saved in rule_sets:
        journal.add_rule_set(replace(saved, import_id=record.id))
    for session in report.sessions:
        stored = journal.add(replace(session, import_id=record.id))
        if report.archive and (board := report.archive.boards.get(session.uid)):
            journal.set_board(stored.id, board)
    return record


@dataclass(frozen=True)
class UndoReport:
    """What undoing an import did, and what it left in place."""

    file: str
    deleted_sessions: int
    kept_rule_sets: Sequence[str]
    """Their slugs."""

    @property
    def summary(self) -> str:
        """The report in words, for the page and the terminal alike."""
        sessions, kept = self.deleted_sessions, _first_few([f"@{slug}" for slug in self.kept_rule_sets])
        sentences = [f"Took back {self.file}."]
        if sessions:
            moved = "1 session is" if sessions == 1 else f"{sessions:,} sessions are"
            sentences.append(
                f"{moved} now under Deleted sessions on the page, and can be restored with any notes and feedback."
            )
        else:
            sentences.append("It had no sessions left to delete.")
        if self.kept_rule_sets:
            noun = "rule set" if len(self.kept_rule_sets) == 1 else "rule sets"
            sentences.append(f"Kept the saved {noun} {kept}, with any notes and conclusions.")
        return " ".join(sentences)


def undo(bench: Bench, import_id: int | None = None) -> UndoReport:
    """Take back an import: by default, the latest that stands.

    Its saved rule sets stay, because a rule set that was removed could not be restored as a session can.
    """
    journal = bench.journal
    with journal.writing():
        standing = [it for it in journal.imports() if not it.undone_at and import_id in (None, it.id)]
        if not standing:
            raise Invalid("id", "there is no such import to undo" if import_id else "there is no import to undo")
        record = standing[-1]
        kept = [saved.slug for saved in journal.rule_sets() if saved.import_id == record.id]
        return UndoReport(record.file, journal.undo_import(record.id), kept)
