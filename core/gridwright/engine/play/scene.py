"""A moment of a game as plain data, for one viewer. One renderer draws any game from it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from ..board.grid import Cells
from ..position.at_once import with_hidden
from ..position.seating import Seat
from ..position.state import State
from ..position.steps import BETWEEN
from .asking import Ask, ask, look_of
from .picture import Picture, picture
from .replay import Move, Replay
from .rules import Rules


class Event(TypedDict):
    """An action that has been played."""

    action: str
    seat: Seat | None
    owner: Seat | None
    turn: int
    round: int | None
    """0 in set-up. A stored board does not keep it."""
    look: str | None


class Scene(TypedDict):
    step: int
    steps: int
    over: bool
    turn: int
    owner: Seat | None
    scores: list[int]
    has_scores: bool
    winners: list[Seat]
    sides: list[list[Seat]]
    board: Picture
    history: list[Event]
    decision: Ask | None


def scene(replay: Replay, seat: Seat | None = None, step: int | None = None, *, asking: bool = True) -> Scene:
    """The game as `seat` sees it after `step` actions. Only the latest moment has a decision.

    Once it is over, nothing in it is secret.
    """
    rules, steps = replay.rules, len(replay.moves)
    step = steps if step is None else step
    moment = replay.moves[step].before if step < steps else replay.state
    state = with_hidden(moment, None) if step < replay.unshown_from else moment
    state = state if rules.is_over(replay.state) else rules.view(state, seat)
    is_asking = asking and step == steps and state._step not in (None, BETWEEN)
    history = [_event(move, text) for move, text in zip(replay.moves, replay.actions_seen_by(seat), strict=True)]
    return Scene(
        step=step,
        steps=steps,
        over=rules.is_over(state),
        turn=state.turn,
        owner=state.owner,
        scores=rules.scores(state),
        has_scores=rules.has_scores,
        winners=rules.winners(state),
        sides=[list(side) for side in state.sides],
        board=picture(rules, state, _last_changed(rules, replay.moves[:step], state)),
        history=history,
        decision=ask(rules, state, rules.secret_to(moment), seat) if is_asking else None,
    )


def _last_changed(rules: Rules, moves: Sequence[Move], state: State) -> Cells:
    """How the board differs from the start of the latest turn that changed it, or round if all play at once."""
    in_play = [move.before for move in reversed(moves) if move.before.turn]
    starts = {before.round if rules.at_once else before.turn: before for before in in_play}
    for start in starts.values():
        changed = start.barred ^ state.barred
        for before, after in zip(start.pieces, state.pieces, strict=True):
            changed |= before ^ after
        if changed:
            return changed
    return 0


def _event(move: Move, text: str) -> Event:
    at = move.before
    return Event(action=text, seat=move.seat, owner=at.owner, turn=at.turn, round=at.round, look=look_of(move.step))
