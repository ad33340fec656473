"""How well each seat stands, without looking ahead: its side's points, and the room that it has left."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice
from random import Random
from statistics import correlation
from typing import TypeAlias

from gridwright import Cells, GrownShapes, Rules, State

from .random_games import random_line
from .results import is_sudden, results
from .rings import Spread
from .territory import race

ROOM_AGAINST_POINTS = 0.9
"""A cell within reach is worth a little less than one that is covered, so placing beats waiting."""
_PRIZE_IN_REACH = 0.25
"""The weight of extra points that a seat is nearest to. They are far from sure, since its opponents head there too."""
_SPARE_ROOM = 0.25
"""The weight of a cell that a seat can reach but has no piece for. It still helps against being blocked."""
_CLEAR_LEAD = 8
"""The lead that is taken to win three games in four."""
_WORTH_OF_A_WIN = 1000
_MOST_SHAPES_COUNTED = 300
_TRIAL_GAMES = 40
_TRIAL_STEPS = 6000
_SAMPLE_POINT = 0.85
"""The fraction of a trial game after which its leads are sampled."""
_LEAST_CORRELATION = 0.2
"""If leads and results correlate less than this, either way, a lead is taken to say nothing about who wins."""

_Reach: TypeAlias = tuple[float, Cells, Cells]
"""How many cells a side reaches first, which they are, and those that another reaches at once, which count half."""


class PointsAndRoom:
    """Estimates leads from points and room, ignoring any `winners` rule. Use it on positions that follow `state`."""

    def __init__(self, rules: Rules, state: State) -> None:
        self.rules = rules
        self.seats, self.sides = state.seats, state.sides
        self.has_hook = rules.evaluate(state, 0) is not None
        covered = sum(state.pieces).bit_count() if rules.has_scores else 0
        self._extras = [(seat, aim) for seat in self.seats for aim in rules.aims(state, seat) if aim.scores]
        """The cells that score more or less than others, for each seat."""
        extra = sum([aim.scores * (aim.cells & state.pieces[seat]).bit_count() for seat, aim in self._extras])
        self.cell_value = min(max((sum(rules.scores(state)) - extra) / covered, 0.1), 1) if covered else 1
        playing = {seat for seat in self.seats if self.has_hook or not rules.is_blocked(state, seat)}
        self.is_contested = sum(not playing.isdisjoint(side) for side in self.sides) != 1
        self._starting_total = sum(self._totals(state)) if len(self.sides) == 1 else 0

    def leads(self, state: State) -> list[float]:
        """By how many points each seat's side can expect to lead the best of the others.

        A side with no opponent leads by what it has gained since the first state.
        """
        totals, sides = self._totals(state), self.sides
        if len(totals) == len(sides) == 2:
            return [totals[0] - totals[1], totals[1] - totals[0]]
        sums, leads = [sum([totals[seat] for seat in side]) for side in sides], [0.0] * len(totals)
        for at, side in enumerate(sides):
            for seat in side:
                leads[seat] = sums[at] - max(sums[:at] + sums[at + 1 :], default=self._starting_total)
        return leads

    def _totals(self, state: State) -> list[float]:
        rules = self.rules
        if self.has_hook and not rules.is_over(state):
            return [rules.score(state, seat) + (rules.evaluate(state, seat) or 0) for seat in self.seats]
        if rules.is_over(state) or not rules.has_placing:
            return list(rules.scores(state))
        if rules.has_scores or isinstance(rules.room(state, 0).shapes(), GrownShapes):
            return self._with_room(state)
        return [len([*islice(rules.room(state, seat).shapes(), _MOST_SHAPES_COUNTED)]) for seat in self.seats]

    def _with_room(self, state: State) -> list[float]:
        rules, rooms, fronts, retired = self.rules, [], [], state.retired
        for seat in self.seats:
            rooms.append(room := rules.room(state, seat))
            # A seat that has placed everything keeps its room, or it would never want to place its last piece.
            fronts.append(room.anchors if (room.is_open or not room.supply) and seat not in retired else 0)
        if len(rooms) == 2:
            reached = _reached(fronts[0], rooms[0].free, fronts[1], rooms[1].free, room.spread)
        else:
            reached = ()
            for seat in self.seats:
                front = free = 0
                for other in self.seats:
                    if other != seat:  # Partners race too, or a side would count a cell twice.
                        front, free = front | fronts[other], free | rooms[other].free
                reached += _reached(fronts[seat], rooms[seat].free, front, free, room.spread)[:1]
        totals, spare = [], _SPARE_ROOM if self.is_contested else 0
        for seat, (cells, _, _) in enumerate(reached):
            supply = rooms[seat].supply
            usable = cells if cells <= supply else supply + spare * (cells - supply)
            totals.append(rules.score(state, seat) + usable * self.cell_value * ROOM_AGAINST_POINTS)
        for seat, aim in self._extras:
            cells, first, shared = reached[seat]
            if first & aim.cells:
                count = (first & aim.cells).bit_count() - (shared & aim.cells).bit_count() / 2
                weight = _PRIZE_IN_REACH if aim.scores > 0 else ROOM_AGAINST_POINTS
                totals[seat] += aim.scores * count * min(rooms[seat].supply / cells, 1) * weight
        return totals


class Evaluator(PointsAndRoom):
    """Estimates leads, and reverses or drops them where the `winners` rule does not reward points and room."""

    def __init__(self, rules: Rules, state: State) -> None:
        super().__init__(rules, state)
        self.is_sudden = is_sudden(rules, state)
        self.direction = 1 if rules.goes_by_points else _lead_direction(rules, len(state.seats))
        """1 if a lead in points and room is good, -1 if it is bad, and 0 if it says nothing of who will win."""

    def leads(self, state: State) -> list[float]:
        if not self.is_sudden:
            return PointsAndRoom.leads(self, state)
        if self.rules.is_over(state):
            return [_WORTH_OF_A_WIN * (2 * result - 1) for result in results(self.rules, state)]
        if not self.direction:
            return [0.0] * len(self.seats)
        return [self.direction * lead for lead in PointsAndRoom.leads(self, state)]


@lru_cache(maxsize=32)
def _lead_direction(rules: Rules, players: int) -> int:
    """1 if seats that lead late in random games tend to win, -1 if they tend to lose, and 0 if a lead says nothing."""
    rng, steps, leads, outcomes = Random(0), _TRIAL_STEPS, list[float](), list[float]()
    estimator = None
    for _ in range(_TRIAL_GAMES):
        states = [state for _, state in random_line(rules, rules.start(players), rng, steps, secrets=True)]
        if not states or not rules.is_over(states[-1]):
            break
        late, steps = states[int(_SAMPLE_POINT * (len(states) - 1))], steps - len(states)
        if late.turn:
            estimator = estimator or PointsAndRoom(rules, late)
            leads += estimator.leads(late)
            outcomes += results(rules, states[-1])
    if len(set(outcomes)) < 2:
        return 1  # Random play shows nothing, so the usual aim is the best guess.
    strength = correlation(leads, outcomes) if len(set(leads)) > 1 else 0
    return (strength > _LEAST_CORRELATION) - (strength < -_LEAST_CORRELATION)


@lru_cache(maxsize=16)
def _reached(ours: Cells, our_free: Cells, theirs: Cells, their_free: Cells, spread: Spread) -> tuple[_Reach, ...]:
    """What each side reaches first."""
    ours, theirs = race(ours, our_free, theirs, their_free, spread)
    half = (shared := ours & theirs).bit_count() / 2
    return (ours.bit_count() - half, ours, shared), (theirs.bit_count() - half, theirs, shared)


def chance_of_winning(lead: float) -> float:
    """A lead in points as a chance from 0 to 1.

    The curve is steepest when the game is close, so a bot gambles when it is behind and plays safe when ahead.
    """
    return 0.5 + 0.5 * lead / (abs(lead) + _CLEAR_LEAD)


def lead_for(chance: float) -> float:
    """The inverse of `chance_of_winning`."""
    edge = 2 * chance - 1
    return _CLEAR_LEAD * edge / (1 - abs(edge))
