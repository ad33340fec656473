"""Hunts, solves, studies and sweeps of a team's rule sets. The lab does the work; this looks up the names."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ...bots import DEFAULT_BOT
from ...engine import GridwrightError, Replay, Rules
from ...lab.applicability import check_applies
from ...lab.hunt import run as hunts
from ...lab.simulation.simulator import Progress, Simulator
from ...lab.solving import run as solving
from ...lab.study.claims import Claim
from ...lab.study.run import Study
from ...lab.sweep import run as sweeps
from ...lab.sweep import suggest as suggesting
from ...lab.sweep.known_lines import KnownLine
from ...lab.sweep.targets import read_targets
from ..bench.bench import Bench
from ..bench.errors import invalid_field
from ..bench.rule_labels import Labels
from . import pins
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


def suggest(
    bench: Bench,
    rules: str,
    line: Mapping[str, Any] | None = None,
    targets: Sequence[str] = (),
    bots: Sequence[str] = (DEFAULT_BOT,),
    games: int = suggesting.GAMES,
    players: int | None = None,
    seed: int = 0,
) -> suggesting.Suggest:
    """A search for a fix that is ready to run. A `line` to stop has `actions`, and the `rules` that they are under."""
    (start,), label = plans(bench, [rules], bots, games, players, seed), Labels(bench)
    loaded, pinned, given = bench.rules(rules), [], None
    for exploit in pins.pinned(bench, loaded.rule_set.game.name)[: pins.MOST_PINS]:
        with suppress(GridwrightError):  # Its rules may be gone, or no longer play it.
            if exploit.player_count == start.players:
                pinned.append(_known_line(bench.rules_of(exploit.snapshot), start.players, exploit.actions))
    if line:
        with invalid_field("line"):
            given = _known_line(bench.rules(line["rules"]), start.players, line["actions"])
    with invalid_field("rules"):
        aims = read_targets(targets, [loaded], start.players)
        return suggesting.Suggest(
            loaded, rules, start, lambda fixed: label(bench.snapshot_of(fixed)), aims, given, pinned
        )


def _known_line(rules: Rules, players: int, actions: Sequence[str]) -> KnownLine:
    """Raises `IllegalAction` if the rules do not play it."""
    return KnownLine(rules, players, Replay(rules, players, actions).actions)
