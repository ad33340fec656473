"""Whose turn comes next: the first mover, rounds, extra turns, skipping and the end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import PluginError
from ..position.at_once import Hidden, as_seen_by, with_hidden
from ..position.seating import Seat
from ..position.state import Clock, State, new_tuple
from ..position.steps import BETWEEN, Effect, ExtraTurn, First, PickFirst, Round, Step
from .merging import any_end, merged_order, merged_steps

if TYPE_CHECKING:
    from .flow import Flow

MOST_STEPS_WITHOUT_AN_ACTION = 10_000
ENDLESS_LOOP_MESSAGE = "the game goes round and round without asking anyone for an action"


def next_steps(flow: Flow, last: State) -> tuple[State, tuple[Step | Effect, ...]]:
    """The position as the next round or turn begins, and its steps. At the end, the last state and no steps."""
    layout, rooms, hooks = last._layout, last._rooms, flow._hooks
    first, round_, turn, owner, waiting, hidden = last._clock
    for _ in range(MOST_STEPS_WITHOUT_AN_ACTION):
        if not waiting:
            hidden = None
            if owner is not None or not round_:  # Otherwise the round has begun, and has had its own steps.
                round_ += 1
                if hooks.round_steps.implementations or flow.at_once:
                    state = State(layout, Clock(first, round_, turn), BETWEEN, (), rooms)
                    if (seat := _seat_at_the_end(flow, state)) is not None:
                        return _ended(last, seat), ()
                    if round_steps := merged_steps(hooks.round_steps, state):
                        return state, round_steps
            waiting = layout.seating.round_from[first or 0]
            if hooks.seat_order.implementations:
                waiting = _order(flow, State(layout, Clock(first, round_, turn, owner), BETWEEN))
        owner, waiting = waiting[0], waiting[1:]
        clock = new_tuple(Clock, (first, round_, turn + 1, owner, waiting, None))
        state = seen = State(layout, clock, BETWEEN, (), rooms)
        if flow.at_once and len(layout.pieces) > 1:
            hidden = hidden.passed_to(owner, layout) if hidden else Hidden.beginning(layout, owner)
            state = with_hidden(state, hidden)
            seen = as_seen_by(state, owner)
        if (steps := steps_of_turn(flow, seen, owner)) is None:
            return _ended(last, owner), ()
        if steps:
            return state, steps
    raise PluginError(ENDLESS_LOOP_MESSAGE)


def _order(flow: Flow, state: State) -> tuple[Seat, ...]:
    """The order of turns in the round that is beginning."""
    usual = state._layout.seating.round_from[state.first or 0]
    return merged_order(flow._hooks, Round, state, usual) or usual


def _seat_at_the_end(flow: Flow, state: State) -> Seat | None:
    """If the game ends as this round would begin, the seat whose turn it ends at."""
    order = _order(flow, state)
    for seat in order if flow.at_once else order[:1]:
        clock = state._clock._replace(turn=state.turn + 1, owner=seat)
        if any_end(flow._hooks.end, State(state._layout, clock, BETWEEN, (), state._rooms), seat):
            return seat
    return None


def steps_of_turn(flow: Flow, state: State, seat: Seat) -> tuple[Step | Effect, ...] | None:
    """The steps of a turn that is beginning. There are none if the seat is skipped, and None if the game ends."""
    hooks = flow._hooks
    if hooks.end.implementations and _ends_before_turn(flow, state, seat):
        return None
    if not flow.is_blocked(state, seat):
        return merged_steps(hooks.turn_steps, state, seat)
    return _steps_of_blocked_turn(flow, state, seat)


def _steps_of_blocked_turn(flow: Flow, state: State, seat: Seat) -> tuple[Step | Effect, ...] | None:
    hooks = flow._hooks
    if not all(flow.is_blocked(state, other) for other in state.seats):
        return _blocked_steps(flow, state, seat)
    if hooks.blocked_steps.implementations and any(_last_steps(flow, state, other) for other in state.seats):
        return _last_steps(flow, state, seat)
    # The next round's steps may free a seat, so a game that has its own ending goes on to that.
    goes_on = hooks.round_steps.implementations and not hooks.ends_when_all_blocked
    return () if goes_on and len(state.retired) < len(state.seats) else None


def _ends_before_turn(flow: Flow, state: State, seat: Seat) -> bool:
    """A game in which all play at once ends only between rounds."""
    return not flow.at_once and any_end(flow._hooks.end, state, seat)


def with_extra_turn(flow: Flow, state: State, extra: ExtraTurn, pending: tuple[Step | Effect, ...]) -> State:
    """Put an extra turn off until the rest of this one is done, and then give it if it could be taken."""
    if rest := [step for step in pending if type(step) is not ExtraTurn]:
        return state.then(*rest, extra)
    clock, seat = state._clock, extra.seat
    begun = State(state._layout, clock._replace(turn=clock.turn + 1, owner=seat), BETWEEN, (), state._rooms)
    if clock.owner is None or flow.is_blocked(as_seen_by(begun, seat), seat) or _ends_before_turn(flow, begun, seat):
        return state
    return State(state._layout, clock._replace(waiting=(seat, *clock.waiting)), BETWEEN, (), state._rooms)


def _last_steps(flow: Flow, state: State, seat: Seat) -> tuple[Step | Effect, ...]:
    """What a seat still does when every seat is blocked. Under the core's ending, few steps count."""
    steps = _blocked_steps(flow, state, seat)
    if flow._hooks.ends_when_all_blocked:
        return tuple(step for step in steps if isinstance(step, Step) and step.keeps_game_open)
    return steps


def _blocked_steps(flow: Flow, state: State, seat: Seat) -> tuple[Step | Effect, ...]:
    return () if seat in state._layout.retired else merged_steps(flow._hooks.blocked_steps, state, seat)


def choose_first(flow: Flow, state: State) -> State:
    seats = tuple(state.seats)
    tied = merged_order(flow._hooks, First, state, seats) or seats[:1]
    return state.then(PickFirst(tied)) if len(tied) > 1 else state._with_first(tied[0])


def _ended(last: State, seat: Seat) -> State:
    """The last state of a game that ends as this seat's turn would begin."""
    clock = last._clock
    return State(last._layout, Clock(clock.first, clock.round, clock.turn, None, (seat,)), None, (), last._rooms)
