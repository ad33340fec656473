"""A game as its actions, with every state that they passed through."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from ..errors import IllegalAction, PluginError
from ..position.question import PASS, Action
from ..position.seating import Seat
from ..position.state import State
from ..position.steps import Step
from .ahead import ahead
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
        """The actions, with `?` for what is still another seat's secret. A game that is over has none."""
        if self.rules.is_over(self.state):
            return self.actions
        seen, unshown, holders = [], self.unshown_from, _holders(self.state)
        for index, move in reversed(list(enumerate(self.moves))):
            holders -= _holders(move.before) - _holders(move.after)  # What they did until then has been shown.
            if index >= unshown and self.rules.secret_to(move.before) != seat:
                seen.append(f"{move.step.verb} ?")
            elif (keeper := move.step.secret_to()) in holders and keeper != seat:
                seen.append(f"{move.action.verb} ?")
            else:
                seen.append(str(move.action))
        return seen[::-1]

    @property
    def unshown_from(self) -> int:
        """How many moves came before those that are being made at once, and are yet to be shown."""
        hidden, length = self.state._clock.hidden, len(self.moves)
        while hidden and length and (earlier := self.moves[length - 1].before._clock.hidden):
            if earlier.start is not hidden.start:
                break
            length -= 1
        return length

    def has_shown_secrets(self, since: int) -> bool:
        """Whether anything that was a secret at this move, or a later one, has been shown."""
        was_hidden = any(move.before._clock.hidden for move in self.moves[since : self.unshown_from])
        kept = frozenset() if self.rules.is_over(self.state) else self.state.secrets
        return was_hidden or not all(move.before.secrets <= kept for move in self.moves[since:])

    def ahead(self, seat: Seat) -> Replay | None:
        """A copy in which a seat can answer before its time, while all decide at once. None if it cannot."""
        with self.rules.naming_faults():
            if (state := ahead(self.rules, self.state, seat)) is None:
                return None
        early = copy(self)
        early.state, early.moves = state, [*self.moves]
        return early

    @property
    def first(self) -> Seat | None:
        """Whoever took, or is taking, the first turn. Nobody did, if all play at once."""
        states = (*(move.before for move in self.moves), self.state)
        return None if self.rules.at_once else next((state.owner for state in states if state.turn), None)

    def is_forced(self, move: Move) -> bool:
        """Whether a move was a `pass` with nothing else to do."""
        return self.rules.question(move.before).verbs() == [PASS]


def _holders(state: State) -> set[Seat]:
    """The seats that hold a secret."""
    return {holder for _, holder in state.secrets if holder is not None}
