"""What happens between one action and the next: effects, turns, rounds, skipping and the end."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..board.grid import Cells
from ..errors import IllegalAction, PluginError
from ..loading.wiring import Wiring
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


class Flow:
    """Moves a game on, under one rule set's hooks."""

    _hooks: Wiring
    has_placing: bool
    """Whether any plugin has placement rules. Without them there are no rooms."""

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
        action = self._checked(state, action)
        question, before = action._question, state
        state = question._play(state, action)
        if self._hooks.after_action.implementations:
            seat = question.step.seat if isinstance(question.step, Decision) else None
            if steps := self._hooks.after_action.results(state, seat, action, before):
                state = state.then(*steps)
        return self._advance(state)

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
        choices = self.room(state, step.seat).shapes(step) if isinstance(step, Place) else step.choices(state)
        if choices is None:
            return None
        extras: Sequence[Extra] = ()
        if isinstance(step, Decision):
            extras = merged_extras(self._hooks.extra_actions, state, step)
            if step.only_with_extra and step.only_with_extra not in [extra.verb for extra in extras]:
                return None
        question = state._question = Question(self, step, choices, extras)
        return question

    def _advance(self, state: State) -> State:
        """Run on until a step needs an action, or the game is over."""
        steps_left = _MOST_STEPS_WITHOUT_AN_ACTION
        while steps_left := steps_left - 1:
            if not (pending := state._pending):
                if state._clock.first is None:
                    state = self._choose_first(state)
                    continue
                state, pending = self._begin_turn(state, state._clock.first)
                if not pending:
                    return state
            step = pending[0]
            if isinstance(step, _NEEDS_AN_ACTION):
                state = State(state._layout, state._clock, step, pending[1:], state._rooms)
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
        if not clock.turn or self.is_blocked(begun, seat) or any_end(self._hooks.end, begun, seat):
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

    def _begin_turn(self, last: State, first: Seat) -> tuple[State, tuple[Step | Effect, ...]]:
        """The position as the next turn begins, and that turn's steps. At the end, the last state and no steps."""
        layout, rooms, hooks = last._layout, last._rooms, self._hooks
        _, round_, turn, owner, waiting = last._clock
        steps_left = _MOST_STEPS_WITHOUT_AN_ACTION
        while steps_left := steps_left - 1:
            if not waiting:
                round_ += 1
                waiting = layout.seating.round_from[first]
                if hooks.seat_order.implementations:
                    state = State(layout, Clock(first, round_, turn, owner), BETWEEN)
                    waiting = merged_order(hooks, Round, state, waiting) or waiting
            owner, waiting = waiting[0], waiting[1:]
            state = State(layout, new_tuple(Clock, (first, round_, turn + 1, owner, waiting)), BETWEEN, (), rooms)
            is_over = hooks.end.implementations and any_end(hooks.end, state, owner)
            if not (is_over or self.is_blocked(state, owner)):
                steps = merged_steps(hooks.turn_steps, state, owner)
            elif not (is_over or all(self.is_blocked(state, seat) for seat in state.seats)):
                steps = self._blocked_steps(state, owner)
            elif (
                not is_over
                and hooks.blocked_steps.implementations
                and any(self._last_steps(state, seat) for seat in state.seats)
            ):
                steps = self._last_steps(state, owner)
            else:
                return State(layout, Clock(first, last._clock.round, turn, None, (owner,)), None, (), rooms), ()
            if steps:
                return state, steps
        raise PluginError(_ENDLESS_LOOP_MESSAGE)
