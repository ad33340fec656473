"""Hunts, solves, studies and sweeps of a team's rule sets. The lab does the work; this looks up the names."""

from collections.abc import Sequence

from ...bots import DEFAULT_BOT
from ...lab.applicability import check_applies
from ...lab.hunt import run as hunts
from ...lab.simulation.simulator import Progress, Simulator
from ...lab.solving import run as solving
from ...lab.study.claims import Claim
from ...lab.study.run import Study
from ...lab.sweep import run as sweeps
from ..bench.bench import Bench
from ..bench.errors import invalid_field
from ..bench.rule_labels import Labels
from .simulate import plans


def hunt(
    bench: Bench,
    simulator: Simulator,
    progress: Progress,
    rules: str,
    players: int | None = None,
    seconds: float = hunts.SECONDS,
    games: int = hunts.GAMES,
    seed: int = 0,
) -> hunts.Hunt:
    (seating,) = plans(bench, [rules], players=players)
    with invalid_field("rules"):
        check_applies("shut_out", bench.rules(rules), seating.players, "a hunt for shut-outs")
    (plan,) = plans(bench, [rules], hunts.BOTS, games, players, seed)
    return hunts.hunt(simulator, progress, bench.rules(rules), Labels(bench)(bench.snapshot(rules)), plan, seconds)


def solve(
    bench: Bench,
    rules: str,
    after: str = "",
    players: int | None = None,
    seconds: float = solving.SECONDS,
    seed: int = 0,
) -> solving.Solve:
    """A solve that is ready to run. `after` is the game so far, with semicolons between its actions."""
    (plan,) = plans(bench, [rules], [DEFAULT_BOT], 1, players, seed)
    actions, label = [it.strip() for it in after.split(";") if it.strip()], Labels(bench)(bench.snapshot(rules))
    with invalid_field("after"):
        return solving.Solve(bench.rules(rules), label, plan, actions, seconds)


def study(bench: Bench, claims: Sequence[Claim], games: int | None = None, stronger: bool = False) -> Study:
    """A study that is ready to run."""
    label = Labels(bench)
    return Study(bench.rules, claims, games, stronger, lambda rules: label(bench.snapshot(rules)))


def sweep(
    bench: Bench,
    rules: str,
    toggles: Sequence[str] = (),
    ranges: Sequence[str] = (),
    targets: Sequence[str] = (),
    bots: Sequence[str] = (DEFAULT_BOT,),
    games: int = sweeps.GAMES,
    players: int | None = None,
    seed: int = 0,
) -> sweeps.Sweep:
    """A sweep that is ready to run."""
    (start,), label = plans(bench, [rules], bots, games, players, seed), Labels(bench)
    with invalid_field("rules"):
        return sweeps.Sweep(
            bench.rules(rules), rules, start, lambda it: label(bench.snapshot_of(it)), toggles, ranges, targets
        )
