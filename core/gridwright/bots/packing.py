"""Placing where no opponent can take the cells. All the room is then the seat's own, and its shape is what matters."""

from __future__ import annotations

from gridwright import Action, Place

from .declining import may_decline, with_declining_weighed
from .evaluation import chance_of_winning
from .lookahead import BREADTH, Lookahead, Rated
from .own_room import Fit, cells_in_pockets, cells_of, has_own_room, reach_of, tightest
from .shortlist import without_blunders

# Each cost is in cells.
_COST_OF_AN_EDGE = 0.15
"""For each edge by which the outline of the free cells grows."""
_COST_OF_A_HOLE = 0.5
"""For each free cell in a pocket."""
_COST_OF_A_LOST_CELL = 0.9
"""For each empty cell that the seat can no longer reach."""
_COST_OF_THE_FAR_END = 0.6
"""For a shape in the last row, and less for one nearer the first, so that the board fills from one end."""


def can_pack(lookahead: Lookahead) -> bool:
    """Whether the seat has something to place in room of its own."""
    question = lookahead.question
    return isinstance(question.step, Place) and has_own_room(lookahead) and not question.must_pass()


def best_packing(lookahead: Lookahead) -> Action:
    return next(without_blunders(lookahead, _ranked(lookahead))).action


def _ranked(lookahead: Lookahead) -> list[Rated]:
    """Some actions, the best first: those that score most, fit tightest and waste the fewest cells."""
    rules, state, seat, question = lookahead.rules, lookahead.state, lookahead.seat, lookahead.question
    room, side = rules.room(state, seat), next(side for side in state.sides if seat in side)
    score_now, reach_now = sum(rules.score(state, member) for member in side), reach_of(room)
    length = state.grid.board(0).cells.bit_length()
    start = state.grid.board(seat).cells.bit_length() - length

    def gain(fit: Fit) -> float:
        after = lookahead.placed(state, question.answer(fit.shape))
        reach = reach_of(rules.room(after, seat))
        lost = (reach_now & ~reach & ~cells_of(fit.shape)).bit_count()
        holes = cells_in_pockets(state.grid, reach)
        waste = _COST_OF_AN_EDGE * fit.new_edges + _COST_OF_A_HOLE * holes + _COST_OF_A_LOST_CELL * lost
        waste += _COST_OF_THE_FAR_END * (cells_of(fit.shape).bit_length() - start) / length
        return sum(rules.score(after, member) for member in side) - score_now - lookahead.evaluator.cell_value * waste

    fits = tightest(state.grid, room, question.choices, lookahead.rng)
    ranked = [Rated(chance_of_winning(gain(fit)), question.answer(fit.shape)) for fit in fits]
    ranked.sort(key=lambda rated: (-rated.chance, lookahead.rng.random()))
    if may_decline(lookahead):
        return with_declining_weighed(lookahead, ranked)
    # After a race for room, an extra action is judged as it was during the race.
    if question.extras and (best := lookahead.ranked(BREADTH)[0]).action.verb != question.step.verb:
        return [best, *ranked]
    return ranked
