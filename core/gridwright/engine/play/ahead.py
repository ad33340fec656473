"""Answering before one's time, while all decide at once."""

from collections.abc import Sequence
from itertools import takewhile

from ..position.at_once import ShowAnswers, as_seen_by
from ..position.seating import Seat
from ..position.state import State
from ..position.steps import BETWEEN, Decision, Effect, Step
from .flow import Flow
from .turns import steps_of_turn


def ahead(flow: Flow, state: State, seat: Seat) -> State | None:
    """A seat's part that is still to come, to play now; None if it has none.

    The others' answers are not in it, and it stops when that part is done. Its actions stay legal in the true game.
    """
    clock, hidden = state._clock, state._clock.hidden
    if hidden is None or hidden.seat == seat:
        return None
    layout = hidden.seen[seat]
    steps: Sequence[Step | Effect] | None = None
    if not flow.at_once or clock.owner is None:
        to_come = takewhile(lambda step: not isinstance(step, ShowAnswers), state._pending)
        steps = [step for step in to_come if isinstance(step, Decision) and step.seat == seat]
    elif seat in clock.waiting:
        earlier = [other for other in clock.waiting[: clock.waiting.index(seat)] if _has_turn(flow, state, other)]
        clock = clock._replace(turn=clock.turn + len(earlier) + 1, owner=seat)
        steps = steps_of_turn(flow, State(layout, clock._replace(hidden=None), BETWEEN), seat)
    hidden = hidden._replace(seat=seat, since=layout, is_early=True)
    return flow._advance(State(layout, clock._replace(hidden=hidden), BETWEEN, tuple(steps))) if steps else None


def _has_turn(flow: Flow, state: State, seat: Seat) -> bool:
    seen = as_seen_by(state, seat)
    return bool(steps_of_turn(flow, State(seen._layout, seen._clock._replace(owner=seat), BETWEEN), seat))
