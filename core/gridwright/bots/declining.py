"""Whether a seat with room of its own should place, or do something else: save, sell, draw again or stop.

Each action is worth the points that the seat has when its turn ends. Room that is kept for later counts for nothing,
since nobody else can take it, and the game may end before it is used.
"""

from __future__ import annotations

from random import Random
from statistics import fmean
from typing import NamedTuple

from gridwright import Action, Decision, Place, Question, State

from .candidates import candidates
from .evaluation import ROOM_AGAINST_POINTS
from .lookahead import MOST_OUTCOMES, WORTH_THE_BOTHER, Lookahead, Rated, outcomes_of
from .outcomes import Wait, played_alone
from .own_room import cells_in_pockets, grows_shapes, has_own_room, reach_of, tightest

_MOST_STEPS = 12
_WORTH_OF_PLACING = 0.25
"""So that a placement that scores nothing yet beats doing nothing."""


class _Worth(NamedTuple):
    points: float
    places: bool


def may_decline(lookahead: Lookahead) -> bool:
    """Whether the seat has room of its own, and a decision that might lead to no placement or to another one.

    Not so where seats grow shapes on one board. Those race for room to the end, which `Lookahead` is made for.
    """
    rules, state, seat, question = lookahead.rules, lookahead.state, lookahead.seat, lookahead.question
    if not (rules.has_placing and (question.extras if isinstance(question.step, Place) else state.owner == seat)):
        return False
    is_shared = state.grid.boards == 1 and len(state.sides) > 1
    return not (is_shared and grows_shapes(lookahead)) and has_own_room(lookahead)


def with_declining_weighed(lookahead: Lookahead, ranked: list[Rated]) -> list[Rated]:
    """The ranked answers to a step, or instead an extra action that is worth more than they are.

    Where only some answers lead to a placement, either those or the others are dropped.
    """
    question = lookahead.question
    is_placement = isinstance(question.step, Place)
    if not question.extras and len(ranked) == 1:
        return ranked
    turn = _RestOfTurn(lookahead)
    if is_placement:
        best = turn.worth(turn.best_placement(lookahead.state, question))
    else:
        worths = {rated: turn.worth(rated.action) for rated in ranked[:MOST_OUTCOMES]}
        best = max(worths.values())
        if any(worth.places != best.places for worth in worths.values()):
            ranked = [rated for rated, worth in worths.items() if worth.places == best.places]
            ranked = ranked if best.places else [max(ranked, key=worths.__getitem__)]
    extras = {action: turn.worth(action).points for action in question.extra_actions()}
    to_beat = best.points + (0 if question.must_pass() else WORTH_THE_BOTHER)
    best_extra = max(extras, key=extras.__getitem__, default=None)
    return [Rated(ranked[0].chance, best_extra)] if best_extra and extras[best_extra] > to_beat else ranked


class _RestOfTurn:
    """Follows an action until the seat's turn ends, and never into another's. Every action meets the same luck."""

    def __init__(self, lookahead: Lookahead) -> None:
        self.lookahead, self.rules, self.seat = lookahead, lookahead.rules, lookahead.seat
        self.start, self.seed = lookahead.state, lookahead.rng.random()

    def worth(self, action: Action) -> _Worth:
        return self._after(self.start, action, Random(self.seed), MOST_OUTCOMES, _MOST_STEPS)

    def best_placement(self, state: State, question: Question) -> Action:
        """Of the tightest fits, the one that scores most; or a pass."""
        if question.must_pass():
            return question.answer(None)
        fits = tightest(state.grid, self.rules.room(state, self.seat), question.choices, Random(self.seed))
        actions = [question.answer(fit.shape) for fit in fits]
        return max(actions, key=lambda action: self._lead(self.lookahead.placed(state, action)))

    def _after(self, state: State, action: Action, rng: Random, lines: int, steps: int) -> _Worth:
        """The turn may branch into about this many `lines`."""
        rules = self.rules
        step = rules.question(state).step
        if not state.turn or (isinstance(step, Decision) and step.secret_to() is not None):
            return self._at_end(rules.preview(state, action))  # What follows may need the others' secrets.
        settled = rules.settled(state, action)
        if not steps or settled == settled.end_turn():
            return self._at_end(settled)
        after = played_alone(rules, state, action)
        if rules.is_over(after) or after.turn != state.turn:
            return self._at_end(settled)
        question, mover = rules.question(after), rules.to_move(after)
        if not {mover, rules.secret_to(after)} <= {None, self.seat} or isinstance(question.step, Wait):
            return self._at_end(after)
        if mover is None:
            actions = [question.answer(outcome) for outcome in outcomes_of(question, rng, lines)]
        elif isinstance(question.step, Place):
            actions = [self.best_placement(after, question)]
        else:
            choices = candidates(rules, after, question, mover, lines, rng)[:lines] or [None]
            actions = [question.answer(choice) for choice in choices]
        worths = [self._after(after, action, rng, max(lines // len(actions), 1), steps - 1) for action in actions]
        if mover is not None:
            return max(worths)
        return _Worth(fmean(worth.points for worth in worths), any(worth.places for worth in worths))

    def _at_end(self, state: State) -> _Worth:
        if len(state.placed_by(self.seat)) > len(self.start.placed_by(self.seat)):
            return _Worth(self._lead(state) + _WORTH_OF_PLACING, True)
        return _Worth(self._lead(state) - self._room_given_up(state), False)

    def _lead(self, state: State) -> int:
        totals = {side: sum(self.rules.score(state, seat) for seat in side) for side in state.sides}
        return totals.pop(next(side for side in totals if self.seat in side)) - max(totals.values(), default=0)

    def _room_given_up(self, state: State) -> float:
        """In points, as when the seat stops for good."""
        room = self.rules.room(self.start, self.seat)
        kept = 0 if self.seat in state.retired else reach_of(self.rules.room(state, self.seat))
        lost = reach_of(room) & ~kept if room.is_open else 0
        usable = lost.bit_count() - cells_in_pockets(state.grid, lost)
        return usable * self.lookahead.evaluator.cell_value * ROOM_AGAINST_POINTS
