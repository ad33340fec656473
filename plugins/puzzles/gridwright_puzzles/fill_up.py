"""Fill-up: everyone at once places one of two pieces on a board of their own."""

from collections.abc import Iterator
from dataclasses import dataclass

from gridwright import (
    Board,
    Cells,
    Chance,
    Constraint,
    Deck,
    Effect,
    Game,
    Holding,
    Mark,
    Number,
    Offer,
    Options,
    Place,
    Polyomino,
    Scatter,
    Seat,
    State,
    Step,
    Tray,
    hookimpl,
)

GAME = Game(
    "fill-up",
    title="Fill-up",
    maker="Gridwright",
    about="Everyone at once fits one of two pieces into a board of their own.",
    players=range(1, 7),
    at_once=True,
    cell_mm=17,
    options=[
        Number("size", "Board size", default=7, low=5, high=10),
        Number("blots", "Blots", default=2, low=0, high=6),
        Number("line", "Points for a full line", default=2, low=0, high=9),
    ],
    sheet={
        "board": "Each player has a board of {size} × {size} cells, and one of each of the 20 pieces.",
        "deck": "A deck has a card for each piece.",
        "players": "One to six people play.",
        "blots": lambda options: (
            f"Each board has {options.blots} of its cells blotted out at random. No piece may cover a blot."
            if options.blots
            else ""
        ),
        "shuffle": "Shuffle the deck, and lay it face down.",
        "cards": "Discard any cards that are face up, and turn up two new ones.",
        "place": "Everyone at once chooses one of the two pieces, and places it without letting the others see. "
        "Several players may choose the same.",
        "shapes": "It goes on any empty cells of your own board, turned or flipped at will.",
        "miss": "If neither piece fits, you miss the round. When all have placed, show your boards.",
        "end": "The game ends after the round in which the deck runs out.",
        "coverage": "Each cell that you cover scores a point.",
        "lines": lambda options: (
            f"Each of your rows and columns that is full{', blots included,' if options.blots else ''} "
            f"scores {options.line}."
            if options.line
            else ""
        ),
        "winners": "The highest score wins.",
    },
)

DECK = Deck("fill-up.cards", Polyomino.of_sizes(2, 3, 4, 5))


@dataclass(frozen=True)
class Blot(Chance):
    verb = "blot"
    prompt = "Scatter the blots"

    seat: Seat

    def choices(self, state: State) -> Scatter:
        own = state.grid.board(self.seat)
        return Scatter(own, own.cells, state.game.blots, "a blot must be on this player's board", what="blots")

    def play(self, state: State, choice: Cells) -> State:
        return state.bar(choice)


@hookimpl(specname="setup")
def board(options: Options) -> Iterator[Effect]:
    yield Board(options.size, options.size, per_seat=True)


@hookimpl(specname="setup")
def blots(seats: range, options: Options) -> Iterator[Step]:
    if options.blots:
        yield from map(Blot, seats)


@hookimpl(specname="round_steps")
def cards() -> Iterator[Step | Effect]:
    yield DECK.discard()
    yield DECK.draw()
    yield DECK.draw()


@hookimpl(specname="turn_steps")
def place(seat: Seat) -> Iterator[Step]:
    yield Place(seat)


@hookimpl(specname="placement_rules")
def shapes(state: State) -> Iterator[Constraint]:
    yield Tray(state.grid, map(Offer, DECK.row(state)), "neither card shows that piece")


@hookimpl
def end(state: State) -> bool:
    return not DECK.left(state)


@hookimpl(specname="score")
def coverage(state: State, seat: Seat) -> int:
    return state.grid.count(state.pieces[seat])


@hookimpl(specname="score")
def lines(state: State, seat: Seat, options: Options) -> int:
    own, size = state.grid.board(seat), options.size
    rows, columns = [own.box(0, y, size, 1) for y in range(size)], [own.box(x, 0, 1, size) for x in range(size)]
    return int(options.line) * sum(not line & state.empty for line in rows + columns)


@hookimpl
def describe(state: State) -> Iterator[Mark]:
    yield Holding(None, "Cards", pieces=DECK.row(state))
    yield Holding(None, "Deck", count=len(DECK.left(state)))
