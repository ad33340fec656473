"""What many games look like, beyond their means: spreads, the lead over time, where winners play, and examples."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.grid import grid_of
from ..engine.replay import Replay
from .metrics import METRICS, Measures, scores_by_round
from .statistics import Figure, Tally, figure

STAGES = 10
"""Games differ in length, so the lead is taken at each tenth of a game."""


class Trace(NamedTuple):
    """How one game went for its only winner."""

    leads: Sequence[float]
    width: int
    height: int
    cells: str
    """In hexadecimal, since JSON's numbers are too short."""


def trace_of(replay: Replay) -> Trace | None:
    """None if the win is shared."""
    end, winners, rounds = replay.state, replay.rules.winners(replay.state), scores_by_round(replay)
    if len(winners) != 1 or not rounds:
        return None
    leads = [0, *(scores[winners[0]] - max(scores[it] for it in end.opponents(winners[0])) for scores in rounds)]
    staged = []
    for stage in range(1, STAGES + 1):
        whole, part = divmod(stage * len(rounds), STAGES)
        staged.append(leads[whole] + (part and round((leads[whole + 1] - leads[whole]) * part / STAGES, 3)))
    return Trace(staged, end.grid.width, end.grid.height, f"{end.pieces[winners[0]]:x}")


@dataclass
class Sketch:
    """Gathers a portrait from any number of games, in bounded space. A game is known by a number."""

    results: dict[tuple[float, float | None], tuple[int, int]] = field(default_factory=dict)
    """For each margin and length: how many games had them, and the first that did."""
    shut_out: tuple[float, int] | None = None
    """The length and number of the shortest game with a shut-out."""
    leads: list[Tally] = field(default_factory=lambda: [Tally() for _ in range(STAGES)])
    size: tuple[int, int] | None = None
    digits: list[int] = field(default_factory=list)
    """How often winners held each cell, in binary: `digits[n]` is the cells whose count has bit n set."""

    def add(self, game: int, measures: Measures, trace: Trace | None) -> None:
        if "margin" in measures:
            result = (measures["margin"], measures.get("turns"))
            count, first = self.results.get(result, (0, game))
            self.results[result] = (count + 1, first)
        # Where the first bot's own shut-outs are measured, it is the quickest of those that is kept.
        if measures.get("shuts_out", measures.get("shut_out")):
            found = (measures.get("turns_to_shut_out", measures["turns"]), game)
            self.shut_out = min(self.shut_out or found, found)
        if trace and self.size in (None, (trace.width, trace.height)):
            self.size = (trace.width, trace.height)
            for tally, lead in zip(self.leads, trace.leads, strict=True):
                tally.add(lead)
            carry = int(trace.cells, 16)
            for place, digit in enumerate(self.digits):
                self.digits[place], carry = digit ^ carry, digit & carry
                if not carry:
                    return
            self.digits.append(carry)


@dataclass(frozen=True)
class Portrait:
    margins: list[tuple[float, int]]
    """Each margin, and how many games had it."""
    lengths: list[tuple[float, int]]
    lead: list[Figure]
    """The winner's lead at each stage."""
    heat: list[list[float]]
    """Row by row, the share of games in which the winner held each cell at the end."""
    examples: dict[str, int]


def portrait(sketch: Sketch) -> Portrait:
    margins, lengths = Counter[float](), Counter[float]()
    for (margin, turns), (count, _) in sketch.results.items():
        margins[margin] += count
        if turns is not None:
            lengths[turns] += count
    lead = [figure(METRICS["margin"], tally) for tally in sketch.leads if tally.n]
    examples = _examples(sketch, margins, lengths) if lengths else {}
    return Portrait(sorted(margins.items()), sorted(lengths.items()), lead, _heat(sketch), examples)


def _heat(sketch: Sketch) -> list[list[float]]:
    grid, games = grid_of(*sketch.size or (0, 0)), sketch.leads[0].n

    def share(cell: int) -> float:
        return round(sum(1 << place for place, digit in enumerate(sketch.digits) if digit & cell) / games, 3)

    return [[share(grid.at(x, y)) for x in range(grid.width)] for y in range(grid.height)]


def _examples(sketch: Sketch, margins: Counter[float], lengths: Counter[float]) -> dict[str, int]:
    games = [(margin, turns, game) for (margin, turns), (_, game) in sketch.results.items() if turns is not None]
    usual_margin, usual_length = _median(margins), _median(lengths)
    examples = {
        "typical": min(games, key=lambda it: abs(it[0] - usual_margin) + abs(it[1] - usual_length))[2],
        "most lopsided": max(games, key=lambda it: it[0])[2],
        "shortest": min(games, key=lambda it: it[1])[2],
    }
    return examples | {"shut-out": sketch.shut_out[1]} if sketch.shut_out else examples


def _median(counts: Counter[float]) -> float:
    left = counts.total() / 2
    return next(value for value in sorted(counts) if (left := left - counts[value]) <= 0)
