"""Wins and losses that are one turn away."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from random import Random

from gridwright import Action, GrownShapes, Rules, Seat, State

from .results import results

_POSITIONS = 600
"""How many are looked at to see whether one turn can win."""
_SHAPES = 12
"""Shapes of several cells are too many to try, so a sample stands for them."""


class Tactics:
    def __init__(self, rules: Rules, state: State, seat: Seat, rng: Random) -> None:
        self.rules, self.state, self.seat, self.rng = rules, state, seat, rng
        self._left = 0
        self._threat: Action | None = None
        """What last punished an action. It is tried first against the next."""

    def winning(self, likely: list[Action]) -> Action | None:
        """An action with which the seat is sure to win in this turn. The likely ones are tried first."""
        self._left = _POSITIONS
        return self._winning(self.state, self.seat, likely)

    def is_safe(self, action: Action) -> bool:
        """Whether an action neither loses at once nor lets the opponent who moves next be sure to win in that turn."""
        rules = self.rules
        if rules.is_over(after := rules.apply(self.state, action)):
            return results(rules, after)[self.seat] > 0
        if (mover := rules.to_move(after)) is None or mover not in after.opponents(self.seat):
            return True
        self._left = _POSITIONS
        threat = self._winning(
            after, mover, [it for it in self.actions(after) if it == self._threat] if self._threat else []
        )
        self._threat = threat or self._threat
        return threat is None

    def actions(self, state: State) -> Iterator[Action]:
        """Those of the step at hand, or a sample. There are none at a secret step, which cannot be played on from."""
        question = self.rules.question(state)
        choices = question.choices
        if self.rules.secret_to(state) is not None:
            return iter(())
        if isinstance(choices, GrownShapes) and max(choices.sizes, default=0) > 1:
            return (question.answer(choices.sample(self.rng)) for _ in range(_SHAPES))
        return islice(question.actions(), _POSITIONS)

    def _winning(self, state: State, seat: Seat, first: list[Action]) -> Action | None:
        rules = self.rules
        for action in _once_each(first, self.actions(state)):
            if (left := self._left) <= 0:
                break
            after, self._left = rules.apply(state, action), left - 1
            if rules.is_over(after):
                if results(rules, after)[seat] == 1:
                    return action
            elif after.turn == state.turn and rules.to_move(after) == seat and self._winning(after, seat, []):
                return action
        return None


def _once_each(first: list[Action], rest: Iterator[Action]) -> Iterator[Action]:
    yield from first
    tried = set(first)
    yield from (action for action in rest if not tried or action not in tried)
