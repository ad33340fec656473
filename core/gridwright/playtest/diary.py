"""The design diary: saved rule sets as a history of what was tried, why, and what came of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..engine import GridwrightError
from ..journal.records import SavedRuleSet, Snapshot
from .bench import Bench, Labels
from .catalogue import MarkedLine, marked
from .errors import invalid_field


@dataclass(frozen=True)
class DiaryEntry:
    saved: SavedRuleSet
    depth: int
    """How many saved rule sets it descends from."""
    base: str
    """Its parent or, with none, the nearest preset."""
    base_label: str
    changes: list[MarkedLine]
    sessions: int


def entries(bench: Bench) -> list[DiaryEntry]:
    """An entry for each saved rule set, followed by those that were made from it."""
    saved, label = bench.journal.rule_sets(), Labels(bench)
    counts = {snapshot.rules_id: count for snapshot, count in bench.journal.rules_in_use()}

    def children(parent: SavedRuleSet | None, depth: int) -> Iterator[tuple[SavedRuleSet | None, SavedRuleSet, int]]:
        return ((parent, it, depth) for it in reversed(saved) if it.parent == (parent and parent.slug))

    found, waiting = [], list(children(None, 0))
    while waiting:
        parent, it, depth = waiting.pop()
        base, before = (f"@{parent.slug}", parent.snapshot) if parent else _preset(bench, it.snapshot)
        changes = [line for line in marked(it.snapshot.sheet, before.sheet) if line.change]
        sessions = counts.get(it.snapshot.rules_id, 0)
        found.append(DiaryEntry(it, depth, base, parent.name if parent else label(before), changes, sessions))
        waiting += children(it, depth + 1)
    return found


def _preset(bench: Bench, snapshot: Snapshot) -> tuple[str, Snapshot]:
    head = snapshot.short_spec.partition(",")[0]
    try:
        return head, bench.snapshot(head)
    except GridwrightError:  # Its game has gone.
        return snapshot.rules_id, snapshot


def write(bench: Bench, slug: str, note: str | None = None, conclusion: str | None = None) -> SavedRuleSet:
    """Change why a rule set was made, or what the team concluded. Its rules never change."""
    with bench.journal.writing(), invalid_field("slug"):
        saved = bench.saved(slug)
        saved = replace(saved, note=saved.note if note is None else note)
        saved = replace(saved, conclusion=saved.conclusion if conclusion is None else conclusion)
        bench.journal.update_rule_set(saved.slug, saved)
    return saved
