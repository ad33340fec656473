"""What happens between one action and the next: effects, turns, rounds, skipping and the end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import takewhile

from ..board.grid import Cells
from ..errors import IllegalAction, PluginError
from ..loading.wiring import Wiring
from ..position.at_once import Hidden, ShowAnswers, as_seen_by, with_hidden
from ..position.constraints import Grown
from ..position.question import Action, Question
from ..position.room import Room
from ..position.seating import Seat
from ..position.state import Clock, Position, State, new_tuple
from ..position.steps import BETWEEN, Chance, Decision, Effect, Extra, ExtraTurn, First, PickFirst, Place, Round, Step
from .merging import any_end, merged_extras, merged_order, merged_steps

_MOST_STEPS_WITHOUT_AN_ACTION = 10_000
_NEEDS_AN_ACTION = (Chance, Decision)
_ENDLESS_LOOP_MESSAGE = "the game goes round and round without asking anyone for an action"
_SAME_CELL_MESSAGE = (
    "two seats that decided at once took the same cell; give each a board of its own, "
    "or store their choices and settle them in a later step"
)


class Flow:
    """Moves a game on, under one rule set's hooks."""

    _hooks: Wiring
    has_placing: bool
    """Whether any plugin has placement rules. Without them there are no rooms."""
    at_once: bool
    """Whether all seats take their turns of a round at the same time."""

    def question(self, state: State) -> Question:
        """The step at hand, with its legal answers. Raises `IllegalAction` if the game is over."""
        question = state._question
        if question is None or question._rules is not self:
            if state._step is None:
                raise IllegalAction("the game is over")
            if (question := self._ask(state, state._step)) is None:
                raise IllegalAction("this step is another seat's secret")
        return question

    def preview(self, state: State, action: Action | str) -> State:
        """The position that an action leaves, before any other step. It is to look at, not to play on from."""
        action = self._checked(state, action)
        return action._question._play(state, action)

    def apply(self, state: State, action: Action | str) -> State:
        """The state after an action. Raises `IllegalAction` with the rule that it breaks."""
        return self._advance(self._played(state, action))

    def _played(self, before: State, action: Action | str) -> State:
        """The position that an action leaves, with the steps that follow it still to come."""
        action = self._checked(before, action)
        question = action._question
        state = question._play(before, action)
        if state._clock.hidden and sum(state.pieces).bit_count() < sum(map(int.bit_count, state.pieces)):
            raise PluginError(_SAME_CELL_MESSAGE)
        if self._hooks.after_action.implementations:
            seat = question.step.seat if isinstance(question.step, Decision) else None
            if steps := self._hooks.after_action.results(state, seat, action, before):
                state = state.then(*steps)
        return state

    def settled(self, state: State, action: Action | str) -> State:
        """Like `preview`, but after the effects that follow at once, such as a cost that `after_action` charges."""
        state = self._played(state, action)
        for _ in range(_MOST_STEPS_WITHOUT_AN_ACTION):
            effect, *rest = state._pending or [None]
            if not isinstance(effect, Effect) or isinstance(effect, ShowAnswers):
                return state
            state = State(state._layout, state._clock, BETWEEN, tuple(rest), state._rooms)  # type: ignore[arg-type]
            state = state if type(effect) is ExtraTurn else effect.play(state)
        raise PluginError(_ENDLESS_LOOP_MESSAGE)

    def ahead(self, state: State, seat: Seat) -> State | None:
        """While all decide at once: a seat's part that is still to come, to play before its time; None if it has none.

        The others' answers are not in it, and it stops when that part is done. Its actions stay legal in the true game.
        """
        clock, hidden = state._clock, state._clock.hidden
        if hidden is None or hidden.seat == seat:
            return None
        layout = hidden.seen[seat]
        steps: Sequence[Step | Effect] | None = None
        if not self.at_once or clock.owner is None:
            to_come = takewhile(lambda step: not isinstance(step, ShowAnswers), state._pending)
            steps = [step for step in to_come if isinstance(step, Decision) and step.seat == seat]
        elif seat in clock.waiting:
            earlier = [other for other in clock.waiting[: clock.waiting.index(seat)] if self._has_turn(state, other)]
            clock = clock._replace(turn=clock.turn + len(earlier) + 1, owner=seat)
            steps = self._turn(State(layout, clock._replace(hidden=None), BETWEEN), seat)
        hidden = hidden._replace(seat=seat, since=layout, is_early=True)
        return self._advance(State(layout, clock._replace(hidden=hidden), BETWEEN, tuple(steps))) if steps else None

    def _has_turn(self, state: State, seat: Seat) -> bool:
        seen = as_seen_by(state, seat)
        return bool(self._turn(State(seen._layout, seen._clock._replace(owner=seat), BETWEEN), seat))

    def _checked(self, state: State, action: Action | str) -> Action:
        """Raises `IllegalAction` unless the action is legal. One made by this state's question is known to be."""
        if type(action) is Action and action._question is state._question and action._question._rules is self:
            return action
        return self.question(state).read(str(action))

    def room(self, state: State, seat: Seat) -> Room:
        """Where a seat could place on the board as it stands."""
        rules = self._hooks.placement_rules.implementations
        room = state._rooms.get(seat)
        is_stale = room and room._clock and room._clock is not state._clock and room._round != state._clock[:2]
        if room is None or room._rules is not rules or is_stale:
            room = Room(position := Position(state, BETWEEN), seat, rules)
            if not room.is_open:
                room = room._after_yielding(position, seat)
            state._rooms[seat] = room
        return room

    def is_blocked(self, state: State, seat: Seat) -> bool:
        """Whether a seat could place nothing on the board as it stands or, in a game with no placing, not move."""
        if seat in state._layout.retired:
            return True
        return not (self.room(state, seat).is_open if self.has_placing else self._can_move(state, seat))

    def placing(self, state: State, seat: Seat) -> Callable[[Cells], State]:
        """For a `Veto`: a function that gives the position if a seat covered some cells. It is only to look at."""
        steps = merged_steps(self._hooks.turn_steps, state, seat)
        step = next((step for step in steps if isinstance(step, Place) and type(step).play is not Step.play), None)
        # Only a grown shape is known by its cells alone.
        if step is None or not any(
            type(rule) is Grown
            for giver in self._hooks.placement_rules.implementations
            if not giver.is_variants
            for rule in giver.call(state, seat)
        ):
            return lambda cells: state.give(cells, seat)
        return lambda cells: step.play(state.give(cells, seat), cells)

    def _can_move(self, state: State, seat: Seat) -> bool:
        """Whether a turn of this seat's would have a first step, and something other than a pass to answer it."""
        state = State(state._layout, state._clock._replace(owner=seat), BETWEEN)
        for step in merged_steps(self._hooks.turn_steps, state, seat):
            if not isinstance(step, Decision):
                return True
            if question := self._ask(State(state._layout, state._clock, step), step):
                return bool(question.extras) or not question.must_pass()
        return False

    def _ask(self, state: State, step: Step) -> Question | None:
        """Work out a state's question; None if its step has nothing to ask."""
        seen = as_seen_by(state, step.seat) if state._clock.hidden and isinstance(step, Decision) else state
        choices = self.room(seen, step.seat).shapes(step) if isinstance(step, Place) else step.choices(seen)
        if choices is None:
            return None
        extras: Sequence[Extra] = ()
        if isinstance(step, Decision):
            extras = merged_extras(self._hooks.extra_actions, seen, step)
            if step.only_with_extra and step.only_with_extra not in [extra.verb for extra in extras]:
                return None
        question = state._question = Question(self, step, choices, extras)
        return question

    def _advance(self, state: State) -> State:
        """Run on until a step needs an action, or the game is over."""
        steps_left = _MOST_STEPS_WITHOUT_AN_ACTION
        while steps_left := steps_left - 1:
            if not (pending := state._pending):
                clock = state._clock
                if clock.hidden and clock.hidden.is_early:
                    return State(state._layout, clock, BETWEEN)
                if clock.first is None and not self.at_once:
                    state = self._choose_first(state)
                    continue
                state, pending = self._next_steps(state)
                if not pending:
                    return state
            step = pending[0]
            if isinstance(step, _NEEDS_AN_ACTION):
                state = State(state._layout, state._clock, step, pending[1:], state._rooms)
                if state._clock.hidden and isinstance(step, Decision):
                    state = with_hidden(state, state._clock.hidden.passed_to(step.seat, state._layout))
                if self._ask(state, step):
                    return state
            elif type(step) is ExtraTurn:
                state = self._with_extra_turn(
                    State(state._layout, state._clock, BETWEEN, (), state._rooms), step, pending
                )
            elif isinstance(step, Effect):
                state = step.play(State(state._layout, state._clock, BETWEEN, pending[1:], state._rooms))
                if not isinstance(state, State):
                    raise PluginError(f"{step!r} gave no state: its `play` must return one")
            else:
                raise PluginError(f"{step!r} was given as a step, but is no Decision, Chance or Effect")
        raise PluginError(_ENDLESS_LOOP_MESSAGE)

    def _with_extra_turn(self, state: State, extra: ExtraTurn, pending: tuple[Step | Effect, ...]) -> State:
        """Put an extra turn off until the rest of this one is done, and then give it if it could be taken."""
        if rest := [step for step in pending if type(step) is not ExtraTurn]:
            return state.then(*rest, extra)
        clock, seat = state._clock, extra.seat
        begun = State(state._layout, clock._replace(turn=clock.turn + 1, owner=seat), BETWEEN, (), state._rooms)
        if clock.owner is None or self.is_blocked(begun, seat) or any_end(self._hooks.end, begun, seat):
            return state
        return State(state._layout, clock._replace(waiting=(seat, *clock.waiting)), BETWEEN, (), state._rooms)

    def _last_steps(self, state: State, seat: Seat) -> tuple[Step | Effect, ...]:
        """What a seat still does when every seat is blocked. Under the core's ending, few steps count."""
        steps = self._blocked_steps(state, seat)
        if self._hooks.ends_when_all_blocked:
            return tuple(step for step in steps if isinstance(step, Step) and step.keeps_game_open)
        return steps

    def _blocked_steps(self, state: State, seat: Seat) -> tuple[Step | Effect, ...]:
        return () if seat in state._layout.retired else merged_steps(self._hooks.blocked_steps, state, seat)

    def _choose_first(self, state: State) -> State:
        seats = tuple(state.seats)
        tied = merged_order(self._hooks, First, state, seats) or seats[:1]
        return state.then(PickFirst(tied)) if len(tied) > 1 else state._with_first(tied[0])

    def _next_steps(self, last: State) -> tuple[State, tuple[Step | Effect, ...]]:
        """The position as the next round or turn begins, and its steps. At the end, the last state and no steps."""
        layout, rooms, hooks = last._layout, last._rooms, self._hooks
        first, round_, turn, owner, waiting, hidden = last._clock
        for _ in range(_MOST_STEPS_WITHOUT_AN_ACTION):
            if not waiting:
                hidden = None
                if owner is not None or not round_:  # Otherwise the round has begun, and has had its own steps.
                    round_ += 1
                    if hooks.round_steps.implementations or self.at_once:
                        state = State(layout, Clock(first, round_, turn), BETWEEN, (), rooms)
                        if (seat := self._seat_at_the_end(state)) is not None:
                            return _ended(last, seat), ()
                        if round_steps := merged_steps(hooks.round_steps, state):
                            return state, round_steps
                waiting = layout.seating.round_from[first or 0]
                if hooks.seat_order.implementations:
                    waiting = self._order(State(layout, Clock(first, round_, turn, owner), BETWEEN))
            owner, waiting = waiting[0], waiting[1:]
            clock = new_tuple(Clock, (first, round_, turn + 1, owner, waiting, None))
            state = seen = State(layout, clock, BETWEEN, (), rooms)
            if self.at_once and len(layout.pieces) > 1:
                hidden = hidden.passed_to(owner, layout) if hidden else Hidden.beginning(layout, owner)
                state = with_hidden(state, hidden)
                seen = as_seen_by(state, owner)
            if (steps := self._turn(seen, owner)) is None:
                return _ended(last, owner), ()
            if steps:
                return state, steps
        raise PluginError(_ENDLESS_LOOP_MESSAGE)

    def _order(self, state: State) -> tuple[Seat, ...]:
        """The order of turns in the round that is beginning."""
        usual = state._layout.seating.round_from[state.first or 0]
        return merged_order(self._hooks, Round, state, usual) or usual

    def _seat_at_the_end(self, state: State) -> Seat | None:
        """If the game ends as this round would begin, the seat whose turn it ends at."""
        order = self._order(state)
        for seat in order if self.at_once else order[:1]:
            clock = state._clock._replace(turn=state.turn + 1, owner=seat)
            if any_end(self._hooks.end, State(state._layout, clock, BETWEEN, (), state._rooms), seat):
                return seat
        return None

    def _turn(self, state: State, seat: Seat) -> tuple[Step | Effect, ...] | None:
        """The steps of a turn that is beginning. There are none if the seat is skipped, and None if the game ends."""
        hooks = self._hooks
        if hooks.end.implementations and not self.at_once and any_end(hooks.end, state, seat):
            return None
        if not self.is_blocked(state, seat):
            return merged_steps(hooks.turn_steps, state, seat)
        if not all(self.is_blocked(state, other) for other in state.seats):
            return self._blocked_steps(state, seat)
        if hooks.blocked_steps.implementations and any(self._last_steps(state, other) for other in state.seats):
            return self._last_steps(state, seat)
        # The next round's steps may free a seat, so a game that has its own ending goes on to that.
        goes_on = hooks.round_steps.implementations and not hooks.ends_when_all_blocked
        return () if goes_on and len(state.retired) < len(state.seats) else None


def _ended(last: State, seat: Seat) -> State:
    """The last state of a game that ends as this seat's turn would begin."""
    clock = last._clock
    return State(last._layout, Clock(clock.first, clock.round, clock.turn, None, (seat,)), None, (), last._rooms)
