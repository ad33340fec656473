"""A hunt or a solve of each rule set in a report, with its lines of play ready to draw."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Literal, TypeAlias

from ...bots import DEFAULT_BOT
from ...engine import GridwrightError, counted
from ...lab.applicability import inapplicable
from ...lab.hunt import run as hunts
from ...lab.simulation.simulator import Progress, Simulator
from ...lab.solving import run as solving
from ...lab.statistics import Figure
from ..answers import questions
from ..bench.bench import Bench
from ..bench.uncoded import is_uncoded
from .lines import LineOfPlay, line_of_play

Kind: TypeAlias = Literal["hunt", "solve"]


@dataclass(frozen=True)
class SearchResult:
    summary: list[str]
    """The first sentence is the headline."""
    certainty: Literal["exact", "estimate"] | None = None
    lines: list[LineOfPlay] = field(default_factory=list)
    in_play: dict[str, Figure] = field(default_factory=dict)
    """Of a hunt, how often a shut-out comes in bots' games."""


@dataclass(frozen=True)
class ReportedSearch:
    kind: Kind
    seconds: float
    results: list[SearchResult]
    """One for each rule set."""


def searches(
    bench: Bench,
    simulator: Simulator,
    progress: Progress,
    rules: Sequence[str],
    players: int,
    wanted: Collection[str],
    seconds: float | None = None,
) -> list[ReportedSearch]:
    """Each of the `wanted` kinds, of every rule set. Where one cannot be had, its result says why."""
    usual: dict[Kind, float] = {"hunt": hunts.SECONDS, "solve": solving.SECONDS}
    times = {kind: seconds or usual[kind] for kind in usual if kind in wanted}
    distinct = list(dict.fromkeys(rules))
    found, spent, planned = {}, 0.0, len(distinct) * sum(times.values())
    for (kind, time), reference in product(times.items(), distinct):
        part = _part_of(progress, spent / planned, time / planned)
        found[kind, reference] = _result(bench, simulator, part, kind, reference, players, time)
        spent += time
    return [ReportedSearch(kind, time, [found[kind, it] for it in rules]) for kind, time in times.items()]


def _part_of(progress: Progress, start: float, share: float) -> Progress:
    return lambda done, planned: progress(start + share * done / planned, 1)


def _result(
    bench: Bench, simulator: Simulator, progress: Progress, kind: Kind, rules: str, players: int, seconds: float
) -> SearchResult:
    if is_uncoded(snapshot := bench.snapshot(rules)):
        what = f"{snapshot.title} exists only on paper" if snapshot.paper else "Some of these rules exist only in words"
        return SearchResult([f"No {kind} is possible.", f"{what}, so bots have no code to play by."])
    try:
        return (_hunt if kind == "hunt" else _solve)(bench, simulator, progress, rules, players, seconds)
    except GridwrightError as error:
        return SearchResult([f"The {kind} could not be done.", f"The reason: {error}."])


def _hunt(
    bench: Bench, simulator: Simulator, progress: Progress, rules: str, players: int, seconds: float
) -> SearchResult:
    loaded = bench.rules(rules)
    if players in loaded.player_counts and (reason := inapplicable(loaded, players).get("shut_out")):
        return SearchResult(["There is nothing to hunt for.", f"This game has no shut-outs: {reason}."])
    found, lines = questions.hunt(bench, simulator, progress, rules, players, seconds), {}
    if found.turns and found.actions:
        lines[f"The shut-out in {counted(found.turns, 'turn')}"] = found.actions
    if found.needs_poor_choices and found.defended_turns and found.defended_actions:
        lines[f"Against {DEFAULT_BOT}, in {counted(found.defended_turns, 'turn')}"] = found.defended_actions
    drawn = [line_of_play(title, loaded, players, actions) for title, actions in lines.items()]
    return SearchResult(found.summary, lines=drawn, in_play=found.in_play)


def _solve(
    bench: Bench, simulator: Simulator, progress: Progress, rules: str, players: int, seconds: float
) -> SearchResult:
    found = questions.solve(bench, rules, players=players, seconds=seconds).run(simulator.workers, progress)
    lines = [line_of_play("One game of best play", bench.rules(rules), players, found.line)] if found.line else []
    return SearchResult(found.summary, "exact" if found.exact else "estimate" if found.figures else None, lines)
