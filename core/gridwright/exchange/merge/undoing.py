"""Taking an import back on this laptop alone, and sparing whatever has been added or changed since."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...engine import counted, listed
from ...journal.change_store import Update
from ...journal.journal import Journal
from ...journal.record_fields import Ref, ref_to
from ...journal.records import Exploit, Import, Insight, OwnQuestion, SavedRuleSet, Session, now
from ...journal.versions import Version
from .change_words import first_few
from .combining import are_comparable, groupings, is_sound
from .storing import store

_SESSIONS_IN_A_STEP = 5000
_UPDATES_IN_A_STEP = 200


@dataclass(frozen=True)
class UndoReport:
    """What undoing an import did or would do."""

    file: str
    deleted_sessions: int
    spared_sessions: Sequence[int]
    held_sessions: int
    """How many stay because another import holds them too."""
    reverted: int
    """How many records lose what the import changed in them."""
    still_changed: int
    """How many keep some of it, having been changed again."""
    archived_rule_sets: Sequence[str]
    kept_rule_sets: Sequence[str]
    kept_games: Sequence[str]
    dropped_insights: Sequence[Insight] = ()
    kept_insights: Sequence[Insight] = ()
    dropped_questions: int = 0
    kept_questions: int = 0
    is_done: bool = True

    @property
    def summary(self) -> str:
        """The report in words, for the page and the terminal alike."""
        going = {
            "move": self.deleted_sessions and f"{counted(self.deleted_sessions, 'session')} to Deleted sessions",
            "archive": self.archived_rule_sets and first_few([f"@{slug}" for slug in self.archived_rule_sets]),
            "remove": _records_counted(self.dropped_insights, self.dropped_questions),
            "reverse": self.reverted and f"its changes to {counted(self.reverted, 'record')}",
        }
        acts = [f"{verb}d {what}" if self.is_done else f"{verb} {what}" for verb, what in going.items() if what]
        if self.is_done:
            sentences = [f"Took back {self.file}: {listed(acts) if acts else 'nothing was left to remove'}."]
        else:
            sentences = [f"Undoing {self.file} will {listed(acts) if acts else 'remove nothing'}."]
        sessions = "session" if len(self.spared_sessions) == 1 else "sessions"
        staying = [
            self.spared_sessions and f"{sessions} {first_few(self.spared_sessions)}",
            self.kept_rule_sets and first_few([f"@{slug}" for slug in self.kept_rule_sets]),
            _records_counted(self.kept_insights, self.kept_questions),
            self.still_changed and f"some of its changes to {counted(self.still_changed, 'record')}",
        ]
        keeps = "It kept" if self.is_done else "It will keep"
        if any(staying):
            sentences.append(f"{keeps} what has been worked on since: {'; '.join(str(it) for it in staying if it)}.")
        if self.held_sessions:
            sentences.append(f"{keeps} {counted(self.held_sessions, 'session')} that another import also holds.")
        if self.kept_games:
            sentences.append(f"{keeps} {first_few(self.kept_games)} among the games.")
        return " ".join(sentences)


def _records_counted(insights: Sequence[Insight], questions: int) -> str:
    nouns = Counter("pinned exploit" if isinstance(it, Exploit) else "belief" for it in insights if not it.removed)
    nouns["feedback question"] = questions
    return " and ".join(counted(count, noun) for noun, count in nouns.items() if count)


def take_back(journal: Journal, record: Import) -> UndoReport:
    """Sessions are deleted and rule sets archived, so both can be had back.

    It works in short steps, so that a game can go on. If it is interrupted, the import stands and can be undone again.
    """
    reversals: list[tuple[bool, bool]] = []
    journal.write_in_steps(
        journal.updates(record.id),
        _UPDATES_IN_A_STEP,
        lambda updates: reversals.extend(_reverse(journal, update) for update in updates),
    )
    sessions = _SessionUndo(journal, record)
    journal.write_in_steps(list(sessions.uids), _SESSIONS_IN_A_STEP, sessions.take_back)
    with journal.writing():
        archived, kept = _archive_rule_sets(journal, record)
        dropped_insights, kept_insights = _drop_insights(journal, record)
        dropped_questions, kept_questions = _undo_questions(journal, record)
        journal.update_import(replace(record, undone_at=now()))
    return UndoReport(
        record.file,
        deleted_sessions=sessions.deleted,
        spared_sessions=sessions.spared,
        held_sessions=sessions.held,
        reverted=sum(some for some, _ in reversals),
        still_changed=sum(left for _, left in reversals),
        archived_rule_sets=archived,
        kept_rule_sets=kept,
        kept_games=[game.title for game in journal.paper_games() if game.import_id == record.id],
        dropped_insights=dropped_insights,
        kept_insights=kept_insights,
        dropped_questions=dropped_questions,
        kept_questions=kept_questions,
    )


class _SessionUndo:
    def __init__(self, journal: Journal, record: Import) -> None:
        self.journal, self.deleted, self.held = journal, 0, 0
        self.spared: list[int] = []
        self.uids, self.holders = journal.sessions_from(record.id), journal.holders(but=record.id)
        self.going = self.uids.keys() - self.holders.keys() - self._changed(list(self.uids))

    def _changed(self, ids: Sequence[int]) -> set[int]:
        return set(map(int, self.journal.changed_since_arrival("sessions", ids)))

    def take_back(self, ids: Sequence[int]) -> None:
        changed, branched = self._changed(ids), self.journal.branched_from(but=self.going)
        by_holder, unused = defaultdict(list), []
        for session_id in ids:
            if session_id in self.holders:
                by_holder[self.holders[session_id]].append(session_id)
            elif session_id in changed or self.uids[session_id] in branched:
                self.spared.append(session_id)
            else:
                unused.append(session_id)
        for import_id, held in by_holder.items():
            self.journal.hand_over(held, import_id)
            self.held += len(held)
        self.journal.undo_sessions(unused)
        self.deleted += len(unused)


def _reverse(journal: Journal, update: Update) -> tuple[bool, bool]:
    """Put back what an import changed in a record. Returns whether any value went back, and whether any stayed."""
    ref, before, after = update
    if (current := journal.version(ref)) is None:  # It went when the import that brought it was undone.
        return False, False
    record = journal.session(int(ref.key)) if ref.kind == "sessions" else journal.rules_record(ref)
    if isinstance(record, Session | SavedRuleSet) and record.undone:
        return False, False
    version = before if current.history == after.history else _partly_reversed(update, current)
    store(journal, ref, version)
    return bool(current.differences(version)), any(
        version.value(it) != before.value(it) for it in before.differences(after)
    )


def _partly_reversed(update: Update, current: Version) -> Version:
    ref, before, after = update
    if before.details.get("about", {}).get("origin") != after.details.get("about", {}).get("origin"):
        return current  # What was there before was only a spreadsheet's copy.
    if are_comparable(before, current):
        for groups in groupings(ref, current, before):
            untouched = [names for names in groups.values() if after.has_seen(current, names)]
            version = current.with_fields_of(before, [name for names in untouched for name in names])
            if is_sound(version, current, before):
                return version
    return current


def _archive_rule_sets(journal: Journal, record: Import) -> tuple[list[str], list[str]]:
    """Archive the rule sets that it brought, unless they have been used since. Returns the slugs of each sort."""
    archived: list[str] = []
    kept: list[str] = []
    parents: set[str | None] = set()
    for saved in reversed(journal.rule_sets()):  # Children come before their parents.
        if saved.undone:
            continue
        if saved.import_id == record.id and saved.slug not in parents and not _is_used(journal, saved, record):
            if not saved.archived:
                journal.undo_rule_set(saved)
                archived.append(saved.slug)
        else:
            parents.add(saved.parent)
            kept += [saved.slug] if saved.import_id == record.id and not saved.archived else []
    return archived[::-1], kept[::-1]


def _drop_insights(journal: Journal, record: Import) -> tuple[list[Insight], list[Insight]]:
    """Forget the exploits and beliefs that it brought, unless they have been changed since. Returns each sort."""
    every: list[Insight] = [*journal.exploits(), *journal.beliefs()]
    brought = [it for it in every if it.import_id == record.id]
    kept = [it for it in brought if _is_changed(journal, ref_to(it))]
    dropped = [it for it in brought if it not in kept]
    for it in dropped:
        journal.drop_insight(it)
    return dropped, kept


def _undo_questions(journal: Journal, record: Import) -> tuple[int, int]:
    """Undo the questions that it brought, unless they are changed or still answered. Returns how many go and stay."""

    def brought() -> list[OwnQuestion]:
        return [question for question in journal.questions() if question.import_id == record.id and not question.undone]

    before = brought()
    for question in before:
        if not _is_changed(journal, ref_to(question)):
            journal.put_question(replace(question, undone=True))
    kept = brought()
    for question in kept:  # Without the mark, so that it stays even if its answers are deleted later.
        journal.put_question(question)
    return len(before) - len(kept), len(kept)


def _is_changed(journal: Journal, ref: Ref) -> bool:
    return bool(journal.changed_since_arrival(ref.kind, [ref.key]))


def _is_used(journal: Journal, saved: SavedRuleSet, record: Import) -> bool:
    return _is_changed(journal, ref_to(saved)) or journal.has_sessions_since(saved.snapshot, record)
