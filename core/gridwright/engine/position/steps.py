"""The things that happen in a game, held as data: decisions, chance and plain effects.

Subclass one of these as a frozen dataclass, so that states which hold it stay hashable.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

from ..board.grid import GRIDS, LONGEST_SIDE, BoardShape, grid_of
from ..errors import PluginError, listed, quoted
from .choices import VERB_ALONE, Choices, OneOf
from .seating import Seat
from .state import State


class Step:
    """Something that waits for an action."""

    verb: ClassVar[str]
    prompt: ClassVar[str] = ""
    """What the page asks for, such as "Roll the die"."""
    keeps_game_open: ClassVar[bool] = False
    """For one of `blocked_steps`: the game goes on for it, though every seat is blocked."""

    def choices(self, state: State) -> Choices[Any] | None:
        """What may follow the verb. None skips the step; with no choices a seat must `pass`."""
        return VERB_ALONE

    def play(self, state: State, choice: Any) -> State:
        """The state once this choice is made."""
        return state

    def secret_to(self) -> Seat | None:
        """The one seat that may see this step's action, for as long as it holds any secret."""
        return None


@dataclass(frozen=True)
class _Between(Step):
    """Stands as the step at hand while nothing is being asked, in a game that is not over."""

    verb = ""


BETWEEN = _Between()


class Chance(Step):
    """A step that chance takes. Its outcome is an action, so a game replays without dice."""

    look: ClassVar[Literal["die", "coin"] | None] = None
    """How the page shows the outcome."""


@dataclass(frozen=True)
class Decision(Step):
    """A step that a seat takes."""

    only_with_extra: ClassVar[str] = ""
    """The verb of an `Extra`. The step is skipped unless that is on offer."""

    seat: Seat


@dataclass(frozen=True)
class Place(Decision):
    """Put a shape on the board, under the rules that the `placement_rules` hook states."""

    verb = "place"

    size: int | None = None
    """How many cells the shape has. With None, any size that the game allows."""
    or_fewer: bool = False


class Effect:
    """Something that happens by itself when its time comes, with no action."""

    def play(self, state: State) -> State:
        raise NotImplementedError


@dataclass(frozen=True)
class Board(Effect):
    """Lay out an empty board, or one for each seat. A game's set-up starts with this."""

    width: int
    height: int
    shape: BoardShape = field(default="square", kw_only=True)
    per_seat: bool = field(default=False, kw_only=True)

    def play(self, state: State) -> State:
        if not (1 <= self.width <= LONGEST_SIDE and 1 <= self.height <= LONGEST_SIDE):
            raise PluginError(f"a board's sides are from 1 to {LONGEST_SIDE} cells, not {self.width} × {self.height}")
        if self.shape not in GRIDS:
            raise PluginError(f"a board's shape is {listed(map(quoted, GRIDS), 'or')}, not {self.shape!r}")
        grid = grid_of(self.width, self.height, self.shape, len(state.seats) if self.per_seat else 1)
        return state._with_board(grid, state.pieces, state.barred)


@dataclass(frozen=True)
class ExtraTurn(Effect):
    """Once this turn is over, the seat takes another in the same round, unless it is blocked or the game would end.

    Several in one turn give one extra turn.
    """

    seat: Seat


class Instead(NamedTuple):
    """Among a turn's steps: take `step` in place of the one with this verb."""

    verb: str
    step: Step


class Extra(NamedTuple):
    """Another thing to do at a decision. It uses the decision up unless `play` puts it back."""

    verb: str
    label: str
    play: Callable[[State], State]
    odds: float = 0.5
    """How often random play takes it."""


class First(NamedTuple):
    """The seats that may start. If there are several, chance picks one."""

    seats: Sequence[Seat]


class Round(NamedTuple):
    """The order of turns in the round that is about to begin."""

    seats: Sequence[Seat]


@dataclass(frozen=True)
class PickFirst(Chance):
    verb = "first"
    prompt = "Draw lots for who starts"

    seats: tuple[Seat, ...]

    def choices(self, state: State) -> OneOf[Seat]:
        return OneOf(self.seats)

    def play(self, state: State, choice: Seat) -> State:
        return state._with_first(choice)
