"""Ever wider searches for the quickest shut-out, until the time is up."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, tee

from ...bots import DEFAULT_BOT
from ..simulation.plan import Plan
from ..simulation.simulator import Progress
from ..simulation.workers import Workers
from .beam import Beam, Line

_MOST_TURNS = 40
_WIDEST = 2048
"""Past this, searches are repeated with other seeds, so that memory stays bounded."""


@dataclass
class QuickestLines:
    quickest: Line | None = None
    defended: Line | None = None
    """The quickest in which the victim chooses as the default bot does."""

    @property
    def what_it_needs(self) -> str:
        """How far the victim must help, in words that follow "a shut-out in 2 turns,"."""
        if self.defended:
            return f"even against {DEFAULT_BOT}, if luck helps"
        return "in a line that needs the victim's poor choices"


def quickest_lines(
    workers: Workers,
    plan: Plan,
    seconds: float,
    progress: Progress,
    widest: int | None = None,
    known: Line | None = None,
) -> QuickestLines:
    """It stops early if nothing is left to try, or after the searches of width `widest`.

    `known` is a line against the default bot, to improve on.
    """
    lines, began = QuickestLines(known, known), time.monotonic()
    exhausted: set[tuple[str | None, int, int]] = set()

    def left() -> float:
        return seconds - (time.monotonic() - began)

    def within(defender: str | None) -> int:
        """The most turns in which a new line would improve on those found."""
        best = lines.defended if defender else lines.quickest
        is_matched = best and lines.quickest and defender and best.turns == lines.quickest.turns
        return 0 if is_matched else best.turns - 1 if best else _MOST_TURNS

    def beams() -> Iterator[Beam]:
        for doubling in count(1):
            width = min(2 ** (doubling // 2 + 1), _WIDEST)
            kinds = [(bot, *seats) for bot in (None, DEFAULT_BOT) for seats in plan.rivals()]
            if width > (widest or _WIDEST) or not any(within(kind[0]) and kind not in exhausted for kind in kinds):
                return
            for defender, blocker, victim in kinds:
                if left() <= 0:
                    return
                if within(defender) and (defender, blocker, victim) not in exhausted:
                    seed = f"{plan.seed} {doubling}"
                    # No one search may take all the time, or the other seats would never be tried.
                    yield Beam(
                        plan.players,
                        blocker,
                        victim,
                        defender,
                        width,
                        within(defender),
                        min(left(), seconds / 3),
                        seed,
                    )

    to_send, sent = tee(beams())
    results = workers.map(plan, to_send, lambda: progress(seconds - max(left(), 0), seconds))
    for (line, is_complete, _), beam in zip(results, sent, strict=True):
        if is_complete:
            # What cannot be done with the victim's help cannot be done without it.
            defenders = [beam.defender, *([DEFAULT_BOT] if beam.within == _MOST_TURNS else [])]
            exhausted.update((defender, beam.blocker, beam.victim) for defender in defenders)
        if line and beam.defender and not (lines.defended and lines.defended.turns <= line.turns):
            lines.defended = line
        found = filter(None, [lines.defended, lines.quickest, line])
        lines.quickest = min(found, key=lambda candidate: candidate.turns, default=None)
    return lines
