"""The chance steps that the computer takes. They follow from the session's seed, so that undo cannot roll afresh."""

from __future__ import annotations

from random import Random

from ...engine import Chance, Move, Replay, Rules, State
from ...journal.records import Session
from ..bench.errors import Invalid


def seed_for(session: Session, replay: Replay) -> int | str | None:
    """What chance or a bot draws from at the step at hand.

    A branch shares its game's seed. It draws its secrets from its own id, or playing it on would show that game's.
    """
    return session.uid if session.branch_of and replay.rules.secret_to(replay.state) is not None else session.seed


def draw(session: Session, replay: Replay) -> None:
    """The nth roll of a game depends on its seed alone.

    Where a seat may roll before the seats ahead of it have, it is the nth of that seat's own.
    """
    rules, moves = replay.rules, replay.moves
    if not isinstance(step := rules.step(replay.state), Chance):
        raise Invalid("action", "it is not chance's move")
    series = step.verb
    if (keeper := rules.secret_to(replay.state)) is not None and (rules.at_once or session.chance == "manual"):
        series, moves = f"{series} of {keeper}", [move for move in moves if rules.secret_to(move.before) == keeper]
    earlier = sum(move.action.verb == step.verb for move in moves)
    with rules.naming_faults():
        replay.play(rules.random_action(replay.state, Random(f"{seed_for(session, replay)} {series} {earlier}")))


def is_drawn(session: Session, rules: Rules, state: State) -> bool:
    """Whether the step at hand is chance that the computer takes. Nobody can type in what is a bot's secret."""
    keeper = rules.secret_to(state)
    is_of_a_bot = keeper is not None and session.players[keeper].bot is not None
    return isinstance(rules.step(state), Chance) and (session.chance == "auto" or is_of_a_bot)


def is_by_hand(session: Session, replay: Replay, move: Move) -> bool:
    """Whether a person chose a move, or typed it in."""
    if move.seat is None:
        return not is_drawn(session, replay.rules, move.before)
    return not (session.players[move.seat].bot or replay.is_forced(move))
