"""What happens between one action and the next: effects, turns, rounds, skipping and the end.

This is the engine's inner loop. It fills in the private fields of states that it has just
made, rather than copy them again, and it spares function calls where it can. Half the turns of
a game may change nothing, so what is worked out for a position is kept in `state._known`:
a seat's room under `seat`, its turn's steps under `~seat`, and a step's question under `id(step)`.
"""

from __future__ import annotations

from .constraints import Shape
from .errors import IllegalAction, PluginError
from .grid import Cells
from .placement import Room
from .question import PASS, Action, Question
from .state import CLOCK_WAS_READ, Placement, Seat, State
from .steps import Chance, Decision, Effect, First, Instead, PickFirst, Place, Round, Step
from .wiring import Wiring

Steps = tuple[Step | Effect, ...]

_PATIENCE = 10_000


class Flow:
    """Moves a game on, under one rule set's hooks."""

    _hooks: Wiring

    def apply(self, state: State, action: Action | str) -> State:
        """The state after an action. Raises `IllegalAction` with the rule that it breaks."""
        question = state._question or self._question(state)
        # An action that this very question produced needs no second check.
        if type(action) is not Action or action._question is not question:
            action = question.read(str(action))
        step = question.step
        if action.verb != step.verb:
            new = state if action.verb == PASS else question.extra(action.verb).play(state)
        elif isinstance(step, Place):
            new = step.play(placed(state, step.seat, action.choice), action.choice)
        else:
            new = step.play(state, action.choice)
        if new is None:
            raise PluginError(f"playing {action.verb} gave no state: its `play` must return one")
        if self._hooks.follows_actions:
            seat = step.seat if isinstance(step, Decision) else None
            new = new.then(*self._hooks.after_action(new, seat, action))
        return self._settle(new._copy() if new._question else new)

    def is_blocked(self, state: State, seat: Seat) -> bool:
        """Whether a seat could place nothing at all on the board as it stands."""
        return not (state._known.get(seat) or self._room(state, seat)).is_open or seat in state._retired

    def _room(self, state: State, seat: Seat) -> Room:
        room: Room | None = state._known.get(seat)
        if room is None:
            constraints = self._hooks.placement_rules(state, seat)
            try:
                room = state._known[seat] = Room(state, constraints)
            except TypeError:
                for rule in (it for it in constraints if not isinstance(getattr(it, "cells", 0), int)):
                    raise PluginError(
                        f'placement_rules gave {rule!r}; name cells with state.grid.named("a1")'
                    ) from None
                raise
        return room

    def _question(self, state: State) -> Question:
        """The step at hand, with its legal answers."""
        if state._step is None:
            raise IllegalAction("the game is over")
        question = state._question = state._question or self._ask(state, state._step)
        if question is None:
            raise IllegalAction("this step is another seat's secret")
        return question

    def _ask(self, state: State, step: Step | Effect) -> Question | None:
        """Work a step out; None if it has nothing to ask."""
        if isinstance(step, Place):
            choices = (state._known.get(step.seat) or self._room(state, step.seat)).choices(step)
            question = Question(step, choices, self._hooks.extra_actions(state, step))
        elif isinstance(step, (Chance, Decision)):
            if (answers := step.choices(state)) is None:
                return None
            extras = () if isinstance(step, Chance) else self._hooks.extra_actions(state, step)
            question = Question(step, answers, extras)
        elif isinstance(step, Effect):
            return None
        else:
            raise PluginError(f"{step!r} was given as a step, but is no Decision, Chance or Effect")
        if not (question.extras and self._hooks.extras_see_state):  # They may hold on to this very state.
            state._known[id(step)] = question
        return question

    def _settle(self, state: State) -> State:
        """Run a new state on until a step needs an action, or the game is over."""
        patience = _PATIENCE
        while patience := patience - 1:
            pending: Steps | None = state._pending
            if not pending:
                if state._first is None:
                    state = self._choose_first(state)
                    continue
                if (pending := self._begin_turn(state, state._first)) is None:
                    return state
                if not pending:
                    state._turn -= 1
                    continue
            step = pending[0]
            state._pending = pending[1:]
            if question := state._known.get(id(step)) or self._ask(state, step):
                state._step = question.step
                state._question = question
                return state
            if isinstance(step, Effect):
                state = step.play(state)
        raise PluginError("the game goes round and round without asking anyone for an action")

    def _choose_first(self, state: State) -> State:
        seats = tuple(state.seats)
        claims = [entry.seats for entry in self._hooks.seat_order(state, seats) if isinstance(entry, First)]
        tied = tuple(sorted(claims[-1])) if claims else seats[:1]
        return state.then(PickFirst(tied)) if len(tied) > 1 else state._changed(first=tied[0])

    def _begin_turn(self, state: State, first: Seat) -> Steps | None:
        """Move a new state to the next seat's turn, and give its steps: none for a skip, and None at the end."""
        if not (waiting := state._waiting):
            state._round += 1
            waiting = (first, *state.opponents(first))
            for entry in self._hooks.seat_order(state, waiting):
                waiting = tuple(entry.seats) if isinstance(entry, Round) else waiting
        if CLOCK_WAS_READ in state._known:
            state._known = {}
        state._turn += 1
        state._owner = seat = waiting[0]
        state._waiting = waiting[1:]
        steps: Steps | None = state._known.get(~seat)
        if steps is not None:
            return steps
        if not self.is_blocked(state, seat):
            entries = self._hooks.turn_steps(state, seat)
        elif all(self.is_blocked(state, other) for other in state.opponents(seat)):
            state._turn -= 1
            state._step = state._owner = None
            return None
        else:
            entries = [] if seat in state._retired else self._hooks.blocked_steps(state, seat)
        steps = state._known[~seat] = _swapped(entries) if len(entries) > 1 else tuple(entries)
        return steps


def placed(state: State, seat: Seat, shape: Cells | Shape) -> State:
    """The state with a shape on the board, before the game moves on."""
    placement = Placement(seat, shape) if isinstance(shape, int) else Placement(seat, shape.cells, shape)
    pieces = [*state._pieces]
    pieces[seat] |= placement.cells
    new = state._copy()
    new._pieces = tuple(pieces)
    new._placed += (placement,)
    new._known = {}
    return new


def _swapped(entries: list[Step | Effect | Instead]) -> Steps:
    steps = [entry for entry in entries if not isinstance(entry, Instead)]
    for entry in entries:
        if isinstance(entry, Instead):
            steps = [entry.step if isinstance(it, Step) and it.verb == entry.verb else it for it in steps]
    return tuple(steps)
