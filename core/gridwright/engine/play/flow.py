"""What a state asks, and what happens between one action and the next."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..board.grid import Cells
from ..errors import IllegalAction, PluginError
from ..loading.wiring import Wiring
from ..position.at_once import ShowAnswers, as_seen_by, with_hidden
from ..position.constraints import Grown
from ..position.question import Action, Question
from ..position.room import Room
from ..position.seating import Seat
from ..position.state import Position, State
from ..position.steps import BETWEEN, Chance, Decision, Effect, Extra, ExtraTurn, Place, Step
from .merging import merged_extras, merged_steps
from .turns import ENDLESS_LOOP_MESSAGE, MOST_STEPS_WITHOUT_AN_ACTION, choose_first, next_steps, with_extra_turn

_NEEDS_AN_ACTION = (Chance, Decision)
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
            seen = state
            if hidden := state._clock.hidden:
                seen, before = as_seen_by(state, hidden.seat), as_seen_by(before, hidden.seat)
            if steps := self._hooks.after_action.results(seen, seat, action, before):
                state = state.then(*steps)
        return state

    def settled(self, state: State, action: Action | str) -> State:
        """Like `preview`, but after the effects that follow at once, such as a cost that `after_action` charges."""
        state = self._played(state, action)
        for _ in range(MOST_STEPS_WITHOUT_AN_ACTION):
            if not (pending := state._pending) or not isinstance(effect := pending[0], Effect):
                return state
            state = State(state._layout, state._clock, BETWEEN, pending[1:], state._rooms)
            if type(effect) is ShowAnswers:  # What follows needs the other seats' answers.
                return state
            state = state if type(effect) is ExtraTurn else effect.play(state)
        raise PluginError(ENDLESS_LOOP_MESSAGE)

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
        steps_left = MOST_STEPS_WITHOUT_AN_ACTION
        while steps_left := steps_left - 1:
            if not (pending := state._pending):
                clock = state._clock
                if clock.hidden and clock.hidden.is_early:
                    return State(state._layout, clock, BETWEEN)
                if clock.first is None and not self.at_once:
                    state = choose_first(self, state)
                    continue
                state, pending = next_steps(self, state)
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
                between = State(state._layout, state._clock, BETWEEN, (), state._rooms)
                state = with_extra_turn(self, between, step, pending)
            elif isinstance(step, Effect):
                state = step.play(State(state._layout, state._clock, BETWEEN, pending[1:], state._rooms))
                if not isinstance(state, State):
                    raise PluginError(f"{step!r} gave no state: its `play` must return one")
            else:
                raise PluginError(f"{step!r} was given as a step, but is no Decision, Chance or Effect")
        raise PluginError(ENDLESS_LOOP_MESSAGE)
