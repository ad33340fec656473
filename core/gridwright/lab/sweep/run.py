"""Searching combinations of rules for those that come closest to a team's targets."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, inf

from ...engine import Rules, listed, shortest_spec
from ..character import clear_drifts
from ..expectation import Expectation
from ..probes import PROBES
from ..sample import Sample
from ..simulation.plan import Plan
from ..simulation.simulator import Progress, Simulator
from ..statistics import FEWEST_GAMES, Figure, figure
from .combinations import MOST_PROMISING, Combinations
from .effects import RuleEffect, effects
from .targets import aimed_at, mean_miss, read_targets
from .winners import QuickHunt, StrongerCheck, WinnerChecks
from .wording import changes, edit_title

GAMES = 1000
WINNERS = 5
_FRESH_SEEDS = 1
_SHARE_FOR_EACH_FLIP = 0.2
"""Of a winner's games, where each variant is first tried alone."""


@dataclass(frozen=True)
class Ranked:
    rules: str
    label: str
    changes: str
    """How they differ from the starting rules, in words."""
    reference: str
    """The starting rules as they were named, and the edits from there. Saved so, they know where they came from."""
    miss: float | None
    n: int
    unfinished: int
    metrics: dict[str, Figure]
    stronger: StrongerCheck | None = None
    hunt: QuickHunt | None = None
    """Only winners are hunted, and checked against stronger play."""
    drift: str = ""
    """How a winner is another kind of game than the starting rules: `has much shorter games`."""

    @classmethod
    def of(
        cls,
        sample: Sample,
        targets: Sequence[Expectation],
        rules: Rules,
        label: str,
        changed: str,
        base: Rules,
        base_reference: str,
    ) -> Ranked:
        miss = mean_miss(sample, targets)
        return cls(
            shortest_spec(rules.rule_set, rules.registry),
            label,
            changed or "No change",
            ",".join([base_reference, *rules.rule_set.edits_from(base.rule_set)]),
            None if miss == inf else miss,
            sample.n,
            sample.played - sample.n,
            {target.metric.name: figure(target.metric, sample.tally(target.metric.name)) for target in targets},
        )


@dataclass(frozen=True)
class SweepResult:
    targets: Sequence[Expectation]
    bots: Sequence[str]
    players: int
    combinations: int
    skipped: int
    """Combinations that cannot be played together."""
    effects: list[RuleEffect]
    winners: Sequence[Ranked]
    """Measured again on fresh seeds, since the games that chose them flatter them."""
    start: Ranked
    ranking: list[Ranked]
    """Every combination, on the games of the search: first by how long it lasted, and then by its miss."""
    notes: list[str]
    """On the winners' checks, and on what was not tried."""

    @property
    def aim(self) -> str:
        return "; ".join(f"{target.metric.title.lower()} {target.in_words}" for target in self.targets)

    def origin_of(self, place: int) -> str:
        """A note for the diary that says where a winner came from. `place` counts from 1."""
        found = f"Number {place} in a sweep from {self.start.label}"
        return f"{found}, played by {listed(dict.fromkeys(self.bots))}. Targets: {self.aim}."

    @property
    def summary(self) -> list[str]:
        """How far the order can be trusted. One beats another only if their intervals leave no doubt."""

        def misses(it: Ranked) -> list[tuple[float, float]]:
            return [target.miss_interval(it.metrics[target.metric.name]) for target in self.targets]

        def beats(one: Ranked, other: Ranked) -> bool:
            if one.miss is not None and other.miss is None:
                return True
            return sum(most for _, most in misses(one)) < sum(least for least, _ in misses(other))

        best, *others = self.winners
        rivals = sum(not beats(best, other) for other in others)
        lines = [f"The nearest is number 1: {best.changes}."]
        if others and all(ranked.miss == 0 for ranked in [self.start, *self.ranking, *self.winners]):
            lines = [f"All of them meet every target ({self.aim}). To tell them apart, give another target."]
        elif rivals:
            lines = [f"The best {rivals + 1} are too close to call. More games might part them."]
        if best.drift:
            lines[0] += f" But number 1 {best.drift}."
        for drift in dict.fromkeys(other.drift for other in others if other.drift):
            places = [str(place) for place, other in enumerate(others, 2) if other.drift == drift]
            lines.append(f"{'Number' if len(places) == 1 else 'Each of numbers'} {listed(places)} {drift}.")
        if best.rules == self.start.rules:
            lines.append("The rules that you started from come first.")
        elif beats(best, self.start) or beats(self.start, best):
            way = "nearer" if beats(best, self.start) else "further off"
            lines.append(f"The first is clearly {way} than the rules that you started from.")
        else:
            lines.append("It is not clear that the first is nearer than the rules that you started from.")
        if missed := [
            it.metric.title.lower() for it, (least, _) in zip(self.targets, misses(best), strict=True) if least > 1
        ]:
            lines.append(f"Even the first is well off the target for {listed(missed)}.")
        return lines + self.notes


class Sweep:
    def __init__(
        self,
        rules: Rules,
        reference: str,
        start: Plan,
        label: Callable[[Rules], str],
        toggles: Sequence[str] = (),
        ranges: Sequence[str] = (),
        targets: Sequence[str] = (),
    ) -> None:
        """Each combination is played as `start` plays `rules`. With nothing to vary, it toggles every variant."""
        self.reference, self.start, self.label = reference, start, label
        self.combinations = Combinations(rules, start, toggles, ranges)
        self.rules = self.combinations.rules
        self.targets = read_targets(targets, list(self.rules.values()), start.players)
        self.probes = tuple(sorted({it.metric.name for it in self.targets} & PROBES.keys()))

    def _rounds(self, count: int) -> Iterator[tuple[int, int]]:
        """How many combinations are still in, and how many games each has by then. Each round drops the worse half."""
        most = self.start.games
        games = min(max(most // 32, 4 * most // count, FEWEST_GAMES), most)
        yield count, games
        while (count := ceil(count / 2)) > WINNERS:
            yield count, (games := min(2 * games, most))

    def run(self, simulator: Simulator, progress: Progress) -> SweepResult:
        """Every game follows from the seed and is kept, so a sweep that is run again takes up where it stopped."""
        combinations, done = self.combinations, 0
        left = combinations.first
        flip_games = max(int(self.start.games * _SHARE_FOR_EACH_FLIP), min(FEWEST_GAMES, self.start.games))
        metrics = list(dict.fromkeys(it.metric for it in self.targets))

        def cost(count: int) -> int:
            """Of all that follows once there are this many combinations to search."""
            checks = WinnerChecks(self.rules[self.start.spec], self.start, metrics, min(count, WINNERS)).cost
            return (
                sum(count * games for count, games in self._rounds(count)) + (WINNERS + 1) * self.start.games + checks
            )

        def play(chosen: Sequence[Plan], games: int, stream: int = 0) -> dict[Plan, Sample]:
            nonlocal done
            asked = [replace(plan, games=games, stream=stream, probes=self.probes) for plan in chosen]
            samples = simulator.run_with(asked, lambda played, _: progress(done + played, planned))
            done += len(asked) * games
            pairs = zip(chosen, samples, strict=True)
            return dict(sorted(pairs, key=lambda it: mean_miss(it[1], self.targets)))

        flips: dict[Plan, Sample] = {}
        if combinations.are_too_many:
            planned = len(left) * flip_games + cost(2**MOST_PROMISING)
            flips = play(left, flip_games)
            left = combinations.of_the_most_promising(list(flips))
        planned, rounds = done + cost(len(left)), list(self._rounds(len(left)))
        checking = WinnerChecks(self.rules[self.start.spec], self.start, metrics, min(len(left), WINNERS))
        first = latest = play(left, rounds[0][1])
        dropped = [sample for plan, sample in flips.items() if plan not in first]
        # A flip's games begin with those that the search has of it, so the larger sample holds both.
        tried = first | {plan: it for plan, it in flips.items() if plan not in first or it.n > first[plan].n}
        for count, games in rounds[1:]:
            dropped[:0] = list(latest.values())[count:]
            latest = play(list(latest)[:count], games)
        winners = list(latest)[:WINNERS]
        fresh = play(list(dict.fromkeys([*winners, self.start])), self.start.games, _FRESH_SEEDS)
        best = [
            (self.rules[plan.spec], replace(plan, probes=self.probes), sample)
            for plan, sample in fresh.items()
            if plan in winners
        ]
        checks = checking.run(simulator, lambda cost, _: progress(done + cost, planned), best)

        base = self.rules[self.start.spec]

        def ranked(sample: Sample) -> Ranked:
            rules = self.rules[sample.rules]
            changed = changes(base.rule_set, rules.rule_set, combinations.varied_options)
            return Ranked.of(sample, self.targets, rules, self.label(rules), changed, base, self.reference)

        def drift(sample: Sample) -> str:
            if sample.never_starts:
                return "lets nobody make a first move"
            drifts = clear_drifts(fresh[self.start], sample, aimed_at(self.targets))
            found = [each.text if sample is best[0][2] else each.words for each in drifts]
            return f"has {listed(found)}" if found and not fresh[self.start].never_starts else ""

        by_edits = {edits: tried[plan] for edits, plan in combinations.plans.items()}
        return SweepResult(
            self.targets,
            self.start.bots,
            self.start.players,
            len(tried),
            len(combinations.refused),
            effects(combinations.factors, by_edits, metrics, partial(edit_title, base)),
            [
                replace(ranked(sample), stronger=check.stronger, hunt=check.hunt, drift=drift(sample))
                for (_, _, sample), check in zip(best, checks, strict=True)
            ],
            ranked(fresh[self.start]),
            [ranked(sample) for sample in [*latest.values(), *dropped]],
            [*checking.summary(checks), *combinations.notes],
        )
