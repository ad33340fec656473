"""A brief hunt for a shut-out like one that other rules have spoiled."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ...bots import DEFAULT_BOT
from ...engine import GridwrightError, Rules, counted
from ..shut_outs import Block
from ..simulation.plan import plan_for
from ..simulation.workers import Workers
from .quick import quick_lines

_WIDEST = 32
_SECONDS_FOR_A_BEAM = 0.75


@dataclass(frozen=True)
class SimilarLine:
    """What the hunt came to, with the rules' spec and the number of players that are needed to watch it."""

    rules: str
    players: int
    actions: list[str] | None
    """None if no line was found."""
    sentence: str


def similar_line(
    workers: Workers, rules: Rules, players: int, block: Block, while_waiting: Callable[[], None]
) -> SimilarLine:
    """Look for a shut-out between the same two seats, either way round, that takes at most one turn more."""
    within, seats = block.turns + 1, {block.blocker, block.victim}
    try:
        plan = plan_for(rules, [DEFAULT_BOT], 1, players)
        # Under these rules the two may be partners. Any rivals will do then.
        rivals = [pair for pair in plan.rivals() if set(pair) == seats] or plan.rivals()[:1]
        lines = quick_lines(workers, plan, _WIDEST, while_waiting, within, rivals, _SECONDS_FOR_A_BEAM)
    except GridwrightError as error:
        return SimilarLine(rules.spec, players, None, f"The hunt for a similar line failed: {error}.")
    if (line := lines.quickest) is None:
        sentence = f"A brief hunt found no shut-out within {counted(within, 'turn')}. A longer one may."
        return SimilarLine(rules.spec, players, None, sentence)
    sentence = f"A similar line works: a shut-out in {counted(line.turns, 'turn')}, {lines.what_it_needs}."
    return SimilarLine(rules.spec, players, line.actions, sentence)
