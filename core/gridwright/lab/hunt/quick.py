"""A hunt for a quick shut-out alone. Unless it is given a time, its effort is a width, so that a seed repeats."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from ...bots import DEFAULT_BOT
from ...engine import Seat
from ..probes import QUICK
from ..simulation.plan import Plan
from ..simulation.workers import Workers
from .beam import Beam, Line
from .search import QuickestLines


def quick_lines(
    workers: Workers,
    plan: Plan,
    widest: int,
    while_waiting: Callable[[], None],
    within: int = QUICK,
    rivals: Sequence[tuple[Seat, Seat]] = (),
    seconds: float = inf,
) -> QuickestLines:
    """The first lines of at most `within` turns that ever wider searches find. `quickest` is `defended` if it can be.

    `rivals` are the blockers and victims to try; by default, all. Widening stops once a search takes `seconds`.
    """
    hunt = partial(first_line, workers, plan, widest, while_waiting, within, rivals, seconds)
    defended = hunt(DEFAULT_BOT)
    return QuickestLines(defended or hunt(None), defended)


def first_line(
    workers: Workers,
    plan: Plan,
    widest: int,
    while_waiting: Callable[[], None],
    within: int = QUICK,
    rivals: Sequence[tuple[Seat, Seat]] = (),
    seconds: float = inf,
    defender: str | None = DEFAULT_BOT,
) -> Line | None:
    """As `quick_lines`, against one defender. With none, the victim helps."""
    for doubling in range(1, widest.bit_length()):
        beams = [
            Beam(plan.players, blocker, victim, defender, 2**doubling, within, seconds, f"{plan.seed} {doubling}")
            for blocker, victim in rivals or plan.rivals()
        ]
        results = list(workers.map(plan, beams, while_waiting))
        lines = [result.line for result in results if result.line]
        if lines or all(result.is_complete or result.is_out_of_time for result in results):
            return min(lines, key=lambda line: line.turns, default=None)
    return None
