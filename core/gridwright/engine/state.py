"""A moment in a game. A state never changes: each method here returns a new one."""

from __future__ import annotations

from collections.abc import Hashable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .grid import Cells, Grid, grid_of
from .options import Options

if TYPE_CHECKING:
    from .question import Question
    from .steps import Effect, Step

Seat: TypeAlias = int
"""A player's place at the table, counted from 0."""


MOST_SEATS = 8
CLOCK_WAS_READ = "clock"


class Placement(NamedTuple):
    """A shape as it was placed. `shape` is the game's own object, if the game lists its shapes."""

    seat: Seat
    cells: Cells
    shape: Any = None


class Entry(NamedTuple):
    name: str
    seat: Seat | None
    value: Hashable
    secret: bool


class State:
    """The board, whose turn it is, what plugins have stored, and the steps still to come."""

    # Slots behind read-only properties copy in less than half the time of a frozen dataclass.
    __slots__ = (
        "_barred",
        "_data",
        "_first",
        "_game",
        "_grid",
        "_known",
        "_owner",
        "_pending",
        "_pieces",
        "_placed",
        "_question",
        "_retired",
        "_round",
        "_step",
        "_turn",
        "_waiting",
    )  # fmt: skip

    def __init__(self, game: Options, players: int) -> None:
        self._game = game
        self._grid = grid_of(0, 0)
        self._pieces: tuple[Cells, ...] = (0,) * players
        self._barred: Cells = 0
        self._placed: tuple[Placement, ...] = ()
        self._retired: frozenset[Seat] = frozenset()
        self._data: tuple[Entry, ...] = ()

        self._first: Seat | None = None
        self._round = self._turn = 0
        self._owner: Seat | None = None
        self._waiting: tuple[Seat, ...] = ()  # The seats yet to go in this round.
        self._step: Step | None = None  # The step at hand; None once the game is over.
        self._pending: tuple[Step | Effect, ...] = ()  # The steps after it.

        # These are worked out from the rest, and kept only to save working them out again.
        self._known: dict[Hashable, Any] = {}  # Shared by states with the same position.
        self._question: Question | None = None

    def _copy(self) -> State:
        """The same position, so what is known of its legal placements still holds."""
        new = _new(State)
        new._game = self._game
        new._grid = self._grid
        new._pieces = self._pieces
        new._barred = self._barred
        new._placed = self._placed
        new._retired = self._retired
        new._data = self._data
        new._first = self._first
        new._round = self._round
        new._turn = self._turn
        new._owner = self._owner
        new._waiting = self._waiting
        new._step = self._step
        new._pending = self._pending
        new._known = self._known
        new._question = None
        return new

    def _changed(self, **changes: object) -> State:
        new = self._copy()
        new._known = {}
        for name, value in changes.items():
            setattr(new, f"_{name}", value)
        return new

    @property
    def game(self) -> Options:
        """The game's options."""
        return self._game

    @property
    def grid(self) -> Grid:
        return self._grid

    @property
    def pieces(self) -> tuple[Cells, ...]:
        """The cells that each seat holds."""
        return self._pieces

    @property
    def barred(self) -> Cells:
        return self._barred

    @property
    def empty(self) -> Cells:
        """The cells that hold no piece and are not barred."""
        cells = self._grid.cells & ~self._barred if self._barred else self._grid.cells
        for held in self._pieces:
            cells &= ~held
        return cells

    @property
    def placed(self) -> tuple[Placement, ...]:
        """Every placement so far, oldest first."""
        return self._placed

    @property
    def retired(self) -> frozenset[Seat]:
        return self._retired

    @property
    def seats(self) -> range:
        return range(len(self._pieces))

    @property
    def first(self) -> Seat | None:
        """The seat that starts, once set-up has decided it."""
        return self._first

    @property
    def round(self) -> int:
        """Counted from 1; 0 during set-up."""
        return self._reading_the_clock()._round

    @property
    def turn(self) -> int:
        """Counted from 1; 0 during set-up. Being skipped is not a turn."""
        return self._reading_the_clock()._turn

    @property
    def owner(self) -> Seat | None:
        """Whose turn it is. During an interruption another seat may be the one to move."""
        return self._reading_the_clock()._owner

    def _reading_the_clock(self) -> State:
        """What is known outlasts a turn that changes nothing, unless it may depend on which turn it is."""
        if CLOCK_WAS_READ not in self._known:
            self._known = {CLOCK_WAS_READ: True}
        return self

    def opponents(self, seat: Seat) -> tuple[Seat, ...]:
        """The other seats, starting with the next one round the table."""
        return _OPPONENTS[len(self._pieces)][seat]

    def placed_by(self, seat: Seat) -> list[Placement]:
        """A seat's placements, oldest first."""
        return [placement for placement in self._placed if placement.seat == seat]

    def get(self, name: str, default: Any = None, *, seat: Seat | None = None) -> Any:
        """What `put` stored, or `default` if nothing was stored or this viewer may not see it."""
        for entry in self._data:
            if entry.name == name and entry.seat == seat:
                return entry.value
        return default

    def put(self, name: str, value: Hashable, *, seat: Seat | None = None, secret: bool = False) -> State:
        """Store an unchangeable value under your plugin's name. Only its seat sees a secret."""
        others = [entry for entry in self._data if (entry.name, entry.seat) != (name, seat)]
        entries = [*others, Entry(name, seat, value, secret)]
        return self._changed(data=tuple(sorted(entries, key=lambda entry: (entry.name, str(entry.seat)))))

    def reveal(self, name: str) -> State:
        """Make every secret stored under this name public."""
        return self._changed(data=tuple(e._replace(secret=False) if e.name == name else e for e in self._data))

    def give(self, cells: Cells, seat: Seat | None) -> State:
        """Hand cells to a seat, whoever held them; with no seat, empty them."""
        pieces = (held | cells if holder == seat else held & ~cells for holder, held in enumerate(self._pieces))
        return self._changed(pieces=tuple(pieces))

    def bar(self, cells: Cells) -> State:
        """Close cells to every seat."""
        return self._changed(barred=self._barred | cells)

    def retire(self, seat: Seat) -> State:
        """Take a seat out of play for good. It keeps its score."""
        return self._changed(retired=self._retired | {seat})

    def then(self, *steps: Step | Effect) -> State:
        """Do these steps next, in order, and then carry on with whatever was to come."""
        new = self._copy()
        new._pending = steps + self._pending
        return new

    def end_turn(self) -> State:
        """Drop whatever was still to come in this turn."""
        new = self._copy()
        new._pending = ()
        return new

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and _identity(self) == _identity(other)

    def __hash__(self) -> int:
        return hash(_identity(self))

    def __repr__(self) -> str:
        held = [self._grid.names(cells) for cells in self._pieces]
        return f"<State at {self._step} in turn {self._turn}, pieces {held}, data {self._data}>"

    def __getstate__(self) -> object:
        return object.__getstate__(self._changed())


_new = object.__new__
_identity = attrgetter(*(name for name in State.__slots__ if name not in ("_known", "_question")))
_OPPONENTS = [
    [tuple((seat + ahead) % players for ahead in range(1, players)) for seat in range(players)]
    for players in range(MOST_SEATS + 1)
]
