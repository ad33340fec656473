"""Where an action leads, as far as a bot may follow it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from gridwright import Action, Decision, Place, Rules, Seat, State

from .random_games import trial_games


@lru_cache(maxsize=32)
def placer(rules: Rules, players: int) -> Callable[[State, Action], State]:
    """What gives the position that a placement leaves, to look at.

    Following its effects takes time. So on a shared board that is done only if they change a score in a trial game.
    """

    def settled(state: State, action: Action) -> State:
        is_secret = rules.question(state).step.secret_to() is not None  # What follows may need the others' secrets.
        return (rules.preview if is_secret or not state.turn else rules.settled)(state, action)

    moves = (
        move for game in trial_games(rules, players) for move in game if isinstance(rules.step(move.before), Place)
    )
    has_effects = rules.start(players).grid.boards > 1 or any(
        rules.scores(settled(before, action)) != rules.scores(rules.preview(before, action))
        for before, action, _ in moves
    )
    return settled if has_effects else rules.preview


@dataclass(frozen=True)
class Wait(Decision):
    """Stands for the answers that the other seats are giving. It is a secret step, so no bot plays on from it."""

    verb = "wait"

    def secret_to(self) -> Seat:
        return self.seat


def played_alone(rules: Rules, state: State, action: Action) -> State:
    """Like `Rules.apply`. But while all decide at once, it stops before anything that may need the others' answers."""
    if (seat := rules.secret_to(state)) is None or rules.question(state).step.secret_to() is not None:
        return rules.apply(state, action)
    if rules.at_once and (after := rules.settled(state, action)) != after.end_turn():  # The seat's turn goes on.
        return rules.apply(state, action)
    return rules.apply(state.then(Wait(seat)), action)
