"""The design diary: saved rule sets as a history of what was tried, why, and what came of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...engine import GridwrightError, RulesError
from ...journal.records import SavedRuleSet, Snapshot
from ...journal.tweaked_rules import with_tweaks
from ..bench.bench import Bench
from ..bench.errors import AmbiguousName, Invalid, NotFound
from ..bench.rule_labels import Labels
from .rule_sets import renamed
from .rulebook import MarkedLine, marked


@dataclass(frozen=True)
class DiaryEntry:
    saved: SavedRuleSet
    game: str
    """Its game's title."""
    depth: int
    """How far it is indented. It is 0 if its parent is listed apart from it: under another game, or in the archive."""
    base: str
    """Its parent or, with none, the preset that it started from."""
    base_label: str
    changes: list[MarkedLine]
    sessions: int
    other_names: list[str]
    """Of the saved rule sets that have the same rules, and so the same sessions."""
    coded_as: str | None
    """What its words were declared the same as."""


def entries(bench: Bench) -> list[DiaryEntry]:
    """An entry for each saved rule set, followed by those that were made from it."""
    saved, label = bench.journal.listed_rule_sets(), Labels(bench)
    unified = bench.journal.pooling().unified
    counts = {snapshot.rules_id: count for snapshot, count in bench.journal.rules_in_use()}
    pooled = {it.slug: bench.pooled(it.snapshot) for it in saved}
    by_slug = {rule_set.slug: rule_set for rule_set in saved}
    parents = {child.slug: by_slug.get(child.parent or "") for child in saved}

    def children(above: SavedRuleSet | None, depth: int) -> Iterator[tuple[SavedRuleSet, int]]:
        return ((child, depth) for child in reversed(saved) if _listed_under(child, parents[child.slug]) is above)

    found, waiting = [], list(children(None, 0))
    while waiting:
        it, depth = waiting.pop()
        parent = parents[it.slug]
        base, before = (f"@{parent.slug}", parent.snapshot) if parent else starting_preset(bench, it)
        base_label = parent.name + (" (archived)" if parent.archived else "") if parent else label.unnamed(before)
        lines = marked(*(bench.reworded(unified(rules)).sheet for rules in (it.snapshot, before)))
        changes, counted = [line for line in lines if line.change], pooled[it.slug]
        names = [other.name for other in saved if other is not it and pooled[other.slug].rules_id == counted.rules_id]
        coded_as = label.unnamed(counted) if bench.coded(it.snapshot) else None
        sessions, game = counts.get(counted.rules_id, 0), label.game(it.snapshot)
        found.append(DiaryEntry(it, game, depth, base, base_label, changes, sessions, names, coded_as))
        waiting += children(it, depth + 1)
    return found


def _listed_under(child: SavedRuleSet, parent: SavedRuleSet | None) -> SavedRuleSet | None:
    """The parent, if it is in the same part of the diary as its child. Each game has a part, and an archive."""
    return parent if parent and (parent.game, parent.archived) == (child.game, child.archived) else None


def starting_preset(bench: Bench, saved: SavedRuleSet) -> tuple[str, Snapshot]:
    """The nearest preset stands in where the one that it started from is not known."""
    head = saved.preset or saved.snapshot.short_spec.partition(",")[0]
    try:
        return head, bench.written(head)
    except GridwrightError:  # Its game has gone.
        return saved.snapshot.rules_id, with_tweaks(saved.snapshot, ())


def write(
    bench: Bench,
    slug: str,
    note: str | None = None,
    conclusion: str | None = None,
    name: str | None = None,
    archived: bool | None = None,
) -> SavedRuleSet:
    """Change what is given of a saved rule set, and keep the rest. Its rules never change."""
    with bench.journal.writing():
        try:
            before = bench.saved(slug)
        except AmbiguousName as error:
            raise Invalid("slug", str(error)) from error
        except RulesError as error:
            raise NotFound(str(error)) from error
        after = replace(
            before if name is None else renamed(bench, before, name),
            note=before.note if note is None else note,
            conclusion=before.conclusion if conclusion is None else conclusion,
            archived=before.archived if archived is None else archived,
        )
        return bench.journal.update_rule_set(after)
