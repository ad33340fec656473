"""Which combinations of rules a sweep plays."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import TypeAlias

from ...engine import Rules, RulesError, Variant, counted, draft_spec, load_rules, naming_the_plugin, quoted
from ..simulation.plan import Plan, plan_for
from .effects import Factor
from .targets import BadSweep
from .wording import variant_titles

MOST_COMBINATIONS = 4096
MOST_PROMISING = 6
"""Where there are too many variants to combine them all, this many are."""

Edits: TypeAlias = tuple[str, ...]
"""One edit for each factor. An empty one leaves an option as it was."""


class Combinations:
    """Every combination is played by the same number of people, on the same sides, so that figures compare."""

    def __init__(self, rules: Rules, start: Plan, toggles: Sequence[str], ranges: Sequence[str]) -> None:
        """With nothing to vary, it toggles every variant."""
        self._base, self._start = rules, start
        self.rules = {rules.spec: rules}
        """By spec, for every plan that has been made."""
        self.plans: dict[Edits, Plan] = {}
        self.refused: dict[Edits, RulesError] = {}
        self.notes: list[str] = []
        names = list(dict.fromkeys(toggles if toggles or ranges else rules.registry.variants(rules.rule_set.game)))
        self._ranges = [_levels(text) for text in dict.fromkeys(ranges)]
        if (count := prod(map(len, self._ranges))) * (2 if names else 1) > MOST_COMBINATIONS:
            raise BadSweep(
                f"a sweep takes 2 to {MOST_COMBINATIONS:,} combinations, and these ranges alone make {count:,}; "
                "vary fewer options, or take larger steps"
            )
        self._check_each([*(edit for factor in self._ranges for edit in factor), *names])
        self._names = self._without_seating(names)
        self.varied_options = {factor[0].partition("=")[0].lower() for factor in self._ranges}
        # Toggles come last, so that a variant that is off stays off whatever its options.
        self.factors: list[Factor] = [*self._ranges, *((f"no-{name}", name) for name in self._names)]
        self.are_too_many = prod(map(len, self.factors)) > MOST_COMBINATIONS
        self._flips = list(self._playable_flips()) if self.are_too_many else []
        self.first = self._plans_of(
            map(self._flipped, [(), *self._flips]) if self.are_too_many else self._every(self._names)
        )
        """Every combination or, if they are too many, the rules with each variant flipped."""
        if len(self.first) < 2:
            reasons = [*self.notes, *map(str, self.refused.values())] or ["they all come to the same rules"]
            raise BadSweep(f"that leaves fewer than two rule sets to choose between: {reasons[-1]}")

    def of_the_most_promising(self, ranked: Sequence[Plan]) -> list[Plan]:
        """Every combination of the ranges with the variants whose flips did best. `ranked` is `first`, best first."""
        room = MOST_COMBINATIONS // prod(map(len, self._ranges))
        chosen: set[str] = set()
        for flip in sorted(self._flips, key=lambda it: ranked.index(self.plans[self._flipped(it)])):
            if len(more := chosen.union(flip)) <= MOST_PROMISING and 2 ** len(more) <= room:
                chosen = more
        self.notes.insert(
            0,
            f"{len(self._names)} variants are too many to combine, so each was tried alone, and then every combination "
            f"of the most promising: {variant_titles(self._base, sorted(chosen))}. "
            "A pair that works only together may have been missed.",
        )
        return self._plans_of(self._every(chosen))

    def _check_each(self, edits: Iterable[str]) -> None:
        """An unknown name, or a value that no combination allows, is a mistake and not a conflict."""
        for edit in edits:
            problems = draft_spec(f"{self._base.spec},{edit}", self._base.registry).problems
            if mistakes := [it.message for it in problems if it.kind == "value"]:
                raise RulesError(mistakes[0])

    def _without_seating(self, names: Sequence[str]) -> list[str]:
        variants, players = self._base.registry.variants(self._base.rule_set.game), self._start.players
        seating = [name for name in names if name in variants and changes_seating(variants[name], players)]
        if seating:
            self.notes.append(
                f"Not varied: {variant_titles(self._base, seating)}, since every combination has the same "
                f"{counted(players, 'player')} on the same sides. "
                "To try other players or sides, start a sweep from rules that have them."
            )
        return [name for name in names if name not in seating]

    def _playable_flips(self) -> Iterator[tuple[str, ...]]:
        """Each variant alone or, failing that, with one that it needs or conflicts with."""
        for name in self._names:
            for flip in [(name,), *((name, other) for other in self._names if other != name)]:
                if self._plans_of([edits := self._flipped(flip)]):
                    yield flip
                    break
                if len(flip) > 1:
                    del self.refused[edits]  # It was only a guess at the obstacle, and not a combination to try.

    def _flipped(self, names: Sequence[str]) -> Edits:
        toggles = (name if (name in self._base.options) != (name in names) else f"no-{name}" for name in self._names)
        return (*("" for _ in self._ranges), *toggles)

    def _every(self, varied: Container[str]) -> Iterator[Edits]:
        """The other variants stay as they were."""
        toggles = zip(
            self._names, self.factors[len(self._ranges) :], self._flipped(())[len(self._ranges) :], strict=True
        )
        return product(*self._ranges, *(both if name in varied else [kept] for name, both, kept in toggles))

    def _plans_of(self, combinations: Iterable[Edits]) -> list[Plan]:
        """One for each different rule set that can be played."""
        start, registry, made = self._start, self._base.registry, []
        for edits in combinations:
            try:
                with naming_the_plugin(registry.plugins):
                    rules = load_rules(",".join(filter(None, [self._base.spec, *edits])), registry)
                self.plans[edits] = plan_for(rules, start.bots, start.games, start.players, start.seed)
            except RulesError as error:
                self.refused[edits] = error
            else:
                self.rules[rules.spec] = rules
                made.append(self.plans[edits])
        return list(dict.fromkeys(made))


def changes_seating(variant: Variant, players: int) -> bool:
    """Whether it changes who plays, or is not for this many players. A sweep leaves such a variant as it was."""
    is_for_others = players not in (variant.players or [players])
    return bool(variant.sides or {"players", "sides"} & {*variant.replaces} or is_for_others)


def _levels(text: str) -> Factor:
    """`size=6..10`, `size=6..12:2` in steps of two, or a list: `size=6,8,10`."""
    key, _, values = (part.strip() for part in text.partition("="))
    if span := re.fullmatch(r"(-?[0-9]{1,6})\.\.(-?[0-9]{1,6})(?::([1-9][0-9]{0,5}))?", values):
        levels = [str(value) for value in range(int(span[1]), int(span[2]) + 1, int(span[3] or 1))]
    else:
        levels = list(dict.fromkeys(filter(None, map(str.strip, values.split(",")))))
    if len(levels) < 2 or "," in key:
        raise BadSweep(f"a range is like size=6..10, size=6..12:2 or size=6,8,10, not {quoted(text)}")
    return [f"{key}={level}" for level in levels]
