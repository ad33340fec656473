"""A bot that cares more for walling an opponent in than for its own score."""

from __future__ import annotations

from random import Random

from gridwright import Action, Bot, GrownShapes, Rules, Seat, State

from .blocking import approaching, cells_to_block, covering, is_mostly_unplayed
from .evaluation import Evaluator
from .lookahead import BREADTH, Lookahead, Rated
from .shortlist import best_at_a_glance, without_blunders
from .territory import share_a_board

_WORTH_OF_A_SHUT_OUT = 60
_EFFORT_AGAINST_POINTS = 2


class Blocker(Bot):
    name = "blocker"
    about = "Tries to wall an opponent in, and plays as greedy does once that is too late."

    def choose(self, rules: Rules, seen: State, rng: Random) -> Action:
        lookahead = Lookahead(rules, seen, rng)
        question, seat = lookahead.question, lookahead.seat
        victims = [
            other
            for other in seen.opponents(seat)
            if not rules.is_blocked(seen, other) and is_mostly_unplayed(rules, seen, other)
            if share_a_board(rules, seen, seat, other)
        ]
        if not (victims and seen.turn and rules.has_scores and lookahead.evaluator.direction > 0):
            return best_at_a_glance(lookahead)
        victim = min(victims, key=lambda it: cells_to_block(rules, seen, seat, it))
        lookahead, aimed = Lookahead(rules, seen, rng, BlockingEvaluator(rules, seen, seat, victim)), set[int]()
        if isinstance(question.choices, GrownShapes):
            wanted = rules.room(seen, victim).anchors
            if shape := covering(question.choices, wanted):
                return next(without_blunders(lookahead, [Rated(1, question.answer(shape))])).action
            aimed = approaching(question.choices, wanted, seen.empty, BREADTH, rng)
        return next(
            without_blunders(lookahead, lookahead.ranked(2 * BREADTH, keep=2 * BREADTH, also=sorted(aimed)))
        ).action


class BlockingEvaluator(Evaluator):
    def __init__(self, rules: Rules, state: State, seat: Seat, victim: Seat) -> None:
        super().__init__(rules, state)
        self.seat, self.victim = seat, victim

    def leads(self, state: State) -> list[float]:
        left = cells_to_block(self.rules, state, self.seat, self.victim)
        gain = -_EFFORT_AGAINST_POINTS * left if left else _WORTH_OF_A_SHUT_OUT
        rivals = state.opponents(self.seat)
        return [lead + (-gain if seat in rivals else gain) for seat, lead in enumerate(super().leads(state))]
