"""Rating a placement by the opponent's best reply to it."""

from __future__ import annotations

from heapq import nlargest
from math import inf
from typing import Any

from gridwright import Cells, GrownShapes, Place, Question, Shape, State

from .candidates import candidates
from .evaluation import chance_of_winning
from .lookahead import Lookahead, Rated
from .shortlist import needs_playing_out

_MOVES = 12
_REPLIES = 6
_MOST_LISTED = 60


def weighed_by_replies(lookahead: Lookahead, ranked: list[Rated]) -> list[Rated]:
    """The same actions, led by the one that leaves the most after its best reply."""
    rules, state = lookahead.rules, lookahead.state
    if len(ranked) == 1 or not isinstance(lookahead.question.step, Place) or needs_playing_out(lookahead):
        return ranked
    best, best_lead = ranked[0], -inf
    for move in ranked[:_MOVES]:
        after = rules.apply(state, move.action)
        step = rules.step(after)
        if isinstance(step, Place) and step.seat in after.opponents(lookahead.seat) and step.secret_to() is None:
            lead = _lead_after_reply(lookahead, after, step, best_lead)
        elif move is ranked[0]:
            return ranked
        else:
            lead = lookahead.evaluator.leads(after)[lookahead.seat]
        if lead > best_lead:
            best, best_lead = move, lead
    return [Rated(chance_of_winning(best_lead), best.action), *(move for move in ranked if move is not best)]


def _lead_after_reply(lookahead: Lookahead, state: State, step: Place, to_beat: float) -> float:
    rules, worst = lookahead.rules, inf
    question = rules.question(state)
    for reply in _replies(lookahead, state, question, step) or [None]:
        worst = min(worst, lookahead.evaluator.leads(rules.preview(state, question.answer(reply)))[lookahead.seat])
        if worst <= to_beat:
            break
    return worst


def _replies(lookahead: Lookahead, state: State, question: Question, step: Place) -> list[Any]:
    rules, rng = lookahead.rules, lookahead.rng
    if isinstance(question.choices, GrownShapes):
        return candidates(rules, state, question, step.seat, _REPLIES, rng, 2)
    listed = list(question.choices)
    if len(listed) <= 2 * _REPLIES:
        return listed
    ours = [cells_of(shape) for shape in rules.room(state, lookahead.seat).shapes()][:_MOST_LISTED]
    sample = rng.sample(listed, min(len(listed), 2 * _MOST_LISTED))
    blocking = nlargest(_REPLIES, sample, key=lambda shape: sum(1 for cells in ours if cells & shape.cells))
    return blocking + nlargest(_REPLIES, sample, key=lambda shape: shape.cells.bit_count())


def cells_of(shape: Cells | Shape) -> Cells:
    return shape if isinstance(shape, int) else shape.cells
