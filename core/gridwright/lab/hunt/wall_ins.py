"""The quickest shut-out that is known for some rules, from any hunt of them so far."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple

from ...bots import DEFAULT_BOT
from ...engine import Rules
from ..simulation.plan import Plan, plan_for
from ..simulation.results import Results
from ..simulation.simulator import Simulator
from .beam import Beam
from .search import QuickestLines, quickest_lines

_WIDEST = 8
_MOST_SECONDS = 12
"""The width is what ends a brief hunt, usually in a second or two, so that a busy computer finds the same lines."""


class WallIn(NamedTuple):
    """The blocker's turns in the quickest line. Each is None if no line was found."""

    helped: int | None
    """With the victim making any choices, however poor."""
    defended: int | None
    """With the default bot choosing for the victim."""


def known_wall_in(results: Results, rules: Rules, players: int) -> WallIn | None:
    """None if these rules have not been hunted."""
    kept = results.wall_in(_plan(rules, players))
    return WallIn(*kept) if kept else None


def record_wall_in(results: Results, rules: Rules, players: int, lines: QuickestLines) -> WallIn:
    """Keep the quicker of what a hunt has found and what was known, and return it."""
    found = WallIn(*(line.turns if line else None for line in (lines.quickest, lines.defended)))
    both = zip(found, known_wall_in(results, rules, players) or found, strict=True)
    quickest = WallIn(*(min(filter(None, turns), default=None) for turns in both))
    results.keep_wall_in(_plan(rules, players), *quickest)
    return quickest


def brief_wall_in(simulator: Simulator, rules: Rules, players: int, while_waiting: Callable[[], None]) -> WallIn | None:
    """What is known, after a brief hunt if nothing is. None if that ran out of time with nothing to show."""
    if known := known_wall_in(simulator.results, rules, players):
        return known
    plan = _plan(rules, players)
    # A search with no time does nothing but wait for a worker to start, which must not count against the hunt.
    list(simulator.workers.map(plan, [Beam(players, 0, 1, None, 1, 1, 0, "")], while_waiting))
    deadline = time.monotonic() + _MOST_SECONDS
    lines = quickest_lines(simulator.workers, plan, _MOST_SECONDS, lambda *_: while_waiting(), _WIDEST)
    if not lines.defended and time.monotonic() >= deadline:
        return None
    return record_wall_in(simulator.results, rules, players, lines)


def _plan(rules: Rules, players: int) -> Plan:
    return plan_for(rules, [DEFAULT_BOT], 1, players)
