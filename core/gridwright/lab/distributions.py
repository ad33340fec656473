"""The distributions of many games: margins, lengths, the lead over time and where winners play, with examples."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import NamedTuple

from ..engine import BoardShape, Metric, Replay, grid_of, on_first_board
from .applicability import inapplicable
from .metrics import Measures, scores_by_round, win_shares
from .statistics import Figure, Tally, figure

STAGES = 10
"""Games differ in length, so the lead is taken at each tenth of a game."""

_LEAD = Metric("lead", "The winner's lead", "It is below zero while they trail.", margin=1, unit="points")


class Trace(NamedTuple):
    """How one game went for the only side that won it."""

    leads: Sequence[float]
    """Empty unless the game is won on points."""
    width: int
    height: int
    cells: str
    """In hexadecimal, since JSON's numbers are too short."""
    shape: BoardShape = "square"


def trace_of(replay: Replay) -> Trace | None:
    """The winning side's lead at each stage, and its cells at the end. None unless one side won by playing."""
    rules, end = replay.rules, replay.state
    shares, absent = win_shares(rules, end), inapplicable(rules, len(end.seats))
    if 1 not in shares or not any(move.before.round for move in replay.moves) or {"wins", "players_win"} <= {*absent}:
        return None
    winner = shares.index(1)
    leads = [] if "margin" in absent else _staged_leads(scores_by_round(replay), winner)
    cells = reduce(or_, on_first_board(end.grid, sum(end.pieces[seat] for seat in end.sides[winner])))
    return Trace(leads, end.grid.width, end.grid.height, f"{cells:x}", end.grid.shape)


def _staged_leads(rounds: Sequence[list[int]], winner: int) -> list[float]:
    leads = [0, *(scores[winner] - max(scores[:winner] + scores[winner + 1 :]) for scores in rounds)]
    staged: list[float] = []
    for stage in range(1, STAGES + 1):
        whole, part = divmod(stage * len(rounds), STAGES)
        staged.append(leads[whole] + (part and round((leads[whole + 1] - leads[whole]) * part / STAGES, 3)))
    return staged


@dataclass
class DistributionCounts:
    """The running counts behind `Distributions`, in bounded space. Each game is identified by a number."""

    results: dict[tuple[float | None, float | None], tuple[int, int]] = field(default_factory=dict)
    """For each margin and length: how many games had them, and the first that did."""
    shut_out: tuple[float, int] | None = None
    """The length and number of the shortest game with a shut-out."""
    leads: list[Tally] = field(default_factory=lambda: [Tally() for _ in range(STAGES)])
    board: tuple[int, int, BoardShape] | None = None
    traced: int = 0
    """How many games are behind `digits`."""
    digits: list[int] = field(default_factory=list)
    """How often winners held each cell, in binary: `digits[n]` is the cells whose count has bit n set."""
    first_mover_win: int | None = None
    """The first game that the first mover won outright."""

    def add(self, game: int, measures: Measures, trace: Trace | None) -> None:
        if (result := (measures.get("margin"), measures.get("turns"))) != (None, None):
            count, first = self.results.get(result, (0, game))
            self.results[result] = (count + 1, first)
        if self.first_mover_win is None and measures.get("first_mover") == 1:
            self.first_mover_win = game
        # Where the first bot's own shut-outs are measured, it is the quickest of those that is kept.
        if measures.get("shuts_out", measures.get("shut_out")):
            found = (measures.get("turns_to_shut_out", measures["turns"]), game)
            self.shut_out = min(self.shut_out or found, found)
        if trace and self.board in (None, board := (trace.width, trace.height, trace.shape)):
            self.board, self.traced = board, self.traced + 1
            for tally, lead in zip(self.leads, trace.leads, strict=False):
                tally.add(lead)
            carry = int(trace.cells, 16)
            for place, digit in enumerate(self.digits):
                self.digits[place], carry = digit ^ carry, digit & carry
                if not carry:
                    return
            self.digits.append(carry)


@dataclass(frozen=True)
class Distributions:
    margins: list[tuple[float, int]]
    """Each margin, and how many games had it."""
    lengths: list[tuple[float, int]]
    """Each number of turns, and how many games had it."""
    lead: list[Figure]
    """The winner's lead at each stage."""
    heat: list[list[float]]
    """Row by row, the share of games in which the winner held each cell at the end."""
    examples: dict[str, int]
    """The number of a game of each kind: typical, most lopsided, shortest and shut-out."""
    shape: BoardShape = "square"


def distributions_of(counts: DistributionCounts) -> Distributions:
    margins, lengths = Counter[float](), Counter[float]()
    for (margin, turns), (count, _) in counts.results.items():
        if margin is not None:
            margins[margin] += count
        if turns is not None:
            lengths[turns] += count
    lead = [figure(_LEAD, tally) for tally in counts.leads if tally.n]
    examples = _examples(counts, margins, lengths) if lengths else {}
    shape = counts.board[2] if counts.board else "square"
    return Distributions(sorted(margins.items()), sorted(lengths.items()), lead, _heat(counts), examples, shape)


def _heat(counts: DistributionCounts) -> list[list[float]]:
    grid, games = grid_of(*counts.board or (0, 0, "square")), counts.traced

    def share(cell: int) -> float:
        return round(sum(1 << place for place, digit in enumerate(counts.digits) if digit & cell) / games, 3)

    return [[share(grid.at(x, y)) for x in range(grid.width)] for y in range(grid.height)]


def _examples(counts: DistributionCounts, margins: Counter[float], lengths: Counter[float]) -> dict[str, int]:
    games = [(margin or 0, turns, it) for (margin, turns), (_, it) in counts.results.items() if turns is not None]
    usual_margin, usual_length = _median(margins) if margins else 0, _median(lengths)
    examples = {"typical": min(games, key=lambda it: abs(it[0] - usual_margin) + abs(it[1] - usual_length))[2]}
    if margins:
        examples["most lopsided"] = max(games, key=lambda it: it[0])[2]
    examples["shortest"] = min(games, key=lambda it: it[1])[2]
    return examples | {"shut-out": counts.shut_out[1]} if counts.shut_out else examples


def _median(games: Counter[float]) -> float:
    left = games.total() / 2
    return next(value for value in sorted(games) if (left := left - games[value]) <= 0)
