"""What the core's searches and checks need from inside a state. None of it is for plugins.

The states made here need not arise in any game.
"""

from collections.abc import Hashable
from types import NoneType

from ..board.grid import Grid
from ..board.polyominoes import Polyomino
from .deck import Deck
from .state import State
from .steps import Step

_IMMUTABLE = (NoneType, int, float, str, bytes, range, Grid, Polyomino, Deck)


def with_step(state: State, step: Step | None) -> State:
    """The state with another step at hand. The steps to come are kept."""
    return State(state._layout, state._clock, step, state._pending)


def with_layout_of(state: State, other: State) -> State:
    """The state's turn and steps, with the board, the placements and the stored values of `other`."""
    return State(other._layout, state._clock, state._step, state._pending)


def with_placements_reversed(state: State) -> State:
    """The same position, as if its placements had been made in the opposite order."""
    return State(state._layout._replace(placed=state.placed[::-1]), state._clock, state._step, state._pending)


def fingerprint(value: object, depth: int = 8) -> Hashable:
    """An immutable deep copy of a state or any other value, to compare later. It shows if the original was mutated.

    Of a state's placements, only the latest is copied.
    """
    if isinstance(value, _IMMUTABLE):
        return value
    if isinstance(value, State):
        from_plugins = (value._layout.stored, value._step, value._pending, value.placed[-1:])
        return value.pieces, value.barred, value.retired, value._clock, fingerprint(from_plugins, depth)
    if depth and isinstance(value, tuple | list):
        return tuple([fingerprint(item, depth - 1) for item in value])
    if depth and isinstance(value, set | frozenset | dict):
        items = value.items() if isinstance(value, dict) else value
        return frozenset(fingerprint(item, depth - 1) for item in items)
    return type(value).__name__, fingerprint(getattr(value, "__dict__", None), depth - 1) if depth else None
