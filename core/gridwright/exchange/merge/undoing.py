"""Taking an import back on this laptop alone, and sparing whatever has been added or changed since."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from ...engine import counted, listed
from ...journal.change_store import Update
from ...journal.journal import Journal
from ...journal.record_fields import Ref, kind_of, ref_to, session_version
from ...journal.records import UNDONE, Exploit, Import, Insight, SavedRuleSet, Session, before_undo, now
from ...journal.versions import History, Version
from .combining import are_comparable, groupings, is_sound
from .storing import store


@dataclass(frozen=True)
class UndoReport:
    """What undoing an import did or would do."""

    file: str
    deleted_sessions: int
    spared_sessions: Sequence[int]
    reverted: int
    """How many records lose what the import changed in them."""
    still_changed: int
    """How many keep some of it, having been changed again."""
    archived_rule_sets: Sequence[str]
    kept_rule_sets: Sequence[str]
    kept_games: Sequence[str]
    dropped_insights: Sequence[Insight] = ()
    kept_insights: Sequence[Insight] = ()
    is_done: bool = True

    @property
    def summary(self) -> str:
        """The report in words, for the page and the terminal alike."""
        going = {
            "move": self.deleted_sessions and f"{counted(self.deleted_sessions, 'session')} to Deleted sessions",
            "archive": self.archived_rule_sets and first_few([f"@{slug}" for slug in self.archived_rule_sets]),
            "remove": _insights_counted(self.dropped_insights),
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
            _insights_counted(self.kept_insights),
            self.still_changed and f"some of its changes to {counted(self.still_changed, 'record')}",
        ]
        keeps = "It kept" if self.is_done else "It will keep"
        if any(staying):
            sentences.append(f"{keeps} what has been worked on since: {'; '.join(str(it) for it in staying if it)}.")
        if self.kept_games:
            sentences.append(f"{keeps} {first_few(self.kept_games)} among the games.")
        return " ".join(sentences)


def _insights_counted(insights: Sequence[Insight]) -> str:
    nouns = Counter("pinned exploit" if isinstance(it, Exploit) else "belief" for it in insights if not it.removed)
    return " and ".join(counted(count, noun) for noun, count in nouns.items())


def first_few(items: Sequence[object]) -> str:
    """`a, b, c, d and 9 more`, without repeats."""
    items = list(dict.fromkeys(items))
    return listed(items if len(items) <= 5 else [*items[:4], f"{len(items) - 4:,} more"])


def take_back(journal: Journal, record: Import) -> UndoReport:
    """Sessions are deleted and rule sets archived, so both can be had back. Use it inside a write transaction."""
    reversals = [_reverse(journal, update) for update in journal.updates(record.id)]
    mark = UNDONE + secrets.token_hex(6)
    brought = [it for it in journal.sessions_from(record.id) if not it.is_withdrawn]
    changed = {it.uid for it in brought if changed_since_import(journal, it)}
    changed |= journal.branched_from(but={it.id for it in brought if it.uid not in changed})
    for it in brought:
        if it.uid not in changed:
            marked = replace(it, uid=before_undo(it.uid) + mark, origin=it.origin and before_undo(it.origin) + mark)
            journal.overwrite(replace(marked, deleted_at=it.deleted_at or now(), version=it.version + 1))
    spared = [it for it in brought if it.uid in changed and not it.deleted_at]
    archived, kept = _withdraw_rule_sets(journal, record, mark)
    dropped_insights, kept_insights = _drop_insights(journal, record)
    journal.update_import(replace(record, undone_at=now()))
    return UndoReport(
        record.file,
        deleted_sessions=sum(it.uid not in changed and not it.deleted_at for it in brought),
        spared_sessions=[it.id for it in spared],
        reverted=sum(some for some, _ in reversals),
        still_changed=sum(left for _, left in reversals),
        archived_rule_sets=archived,
        kept_rule_sets=kept,
        kept_games=[it.title for it in journal.paper_games() if it.import_id == record.id],
        dropped_insights=dropped_insights,
        kept_insights=kept_insights,
    )


def changed_since_import(journal: Journal, session: Session) -> Collection[str]:
    """The fields of an imported session that have been changed since it arrived."""
    ref = ref_to(session)
    history, on_arrival = journal.history(ref), journal.history_on_arrival(session.import_id, ref)
    if on_arrival is not None:
        return _grown(history, on_arrival)
    # Format 1 did not note what was changed, nor when feedback was given, so whatever may be new counts as new.
    began = next((it.created_at for it in journal.imports() if it.id == session.import_id), session.updated_at)
    values = session_version(session).values
    if session.updated_at > began and not session.is_withdrawn:
        return {*history, *values}
    notes = {name for name, it in values.items() if kind_of(name) == "turn_note" and it["created_at"] > began}
    return {*history, *notes, *(name for name in values if kind_of(name) == "answer")}


def _grown(history: History, earlier: History) -> set[str]:
    return {name for name, ids in history.items() if ids != earlier.get(name)}


def _reverse(journal: Journal, update: Update) -> tuple[bool, bool]:
    """Put back what an import changed in a record. Returns whether any value went back, and whether any stayed."""
    ref, before, after = update
    if (current := journal.version(ref)) is None:  # It went when the import that brought it was undone.
        return False, False
    record = journal.session(int(ref.key)) if ref.kind == "sessions" else journal.rules_record(ref)
    if isinstance(record, Session | SavedRuleSet) and record.is_withdrawn:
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
            version = current.taking(before, [name for names in untouched for name in names])
            if is_sound(version, current, before):
                return version
    return current


def _withdraw_rule_sets(journal: Journal, record: Import, mark: str) -> tuple[list[str], list[str]]:
    """Archive the rule sets that it brought, unless they have been used since. Returns the slugs of each sort."""
    archived: list[str] = []
    kept: list[str] = []
    parents: set[str | None] = set()
    for saved in reversed(journal.rule_sets()):  # Children come before their parents.
        if saved.is_withdrawn:
            continue
        if saved.import_id == record.id and saved.slug not in parents and not _is_used(journal, saved, record):
            journal.withdraw_rule_set(saved, mark)
            archived += [] if saved.archived else [saved.slug]
        else:
            parents.add(saved.parent)
            kept += [saved.slug] if saved.import_id == record.id and not saved.archived else []
    return archived[::-1], kept[::-1]


def _drop_insights(journal: Journal, record: Import) -> tuple[list[Insight], list[Insight]]:
    """Forget the exploits and beliefs that it brought, unless they have been changed since. Returns each sort."""
    every: list[Insight] = [*journal.exploits(), *journal.beliefs()]
    brought = [it for it in every if it.import_id == record.id]
    kept = [it for it in brought if _is_changed(journal, ref_to(it), record)]
    dropped = [it for it in brought if it not in kept]
    for it in dropped:
        journal.drop_insight(it)
    return dropped, kept


def _is_changed(journal: Journal, ref: Ref, record: Import) -> bool:
    return bool(_grown(journal.history(ref), journal.history_on_arrival(record.id, ref) or {}))


def _is_used(journal: Journal, saved: SavedRuleSet, record: Import) -> bool:
    return _is_changed(journal, ref_to(saved), record) or journal.has_sessions_since(saved.snapshot.rules_id, record)
