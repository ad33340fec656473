"""Asking bots about a team's rule sets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Literal, TypeAlias, TypeVar

from ...bots import DEFAULT_BOT, LADDER
from ...bots.expert import Expert
from ...engine import Replay, Rules
from ...lab.applicability import check_applies
from ...lab.comparison import Comparison, compare, is_settled
from ...lab.looks import Look, Schedule
from ...lab.sample import WINS, Sample, arm_of
from ...lab.simulation.plan import Plan, plan_for, usual_count
from ...lab.simulation.results import Results
from ...lab.simulation.schedules import AUTO, STRONGER, play_by_looks
from ...lab.simulation.simulator import Simulator
from ...lab.simulation.workers import Workers
from ...lab.statistics import Figure
from ...lab.stronger_play import StrongerFinding, StrongerPlay, findings_at, is_clear, stronger_play
from ..bench.bench import Bench
from ..bench.errors import Invalid, invalid_field
from ..bench.rule_labels import Labels
from .compare import no_common_count, rule_differences

GAMES = 400
SKILL_GAMES = 100
_GAMES_PLAYED_AHEAD = 3000
"""Of a baseline. Most changes to it are settled before they need more."""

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
    return replace(compare(arms, final=final, look=look), rule_differences=list(rule_differences(snapshots)), game=game)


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
    ahead = dict.fromkeys((base, base) for base, _ in AUTO.games if base <= _GAMES_PLAYED_AHEAD)
    return Simulation(made, Schedule(tuple(ahead)))


def with_stronger_bot(bench: Bench, asked: Simulation) -> Simulation:
    """The same rules with the strong bot in every seat, under any restriction that the seat had."""
    made, strong = [], bench.plugins.name_of(Expert)
    for plan in asked.plans:
        bots = [",".join([strong, *name.split(",")[1:]]) for name in plan.bots]
        if tuple(bots) == plan.bots:
            raise Invalid("bots", f"no bot is stronger than {strong}, so there is nothing to check it against")
        (stronger,) = plans(bench, [plan.spec], bots, STRONGER.cap, plan.players, plan.seed)
        made.append(replace(stronger, stream=plan.stream, probes=plan.probes))
    return Simulation(made, STRONGER)


def run(bench: Bench, simulator: Simulator, asked: Simulation, report: Reporter[Comparison]) -> Comparison:
    """Play a simulation to its end. With a schedule, what is known so far is what the latest look showed."""
    if not asked.schedule:
        planned = sum(plan.games for plan in asked.plans)

        def watch_all(samples: Sequence[Sample]) -> None:
            report(_played(samples), planned, lambda: compare_bots(bench, samples, final=False))

        return compare_bots(bench, simulator.run(asked.plans, watch_all))

    most, known = _most_games(asked.schedule, len(asked.plans)), None

    def watch_looks(samples: Sequence[Sample]) -> None:
        report(_played(samples), most, lambda: known)

    for look, samples in play_by_looks(simulator, asked.plans, asked.schedule, watch_looks):
        if len(samples) > 1 and is_settled(samples, look):
            break
        known = compare_bots(bench, samples, final=False, look=look)
    return compare_bots(bench, samples, look=look)


def check_stronger(
    bench: Bench, simulator: Simulator, asked: Simulation, usual: Comparison, report: Reporter[StrongerPlay]
) -> StrongerPlay:
    """Have the strong bot play what gave `usual`, until the answer is clear or to its cap."""
    stronger, most = with_stronger_bot(bench, asked), _most_games(STRONGER, len(asked.plans))
    findings: list[StrongerFinding] = []

    def watch(samples: Sequence[Sample]) -> None:
        def so_far() -> StrongerPlay:
            return stronger_play(usual, compare_bots(bench, samples, final=False), findings, STRONGER.cap, final=False)

        report(_played(samples), most, so_far)

    for look, samples in play_by_looks(simulator, stronger.plans, STRONGER, watch):
        if is_clear(findings := findings_at(look, usual.samples, samples), usual.samples):
            break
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
    pairs = [(stronger, weaker) for weaker, stronger in pairwise(LADDER)]
    return [plan for pair in pairs for plan in plans(bench, rules, pair, games, players, seed)]


def rungs(bench: Bench, samples: Sequence[Sample]) -> list[Rung]:
    found, labels = [], Labels(bench)
    for sample in samples:
        label = labels(bench.snapshot(sample.rules))
        (stronger, weaker, *_), wins = sample.bots, arm_of(sample).bots[0].wins
        found.append(Rung(sample.rules, label, sample.players, stronger, weaker, wins, sample.fair_share))
    return found
