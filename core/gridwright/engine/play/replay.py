"""A game as its actions, with every state that they passed through."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..errors import IllegalAction, PluginError
from ..position.question import PASS, Action
from ..position.seating import Seat
from ..position.state import State
from ..position.steps import Step
from .rules import Rules

MOST_ACTIONS = 10_000
"""A game that goes past this is taken never to end."""


class Move(NamedTuple):
    """An action, the step that it answered, and the states on either side of it."""

    seat: Seat | None
    step: Step
    action: Action
    before: State
    after: State


class Replay:
    """A game so far."""

    def __init__(self, rules: Rules, players: int, actions: Iterable[Action | str] = ()) -> None:
        self.rules = rules
        with rules.naming_faults():
            self.state = rules.start(players)
        self.moves: list[Move] = []
        for action in actions:
            self.play(action)

    def play(self, action: Action | str) -> None:
        """Raises `IllegalAction` if it is, and `PluginError` if a plugin fails."""
        with self.rules.naming_faults():
            before, question = self.state, self.rules.question(self.state)
            action = action if isinstance(action, Action) else question.read(action)
            try:
                self.state = self.rules.apply(before, action)
            except IllegalAction as error:
                # The action was legal, so this comes from a plugin's own misuse of the core.
                raise PluginError(str(error)).with_traceback(error.__traceback__) from None
        self.moves.append(Move(self.rules.to_move(before), question.step, action, before, self.state))

    def rewind(self, length: int) -> None:
        """Go back to the moment when `length` actions had been played."""
        if length < len(self.moves):
            self.state = self.moves[length].before
            del self.moves[length:]

    @property
    def actions(self) -> list[str]:
        return [str(move.action) for move in self.moves]

    def actions_seen_by(self, seat: Seat | None) -> list[str]:
        """The actions, with `?` for what is still another seat's secret."""
        hiding = {holder for _, holder in self.state.secrets} - {seat, None}
        return [f"{it.action.verb} ?" if it.step.secret_to() in hiding else str(it.action) for it in self.moves]

    @property
    def first(self) -> Seat | None:
        """Whoever took, or is taking, the first turn."""
        states = (*(move.before for move in self.moves), self.state)
        return next((state.owner for state in states if state.turn), None)

    def is_forced(self, move: Move) -> bool:
        """Whether a move was a `pass` with nothing else to do."""
        return self.rules.question(move.before).verbs() == [PASS]
