"""A moment in a game. A state never changes: each method here returns a new one."""

from __future__ import annotations

from bisect import insort
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, NamedTuple

from ..board.grid import Cells, Grid, grid_of
from .options import Options
from .seating import Seat, Seating, Side

if TYPE_CHECKING:
    from .at_once import Hidden
    from .question import Question
    from .room import Room
    from .steps import Effect, Step

new_tuple = tuple.__new__
"""`new_tuple(Clock, fields)` is `Clock(*fields)` in half the time. It is for the named tuples made at every move."""


class Placement(NamedTuple):
    """A shape as it was placed. `shape` is the game's own object, if the game lists its shapes."""

    seat: Seat
    cells: Cells
    shape: Any = None


class Stored(NamedTuple):
    """A value that a plugin has put in the state."""

    name: str
    seat: Seat | None
    value: Hashable
    secret: bool


class Layout(NamedTuple):
    """The options, the board, the pieces and the stored values: all of a position but its clock."""

    game: Options
    seating: Seating
    grid: Grid
    pieces: tuple[Cells, ...]
    barred: Cells = 0
    empty: Cells = 0
    placed: tuple[Placement, ...] = ()
    retired: frozenset[Seat] = frozenset()
    stored: tuple[Stored, ...] = ()


class Clock(NamedTuple):
    """How far the game has gone.

    `waiting` holds the seats that are yet to go in this round or, at the end, the one whose turn would have begun.
    `hidden` is set while all decide at once.
    """

    first: Seat | None = None
    round: int = 0
    turn: int = 0
    owner: Seat | None = None
    waiting: tuple[Seat, ...] = ()
    hidden: Hidden | None = None


class State:
    """A position, which is a layout and a clock, with the step at hand and the steps to come."""

    __slots__ = ("_clock", "_layout", "_pending", "_question", "_rooms", "_step")

    def __init__(
        self,
        layout: Layout,
        clock: Clock,
        step: Step | None,
        pending: tuple[Step | Effect, ...] = (),
        rooms: dict[Seat, Room] | None = None,
    ) -> None:
        self._layout = layout
        self._clock = clock
        self._step = step  # None once the game is over.
        self._pending = pending
        # `Rules` fills in these two when first asked. States with the same layout share their rooms, each of
        # which knows whether it holds for other turns. A question is this state's own.
        self._rooms = {} if rooms is None else rooms
        self._question: Question | None = None

    @classmethod
    def _new_game(cls, game: Options, seating: Seating, step: Step) -> State:
        return cls(Layout(game, seating, grid_of(0, 0, "square"), (0,) * len(seating.opponents)), Clock(), step)

    def _with_board(self, grid: Grid, pieces: tuple[Cells, ...], barred: Cells) -> State:
        old, empty = self._layout, grid.cells & ~barred
        for held in pieces:
            empty &= ~held
        layout = Layout(old.game, old.seating, grid, pieces, barred, empty, old.placed, old.retired, old.stored)
        return State(layout, self._clock, self._step, self._pending)

    def _with_stored(self, stored: tuple[Stored, ...]) -> State:
        return State(new_tuple(Layout, (*self._layout[:-1], stored)), self._clock, self._step, self._pending)

    def _with_first(self, seat: Seat) -> State:
        return State(self._layout, Clock(seat), self._step, self._pending)

    def _with_shape(self, seat: Seat, shape: Any) -> State:
        """The state with a seat's grown or listed shape on the board."""
        placement = new_tuple(Placement, (seat, shape, None) if isinstance(shape, int) else (seat, shape.cells, shape))
        game, seating, grid, pieces, barred, empty, placed, retired, stored = self._layout
        cells, held = placement.cells, [*pieces]
        held[seat] |= cells
        layout = (game, seating, grid, tuple(held), barred, empty ^ cells, (*placed, placement), retired, stored)
        return State(new_tuple(Layout, layout), self._clock, self._step, self._pending)

    @property
    def game(self) -> Options:
        """The game's options."""
        return self._layout.game

    @property
    def grid(self) -> Grid:
        return self._layout.grid

    @property
    def pieces(self) -> tuple[Cells, ...]:
        """The cells that each seat holds."""
        return self._layout.pieces

    @property
    def barred(self) -> Cells:
        return self._layout.barred

    @property
    def empty(self) -> Cells:
        """The cells that hold no piece and are not barred."""
        return self._layout.empty

    @property
    def placed(self) -> tuple[Placement, ...]:
        """Every placement so far, oldest first."""
        return self._layout.placed

    @property
    def retired(self) -> frozenset[Seat]:
        return self._layout.retired

    @property
    def secrets(self) -> frozenset[tuple[str, Seat | None]]:
        """The name and seat of each stored value that is still a secret."""
        return frozenset((entry.name, entry.seat) for entry in self._layout.stored if entry.secret)

    @property
    def seats(self) -> range:
        return range(len(self._layout.pieces))

    @property
    def sides(self) -> tuple[Side, ...]:
        """The seats that win or lose together. Without teams, each seat is a side."""
        return self._layout.seating.sides

    @property
    def first(self) -> Seat | None:
        """The seat that starts, once set-up has decided it. There is none if all play at once."""
        return self._clock.first

    @property
    def round(self) -> int:
        """Counted from 1; 0 during set-up."""
        return self._clock.round

    @property
    def turn(self) -> int:
        """Counted from 1; 0 during set-up. Being skipped is not a turn."""
        return self._clock.turn

    @property
    def owner(self) -> Seat | None:
        """Whose turn it is, if anyone's. During an interruption another seat may be the one to move."""
        return self._clock.owner

    def opponents(self, seat: Seat) -> tuple[Seat, ...]:
        """The seats of the other sides, starting with the next one round the table."""
        return self._layout.seating.opponents[seat]

    def placed_by(self, seat: Seat) -> list[Placement]:
        """A seat's placements, oldest first."""
        return [placement for placement in self._layout.placed if placement.seat == seat]

    def get(self, name: str, default: Any = None, *, seat: Seat | None = None) -> Any:
        """What `put` stored, or `default` if nothing was stored or this viewer may not see it."""
        for stored in self._layout.stored:
            if stored.name == name and stored.seat == seat:
                return stored.value
        return default

    def put(self, name: str, value: Hashable, *, seat: Seat | None = None, secret: bool = False) -> State:
        """Store an unchangeable value under your plugin's name. Only its seat sees a secret."""
        stored = [entry for entry in self._layout.stored if entry.name != name or entry.seat != seat]
        insort(stored, new_tuple(Stored, (name, seat, value, secret)), key=_sort_key)
        return self._with_stored(tuple(stored))

    def reveal(self, name: str) -> State:
        """Make every secret stored under this name public."""
        stored = self._layout.stored
        return self._with_stored(
            tuple(entry._replace(secret=False) if entry.name == name else entry for entry in stored)
        )

    def give(self, cells: Cells, seat: Seat | None) -> State:
        """Hand cells to a seat, whoever held them; with no seat, empty them."""
        pieces = [held | cells if holder == seat else held & ~cells for holder, held in enumerate(self.pieces)]
        return self._with_board(self.grid, tuple(pieces), self.barred)

    def bar(self, cells: Cells) -> State:
        """Close cells to every seat."""
        return self._with_board(self.grid, self.pieces, self.barred | cells)

    def retire(self, seat: Seat) -> State:
        """Take a seat out of play for good. It keeps its score."""
        return State(self._layout._replace(retired=self.retired | {seat}), self._clock, self._step, self._pending)

    def then(self, *steps: Step | Effect) -> State:
        """Do these steps next, in order, and then carry on with whatever was to come."""
        return State(self._layout, self._clock, self._step, steps + self._pending, self._rooms)

    def end_turn(self) -> State:
        """Drop whatever was still to come in this turn."""
        return State(self._layout, self._clock, self._step, (), self._rooms)

    def _fields(self) -> tuple[Layout, Clock, Step | None, tuple[Step | Effect, ...]]:
        """What a state is compared, hashed and pickled by: all but its caches."""
        return self._layout, self._clock, self._step, self._pending

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[type[State], tuple[object, ...]]:
        return State, self._fields()

    def __repr__(self) -> str:
        held = [self.grid.names(cells) for cells in self.pieces]
        return f"<State at {self._step} in turn {self.turn}, pieces {held}, data {self._layout.stored}>"


class Position(State):
    """A state without its steps, as `placement_rules` is shown it. It records what was read of its clock."""

    __slots__ = ("_true_clock", "clock_was_read", "round_was_read")

    def __init__(self, state: State, step: Step) -> None:
        self._layout = state._layout
        self._true_clock = state._clock
        self._step = step
        self._pending = ()
        self._rooms = state._rooms
        self._question = None
        self.clock_was_read = self.round_was_read = False

    @property
    def first(self) -> Seat | None:
        self.round_was_read = True
        return self._true_clock.first

    @property
    def round(self) -> int:
        self.round_was_read = True
        return self._true_clock.round

    @property
    def _clock(self) -> Clock:  # type: ignore[override]
        """Everything else that depends on the clock comes through here: reading, comparing, hashing and copying."""
        self.clock_was_read = True
        return self._true_clock


def _sort_key(stored: Stored) -> tuple[str, int]:
    """A fixed order, so that states which store the same things are equal."""
    return stored.name, -1 if stored.seat is None else stored.seat
