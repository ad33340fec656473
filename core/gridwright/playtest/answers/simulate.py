"""Asking bots about a team's rule sets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import Any, Literal, TypeAlias, TypeVar

from ...bots import DEFAULT_BOT, LADDER, ladder
from ...bots.greedy import Greedy
from ...engine import Replay, Rules, listed
from ...lab.applicability import check_applies
from ...lab.best_version import with_best
from ...lab.bot_strength import NO_STRONGER_PLAY, has_stronger_play, is_default_strongest, with_strong_bot
from ...lab.comparison import Comparison, compare, is_settled
from ...lab.looks import Look, Schedule
from ...lab.sample import WINS, Sample, arm_of
from ...lab.simulation.plan import Plan, plan_for, usual_count
from ...lab.simulation.results import Results
from ...lab.simulation.schedules import AUTO, STRONGER, play_by_looks
from ...lab.simulation.simulator import Progress, Simulator
from ...lab.simulation.workers import Workers
from ...lab.statistics import FEWEST_GAMES, Figure
from ...lab.stronger_play import (
    StrongerPlay,
    findings_at,
    stronger_play,
    watched_figures_disagree,
)
from ..bench.bench import Bench
from ..bench.errors import Invalid, invalid_field
from ..bench.rule_labels import Labels
from .compare import no_common_count, rule_differences

GAMES = 400
SKILL_GAMES = 100
_GAMES_PLAYED_AHEAD = 3000
"""Of a baseline. Most changes to it are settled before they need more."""
_EXTRA_LOOKS_AHEAD = (100, 300, 550)
"""A rule set on its own is looked at more often at first, so that an edge for the first mover shows sooner."""

T = TypeVar("T")
Reporter: TypeAlias = Callable[[float, float, Callable[[], T | None]], None]
"""Is told how much is done, out of how much at most, and how to get what is known so far. It may raise, to stop."""


def simulator(bench: Bench, workers: Workers) -> Simulator:
    """Its results are kept beside the journal, and its workers stop when the bench is closed."""
    bench.closing.callback(workers.close)
    return Simulator(workers, Results(bench.journal.path.with_name(f"{bench.journal.path.name}.simulations")))


def plans(
    bench: Bench,
    rules: Sequence[str],
    bots: Sequence[str] = (DEFAULT_BOT,),
    games: int = GAMES,
    players: int | None = None,
    seed: int = 0,
    choices: bool = False,
) -> list[Plan]:
    """A plan for each rule set. One that is named twice gets other games the second time."""
    with invalid_field("rules"):
        rule_sets = [bench.rules(reference) for reference in rules]
    usual = usual_count(_common_counts(bench, rule_sets), len(bots))
    made: list[Plan] = []
    for loaded in rule_sets:
        if players:
            with invalid_field("players"):
                Replay(loaded, players)
        with invalid_field("bots"):
            plan = plan_for(loaded, bots, games, players or usual, seed)
        made.append(
            replace(plan, probes=("choices",) if choices else (), stream=sum(it.spec == plan.spec for it in made))
        )
    return made


def _common_counts(bench: Bench, rule_sets: Sequence[Rules]) -> list[int]:
    counts = [count for count in rule_sets[0].player_counts if all(count in it.player_counts for it in rule_sets)]
    if not counts:
        raise Invalid("rules", no_common_count(bench, [bench.snapshot_of(it) for it in rule_sets]))
    return counts


def compare_bots(
    bench: Bench, samples: Sequence[Sample], *, final: bool = True, look: Look | None = None
) -> Comparison:
    snapshots = [bench.snapshot(sample.rules) for sample in samples]
    game, labels = Labels(bench).side_by_side(snapshots)
    arms = [replace(sample, label=label) for sample, label in zip(samples, labels, strict=True)]
    found = replace(
        compare(arms, final=final, look=look), rule_differences=list(rule_differences(snapshots)), game=game
    )
    return with_best(found) if final else found


@dataclass(frozen=True)
class Simulation:
    """Bots' games of some rule sets: as many as the plans say or, with a schedule, as many as it takes."""

    plans: Sequence[Plan]
    schedule: Schedule | None = None


def simulation(bench: Bench, games: int | Literal["auto"] = GAMES, **asked: Any) -> Simulation:
    """It takes the arguments of `plans`. With `auto`, a rule set on its own is got ready as a baseline."""
    if games != "auto":
        return Simulation(plans(bench, games=games, **asked))
    made = plans(bench, games=AUTO.cap, **asked)
    if len(made) > 1:
        return Simulation(made, AUTO)
    ahead = {base for base, _ in AUTO.games if base <= _GAMES_PLAYED_AHEAD}
    ahead |= {games for games in _EXTRA_LOOKS_AHEAD if games < max(ahead)}
    return Simulation(made, Schedule(tuple((games, games) for games in sorted(ahead))))


def has_stronger_bot(bench: Bench, asked: Simulation) -> bool:
    return _strong_bots(bench, asked) != asked.plans[0].bots


def _strong_bots(bench: Bench, asked: Simulation) -> tuple[str, ...]:
    """Every rule set has the same, so that their figures can be compared."""
    found = [with_strong_bot(plan.bots, bench.rules(plan.spec), plan.players) for plan in asked.plans]
    return next((bots for bots in found if bots != asked.plans[0].bots), found[0])


def with_stronger_bot(bench: Bench, asked: Simulation) -> Simulation:
    """The check of a simulation against stronger play. Raises `Invalid` if there is no stronger play."""
    first, bots = asked.plans[0], _strong_bots(bench, asked)
    if bots == first.bots:
        is_best = has_stronger_play(bench.rules(first.spec), first.players)
        reason = f"no bot is stronger than {listed(dict.fromkeys(bots))}" if is_best else NO_STRONGER_PLAY
        raise Invalid("bots", f"{reason}, so there is nothing to check")
    return Simulation([_played_by(bench, plan, bots, STRONGER.cap) for plan in asked.plans], STRONGER)


def _played_by(bench: Bench, plan: Plan, bots: Sequence[str], games: int) -> Plan:
    (other,) = plans(bench, [plan.spec], bots, games, plan.players, plan.seed)
    return replace(other, stream=plan.stream, probes=plan.probes)


def run(bench: Bench, simulator: Simulator, asked: Simulation, report: Reporter[Comparison]) -> Comparison:
    """Play a simulation to its end. With a schedule, what is known after a look is what that look showed."""
    if not asked.schedule:
        planned = sum(plan.games for plan in asked.plans)

        def watch_all(samples: Sequence[Sample]) -> None:
            report(_played(samples), planned, lambda: compare_bots(bench, samples, final=False))

        return compare_bots(bench, simulator.run(asked.plans, watch_all))

    most, known = _most_games(asked.schedule, len(asked.plans)), None

    def watch_looks(samples: Sequence[Sample]) -> None:
        report(_played(samples), most, lambda: known or compare_bots(bench, samples, final=False))

    for look, samples in play_by_looks(simulator, asked.plans, asked.schedule, watch_looks):
        if len(samples) > 1 and is_settled(samples, look):
            break
        known = compare_bots(bench, samples, final=False, look=look)
    return compare_bots(bench, samples, look=look)


def weaker_play_disagrees(
    bench: Bench, simulator: Simulator, asked: Simulation, usual: Comparison, progress: Progress
) -> bool:
    """Whether the weak bot's games of the same rules clearly disagree with `usual`, so that skill may matter."""
    games = min(GAMES, AUTO.cap)
    weaker = simulator.run_with([_played_by(bench, plan, [Greedy.name], games) for plan in asked.plans], progress)
    return watched_figures_disagree(weaker, usual.samples)


def kept_stronger_play(bench: Bench, simulator: Simulator, asked: Simulation, usual: Comparison) -> StrongerPlay | None:
    """What the strong bot's earlier games of these rules show beside `usual`. No game is played.

    None if those games are too few, or if `asked` is for another bot than the default, or if none plays better.
    """
    if not (is_default_strongest(asked.plans[0].bots) and has_stronger_bot(bench, asked)):
        return None
    samples = [simulator.kept(plan) for plan in with_stronger_bot(bench, asked).plans]
    return _judged(bench, usual, samples) if any(sample.n >= FEWEST_GAMES for sample in samples) else None


def check_stronger(
    bench: Bench, simulator: Simulator, asked: Simulation, usual: Comparison, report: Reporter[StrongerPlay]
) -> StrongerPlay:
    """Have the strong bot play what gave `usual`, until the answer is clear or to its cap. Earlier games count."""
    strong_plans, most = with_stronger_bot(bench, asked).plans, _most_games(STRONGER, len(asked.plans))
    samples = [simulator.kept(plan) for plan in strong_plans]
    known = _judged(bench, usual, samples)

    def watch(growing: Sequence[Sample]) -> None:
        def so_far() -> StrongerPlay:
            figures = compare_bots(bench, growing, final=False)
            return stronger_play(usual, figures, known.findings, STRONGER.cap, final=False)

        report(_played(growing), most, so_far)

    for look in STRONGER:
        if known.can_play_more:
            games = [max(look.games(arm), sample.played) for arm, sample in enumerate(samples)]
            wanted = [replace(plan, games=count) for plan, count in zip(strong_plans, games, strict=True)]
            known = _judged(bench, usual, samples := simulator.run(wanted, watch))
    return known


def _judged(bench: Bench, usual: Comparison, samples: Sequence[Sample]) -> StrongerPlay:
    """The strong bot's samples beside `usual`, at the last look that every one of them has reached."""
    first, *later = STRONGER
    look = [first, *(look for look in later if all(sample.played >= look.games(0) for sample in samples))][-1]
    findings = findings_at(look, usual.samples, samples)
    return stronger_play(usual, compare_bots(bench, samples, look=look), findings, STRONGER.cap, final=True)


def _played(samples: Sequence[Sample]) -> int:
    return sum(sample.played for sample in samples)


def _most_games(schedule: Schedule, arms: int) -> int:
    base, other = schedule.games[-1]
    return base + (arms - 1) * other


@dataclass(frozen=True)
class Rung:
    """How often one bot beats the next weaker one, which takes every other side."""

    rules: str
    label: str
    players: int
    stronger: str
    weaker: str
    wins: Figure
    fair_share: float
    """How often it would win by luck alone."""


def skill_plans(
    bench: Bench, rules: Sequence[str], games: int = SKILL_GAMES, players: int | None = None, seed: int = 0
) -> list[Plan]:
    for plan in plans(bench, rules, players=players):
        with invalid_field("rules"):
            check_applies(WINS.name, bench.rules(plan.spec), plan.players, "a match between bots")
    return [
        plan
        for weaker, stronger in combinations(LADDER, 2)
        for plan in plans(bench, rules, (stronger, weaker), games, players, seed)
        if (weaker, stronger) in pairwise(ladder(bench.rules(plan.spec), plan.players))
    ]


def rungs(bench: Bench, samples: Sequence[Sample]) -> list[Rung]:
    found, labels = [], Labels(bench)
    for sample in samples:
        label = labels(bench.snapshot(sample.rules))
        (stronger, weaker, *_), wins = sample.bots, arm_of(sample).bots[0].wins
        found.append(Rung(sample.rules, label, sample.players, stronger, weaker, wins, sample.fair_share))
    return found
