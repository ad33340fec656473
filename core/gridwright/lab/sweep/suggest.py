"""Searching single rules for a fix. The cheapest test comes first: known lines, then hunts, and only then games.

All effort is counted in games and searches, never in seconds, so a seed gives the same answer on any computer.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, inf, sqrt

from ...bots import DEFAULT_BOT, LADDER
from ...engine import PluginError, Rules, counted, listed
from ..applicability import inapplicable
from ..character import MOST_DRIFT, drifts
from ..comparison import Comparison, compare
from ..expectation import Expectation
from ..probes import PROBES, QUICK
from ..sample import WINS, Sample
from ..simulation.plan import Plan, plan_for
from ..simulation.simulator import Progress, Simulator
from ..statistics import FEWEST_GAMES
from .candidates import Candidate, Candidates
from .known_lines import KnownLine, KnownLines
from .run import WINNERS, Ranked
from .suggestions import Fix, Suggestions, hunt_result, table_of
from .targets import BadSweep, aimed_at, mean_miss
from .trade_offs import Measured, cures, side_effects, wrecks
from .winners import QuickHunt

GAMES = 400
"""For the starting rules and each finalist. The rest of the effort is in proportion."""
_FEW_GAMES = 200
_GAMES_PER_RULE_PLAYED = 8
_TRIALS_PER_RULE_PLAYED = 3
_GAMES_PER_SKILL_GAME = 2
_GAMES_PER_WIDTH = 12
_ROUND_IN_FINALISTS = 2
"""The rules in a round of the search share this many finalists' games."""
_LAST_ROUND = 8
_BRIEF_HUNT, _WIDEST_HUNT = 8, 64
_TRIAL_GAMES = 4
"""Enough to show that a rule has ended the game at once, or closed the board."""
_MOST_SETTINGS = 10
"""Of one pattern, among the rules that are played."""
_MOST_FINALISTS_TRIED = 8
_NOTICEABLE = 1.5
"""A gain on one target, in its margins."""
_AS_GOOD = 0.2
"""Mean misses that are this close count as equal."""
_FRESH_SEEDS = 1
_STAGES = {"screening": (0.08, 0.3), "search": (0.3, 0.6), "finalists": (0.6, 1)}
"""Where each begins and ends on the progress bar."""


@dataclass(frozen=True)
class Suggest:
    rules: Rules
    reference: str
    start: Plan
    label: Callable[[Rules], str]
    targets: Sequence[Expectation]
    line: KnownLine | None = None
    """One that every suggestion must stop."""
    pinned: Sequence[KnownLine] = ()

    def __post_init__(self) -> None:
        if self.line and not (gets_past := self.line.gets_past(self.rules)):
            why = "cannot be tried on these rules" if gets_past is None else "is stopped by these rules already"
            raise BadSweep(f"that line {why}; hunt them for one that works")

    def run(self, simulator: Simulator, progress: Progress) -> Suggestions:
        return _Search(self, simulator, progress).run()


@dataclass(frozen=True)
class _Finalist:
    candidate: Candidate
    measured: Measured
    hunt: QuickHunt | None


class _Search:
    def __init__(self, asked: Suggest, simulator: Simulator, progress: Progress) -> None:
        self.asked, self.simulator, self.progress = asked, simulator, progress
        self.targets, self.games, self.done = asked.targets, asked.start.games, 0.0
        self.absent = inapplicable(asked.rules, asked.start.players)
        self.line_turns = asked.line.turns_to_shut_out if asked.line else None
        self.known = KnownLines(simulator.workers, self._report, self.line_turns or QUICK)
        self.full_hunt = min(max(self.games // _GAMES_PER_WIDTH, 2), _WIDEST_HUNT)
        self.brief_hunt = min(self.full_hunt, _BRIEF_HUNT)
        self.must_stop_shut_outs = False
        self.notes = ["So few games can miss a cure or a cost."] if self.games < _FEW_GAMES else []
        self.base = self._measure(asked.rules, asked.start)
        if not self.base.games.n:
            raise BadSweep("the bots' games of these rules never end; gridwright check says why")
        if self.base.games.never_starts:
            raise BadSweep("nobody can make a first move under these rules; start from rules that can be played")
        self.has_trouble = bool(asked.line) or mean_miss(self.base.games, self.targets) > 0

    @cached_property
    def candidates(self) -> Candidates:
        """Loading them all takes seconds, so it waits until there is something to mend."""
        return Candidates(self.asked.rules, self.asked.start, self._report)

    def run(self) -> Suggestions:
        asked = self.asked
        start_hunt = self._first_hunt()
        searched = self._search(self._survivors()) if self.has_trouble else {}
        offered = self._worth_offering(list(self._finalists(searched)))
        comparison = self._compared(offered)
        measured, hunts = [self.base, *(one.measured for one in offered)], [start_hunt, *(one.hunt for one in offered)]
        tried = self.candidates if self.has_trouble else None
        failures = [f"{idea} was left out: {why}" for idea, why in tried.failures.items()] if tried else []
        return Suggestions(
            self.targets,
            asked.start.bots,
            asked.start.players,
            len(tried.all) if tried else 0,
            tried.refused if tried else 0,
            [],
            [self._fix(finalist, comparison, arm) for arm, finalist in enumerate(offered, 1)],
            replace(self._ranked(asked.rules, "", self.base.games), hunt=start_hunt),
            [self._ranked(candidate.rules, candidate.sentence, sample) for candidate, sample in searched.items()],
            [*self.notes, *failures],
            table_of(comparison, self.targets, measured, hunts, self.known.within),
            has_line=asked.line is not None,
        )

    def _first_hunt(self) -> QuickHunt | None:
        """Shut-outs must be stopped if the given line is one, or if there are noticeably more than a target allows."""
        asked, games = self.asked, self.base.games
        if "shut_out" in self.absent:
            return None
        are_too_many = any(mean_miss(games, [aim]) >= 1 for aim in self.targets if aim.metric.name == "shut_out")
        is_the_trouble = bool(self.line_turns) if asked.line else are_too_many
        if is_the_trouble:
            self.known.lines += [pin for pin in asked.pinned if pin.turns_to_shut_out and pin.gets_past(asked.rules)]
        line = self.known.hunt(asked.rules, asked.start, self.full_hunt if is_the_trouble else self.brief_hunt)
        self.must_stop_shut_outs = is_the_trouble and bool(asked.line or self.known.lines)
        return hunt_result(line, self.known.within)

    def _survivors(self) -> list[Candidate]:
        """The candidates to play: those that stop the given line and, if shut-outs are the trouble, the known ones."""
        every = self.candidates.all
        left = self._screened([candidate for candidate in every if self._stops_given_line(candidate)])
        if self.must_stop_shut_outs and not (left or self.asked.line):
            self.notes.append("No rule was found that stops every known shut-out, so only the targets count.")
            self.must_stop_shut_outs = False
            left = self._screened(every)
        which = "that stop the line" if self.asked.line else "of the simplest"
        if self.must_stop_shut_outs:
            which = f"that stopped {counted(len(self.known.lines), 'known line')} and stood up to a hunt"
        made = counted(len(every), "single rule")
        self.notes.append(f"Patterns and switches gave {made}, and bots played {len(left)} {which}.")
        return left

    def _stops_given_line(self, candidate: Candidate) -> bool:
        """Where a shut-out cannot be played again under a candidate, as on another board, the hunt decides."""
        self._report()
        if not self.asked.line:
            return True
        with self._containing_faults(candidate):
            gets_past = self.asked.line.gets_past(candidate.rules)
            return bool(self.line_turns) if gets_past is None else not gets_past
        return False

    def _screened(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The first that get through the known lines, a few trial games and a brief hunt."""
        survivors: list[Candidate] = []
        trials, most = 0, max(self.games // _GAMES_PER_RULE_PLAYED, 2 * _LAST_ROUND)
        for index, candidate in enumerate(candidates):
            share = max(index / len(candidates), len(survivors) / most, trials / (_TRIALS_PER_RULE_PLAYED * most))
            if share >= 1:
                break
            self._reach("screening", share)
            settings = sum(other.idea == candidate.idea for other in survivors)
            if settings >= _MOST_SETTINGS or self._is_ruled_out(candidate):
                continue
            trials += 1
            with self._containing_faults(candidate):
                # A rule that wrecks the game stops every line, so no hunt would drop it.
                if not self._keeps_character(self._play(replace(candidate.plan, games=_TRIAL_GAMES))):
                    continue
                if not (self.must_stop_shut_outs and self.known.hunt(candidate.rules, candidate.plan, self.brief_hunt)):
                    survivors.append(candidate)
        return [candidate for candidate in survivors if not self._is_ruled_out(candidate)]

    def _is_ruled_out(self, candidate: Candidate) -> bool:
        """Whether its plugin has failed, or a known line gets past it. That may have been found since its own hunt."""
        if candidate.idea in self.candidates.failures:
            return True
        with self._containing_faults(candidate):
            return self.must_stop_shut_outs and self.known.any_gets_past(candidate.rules)
        return True

    def _search(self, left: Sequence[Candidate]) -> dict[Candidate, Sample]:
        """Successive halving. Gives those that keep the game's character, by how long they lasted and then by miss."""
        counts = [len(left)] if left else []
        while counts and counts[-1] > _LAST_ROUND:
            counts.append(ceil(counts[-1] / 2))
        results: dict[Candidate, Sample] = {}
        for number, count in enumerate(counts):
            games = min(max(int(_ROUND_IN_FINALISTS * self.games / max(count, _LAST_ROUND)), FEWEST_GAMES), self.games)
            latest: dict[Candidate, Sample] = {}
            for index, candidate in enumerate(_varied(left, count) if number else left):
                self._reach("search", (number + index / count) / len(counts))
                results.pop(candidate, None)
                if candidate.idea not in self.candidates.failures:
                    with self._containing_faults(candidate):
                        sample = self._play(replace(candidate.plan, games=games))
                        if self._keeps_character(sample):
                            latest[candidate] = sample
            left = self._in_order(latest)
            results = {candidate: latest[candidate] for candidate in left} | results
        return results

    def _keeps_character(self, sample: Sample) -> bool:
        """A few games give only a rough length and coverage, so they get the benefit of the doubt."""
        return not drifts(self.base.games, sample, aimed_at(self.targets), MOST_DRIFT + 0.5 / sqrt(sample.played))

    def _miss(self, sample: Sample) -> float:
        """Where shut-outs are the trouble, they count for as much as all the targets together."""
        trouble = [aim for aim in self.targets if aim.metric.name == "shut_out" and self.must_stop_shut_outs]
        return mean_miss(sample, [*self.targets, *trouble * len(self.targets)])

    def _finalists(self, searched: Mapping[Candidate, Sample]) -> Iterator[_Finalist]:
        """The best setting of each of the best ideas, hunted and played afresh."""
        ideas: set[str] = set()
        tries, to_beat = 0, inf if self.asked.line else self._miss(self.base.games)
        for candidate, sample in searched.items():
            if len(ideas) == WINNERS or tries == _MOST_FINALISTS_TRIED:
                return
            if candidate.idea in ideas or self._miss(sample) >= to_beat or self._is_ruled_out(candidate):
                continue
            self._reach("finalists", max(len(ideas) / WINNERS, tries / _MOST_FINALISTS_TRIED))
            tries, hunt = tries + 1, None
            with self._containing_faults(candidate):
                if not (self.asked.line or self.must_stop_shut_outs or self._is_promising(candidate)):
                    continue
                if "shut_out" not in self.absent:
                    width = self.full_hunt if self.must_stop_shut_outs else self.brief_hunt
                    line = self.known.hunt(candidate.rules, candidate.plan, width, afresh=True)
                    if line and self.must_stop_shut_outs:
                        continue
                    hunt = hunt_result(line, self.known.within)
                ideas.add(candidate.idea)
                yield _Finalist(candidate, self._measure(candidate.rules, candidate.plan), hunt)

    def _is_promising(self, candidate: Candidate) -> bool:
        """Whether the first of its fresh games show a noticeable gain. Most rules that were merely lucky stop here."""
        sample = self._play(replace(candidate.plan, games=ceil(self.games / 3), stream=_FRESH_SEEDS))
        before = self._miss(self.base.games)
        return before - self._miss(sample) >= min(_NOTICEABLE / len(self.targets), before / 2)

    def _worth_offering(self, finalists: Sequence[_Finalist]) -> list[_Finalist]:
        """Those that help on their fresh games, best first."""
        wrecking = [one for one in finalists if wrecks(self.base, one.measured, self.targets)]
        if wrecking:
            ideas = listed(one.candidate.idea for one in wrecking)
            self.notes.append(f"Left out, for changing the length, coverage or reward for skill too much: {ideas}.")
        comparison = self._compared(finalists)
        helpful = {
            one.candidate: one
            for arm, one in enumerate(finalists, 1)
            if one not in wrecking and self._helps(comparison, arm) and not self._is_ruled_out(one.candidate)
        }
        order = self._in_order({candidate: one.measured.games for candidate, one in helpful.items()})
        return [helpful[candidate] for candidate in order]

    def _helps(self, comparison: Comparison, arm: int) -> bool:
        """To stop a shut-out's lines is no help if shut-outs are then more common in play."""
        base, games = self.base.games, comparison.samples[arm]
        if self.must_stop_shut_outs and games.tally("shut_out").mean > base.tally("shut_out").mean:
            return False
        is_cure = self.must_stop_shut_outs or bool(cures(comparison, arm, self.targets))
        return bool(self.asked.line) or (is_cure and self._miss(games) < self._miss(base))

    def _in_order(self, samples: Mapping[Candidate, Sample]) -> list[Candidate]:
        """The nearest to the targets first, and the simplest first among equals."""
        misses, ordered = {candidate: self._miss(sample) for candidate, sample in samples.items()}, []
        while misses:
            least = min(misses.values())
            equals = (candidate for candidate, miss in misses.items() if miss <= least + _AS_GOOD)
            ordered.append(simplest := min(equals, key=lambda candidate: candidate.complexity))
            del misses[simplest]
        return ordered

    def _compared(self, finalists: Sequence[_Finalist]) -> Comparison:
        start = replace(self.base.games, label=self.asked.label(self.asked.rules))
        return compare([start, *(replace(one.measured.games, label=one.candidate.idea) for one in finalists)])

    def _fix(self, finalist: _Finalist, comparison: Comparison, arm: int) -> Fix:
        candidate, measured = finalist.candidate, finalist.measured
        cured = ["stops that line"] if self.asked.line else ["stops the known lines"] * self.must_stop_shut_outs
        if nearer := cures(comparison, arm, self.targets):
            cured.append(f"takes {listed(nearer)}")
        return Fix(
            **vars(replace(self._ranked(candidate.rules, candidate.idea, measured.games), hunt=finalist.hunt)),
            rule=candidate.sentence,
            cures=f"It {', and '.join(cured)}.",
            costs=side_effects(comparison, arm, self.base, measured, self.targets),
        )

    def _ranked(self, rules: Rules, changed: str, sample: Sample) -> Ranked:
        asked = self.asked
        return Ranked.of(sample, self.targets, rules, asked.label(rules), changed, asked.rules, asked.reference)

    def _measure(self, rules: Rules, plan: Plan) -> Measured:
        """On games that the search never sees, since those that chose a rule flatter it."""
        games = self._play(replace(plan, stream=_FRESH_SEEDS), share_of_bar=0.05)
        if WINS.name in self.absent:
            return Measured(games, None)
        count = max(self.games // _GAMES_PER_SKILL_GAME, FEWEST_GAMES)
        return Measured(games, self._play(plan_for(rules, [DEFAULT_BOT, LADDER[0]], count, plan.players, plan.seed)))

    def _play(self, plan: Plan, share_of_bar: float = 0) -> Sample:
        probes, began = tuple(sorted({target.metric.name for target in self.targets} & PROBES.keys())), self.done

        def playing(played: float, planned: float) -> None:
            self.done = min(began + share_of_bar * played / planned, 1)
            self._report()

        return self.simulator.run_with([replace(plan, probes=probes)], playing)[0]

    @contextmanager
    def _containing_faults(self, candidate: Candidate) -> Iterator[None]:
        """A plugin that fails costs the search only its own idea."""
        try:
            yield
        except PluginError as error:
            self.candidates.failures.setdefault(candidate.idea, str(error))

    def _reach(self, stage: str, share: float) -> None:
        begins, ends = _STAGES[stage]
        self.done = max(self.done, begins + share * (ends - begins))
        self._report()

    def _report(self) -> None:
        self.progress(self.done, 1)


def _varied(ranked: Sequence[Candidate], count: int) -> list[Candidate]:
    """The first `count`, of which no one idea takes more than a third."""
    taken, chosen = Counter[str](), []
    for candidate in ranked:
        taken[candidate.idea] += 1
        if taken[candidate.idea] <= ceil(count / 3):
            chosen.append(candidate)
    return chosen[:count]
