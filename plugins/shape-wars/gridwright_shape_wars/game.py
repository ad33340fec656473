"""The bare rules of Shape Wars."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gridwright import (
    Board,
    Cells,
    Chance,
    Constraint,
    Game,
    Grid,
    Grown,
    Holding,
    Link,
    Mark,
    Number,
    OneOf,
    Options,
    Place,
    Preset,
    Rules,
    Seat,
    Shrink,
    State,
    Step,
    Touch,
    hookimpl,
)

GAME = Game(
    "shape-wars",
    title="Shape Wars",
    about="Roll a die, place a shape of that size, and wall your opponent in.",
    options=[
        Number("size", "Board size", default=8, low=4, high=16),
        Number("pieces", "Pieces each", default=32, low=1, high=128),
        Number("die", "Sides on the die", default=6, low=2, high=8),
    ],
    sheet={
        "board": lambda options: (
            f"The board has {options.size} × {options.size} cells, "
            f"and each player has {options.pieces} piece{'' if options.pieces == 1 else 's'}."
        ),
        "players": "Two people play.",
        "die": "You need one {die}-sided die.",
        "first": "Choose who goes first, and then take turns.",
        "roll": lambda options: (
            f"On your turn, roll {'an' if options.die == 8 else 'a'} {options.die}-sided die "
            "and place one shape of that many pieces on empty cells."
        ),
        "link": "The pieces of a shape are linked edge to edge.",
        "start": "If you have no piece on the board, your shape must cover a free corner.",
        "contact": "Otherwise it must share an edge with one of your pieces. "
        "Unless a rule forbids it, you may touch your opponent.",
        "fallback": "If no shape of that size fits, or you have too few pieces, place the largest shape that you can.",
        "end": "If you cannot place even one piece, you are blocked and skipped. The game ends when everyone is.",
        "coverage": "Each of your pieces on the board scores a point.",
        "winners": "The highest score wins.",
    },
    presets=[
        Preset("session-1", "respin,coin-toss", "The first playtest"),
        Preset("session-2", "respin,diagonal,opposite-corners", "The second playtest"),
        Preset("session-3", "respin,opposite-corners,corner-contact,pass-if-short,free-fill", "The final rules"),
    ],
    default="session-3",
    order_matters=False,
    claims=Path(__file__).with_name("claims.toml"),
)

HOMES = "shape-wars.homes"
GIVEN = "shape-wars.given"


def supply(state: State, seat: Seat) -> int:
    """How many of a seat's pieces are not on the board."""
    pieces: int = state.game.pieces
    return pieces - state.pieces[seat].bit_count()


def homes(state: State) -> tuple[Cells, ...]:
    """The four cells on which a first shape may start, in the order of the seats whose homes they are."""
    moved: tuple[Cells, ...] = state.get(HOMES, ())
    return moved or corners(state.grid)


@cache
def corners(grid: Grid) -> tuple[Cells, ...]:
    right, bottom = grid.width - 1, grid.height - 1
    return grid.at(0, 0), grid.at(right, bottom), grid.at(right, 0), grid.at(0, bottom)


def with_homes(state: State, *cells: Cells) -> State:
    """The state with other cells standing for the four corners."""
    return state.put(HOMES, cells)


def latest_shape(state: State, seat: Seat) -> Cells:
    """The cells of the last shape that a seat placed or was given, whoever holds them now."""
    placed = state.placed_by(seat)
    placed_before, given = state.get(GIVEN, (0, 0), seat=seat)
    return placed[-1].cells if len(placed) > placed_before else int(given)


def give_shape(state: State, cells: Cells, seat: Seat) -> State:
    """Hand cells to a seat as its latest shape."""
    return state.give(cells, seat).put(GIVEN, (len(state.placed_by(seat)), cells), seat=seat)


def all_have_pieces(state: State, rules: Rules) -> bool:
    """Whether every seat has a piece on the board. With three or more, a blocked seat that has none is ignored."""
    return all(state.pieces) or (
        len(state.seats) > 2 and all(state.pieces[seat] or rules.is_blocked(state, seat) for seat in state.seats)
    )


@cache
def faces(die: int) -> OneOf[int]:
    return OneOf(range(1, die + 1))


@dataclass(frozen=True)
class Roll(Chance):
    verb = "roll"
    prompt = "Roll the die"
    look = "die"

    seat: Seat

    def choices(self, state: State) -> OneOf[int]:
        return faces(state.game.die)

    def play(self, state: State, choice: int) -> State:
        return state.then(place_roll(self.seat, choice))


class PlaceRoll(Place):
    """Place a shape whose size is the turn's roll. A variant that rolls in another way ends with this step."""


place_roll = cache(PlaceRoll)


@hookimpl(specname="setup")
def board(options: Options) -> Iterator[Board]:
    yield Board(options.size, options.size)


@hookimpl(specname="turn_steps")
def roll(seat: Seat) -> Iterator[Step]:
    yield Roll(seat)


@hookimpl(specname="placement_rules")
def shapes(state: State, seat: Seat, options: Options) -> Iterator[Constraint]:
    yield Grown(range(1, options.die + 1), supply(state, seat))


@hookimpl(specname="placement_rules")
def link() -> Iterator[Constraint]:
    yield Link()


@hookimpl(specname="placement_rules")
def start(state: State, seat: Seat) -> Iterator[Constraint]:
    if not state.pieces[seat]:
        yield Touch(sum(homes(state)), "must cover a free corner of the board")


@hookimpl(specname="placement_rules")
def contact(state: State, seat: Seat) -> Iterator[Constraint]:
    if mine := state.pieces[seat]:
        yield Touch(state.grid.edge_neighbours(mine), "must share an edge with one of your pieces")


@hookimpl(specname="placement_rules")
def fallback() -> Iterator[Constraint]:
    yield Shrink()


@hookimpl(specname="score")
def coverage(state: State, seat: Seat) -> int:
    return state.grid.count(state.pieces[seat])


@hookimpl
def describe(state: State) -> Iterator[Mark]:
    for seat in state.seats:
        yield Holding(seat, "Pieces left", supply(state, seat))
