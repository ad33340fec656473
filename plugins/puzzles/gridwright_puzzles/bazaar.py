"""Bazaar: buy pieces from a row, and fit them into a board of your own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gridwright import (
    Board,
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
    Seat,
    State,
    Step,
    Tray,
    hookimpl,
)

GAME = Game(
    "bazaar",
    maker="Gridwright",
    about="Pay to reach the piece that you want, and fit it into a board of your own.",
    players=(2, 3, 4),
    cell_mm=17,
    options=[
        Number("size", "Board size", default=6, low=4, high=9),
        Number("coins", "Coins each", default=3, low=0, high=9),
    ],
    sheet={
        "board": "Each player has a board of {size} × {size} cells.",
        "deck": "There are two of each of the 20 pieces, and a deck with a card for every one.",
        "players": "Two to four people play.",
        "market": "Shuffle the deck, and lay four cards face up in a row.",
        "purse": lambda options: (
            f"Each player takes {options.coins} {'coin' if options.coins == 1 else 'coins'}." if options.coins else ""
        ),
        "first": "Choose who goes first, and then take turns.",
        "buy": "On your turn, take one card from the row. Put one of your coins on each card to its left, "
        "and keep any coins on the one that you take.",
        "shapes": "Place its piece on any empty cells of your own board, turned or flipped at will. Discard the card.",
        "refill": "Slide the cards and their coins left to close the gap. Add one at the right while the deck lasts.",
        "end": "If you can afford no piece that fits, you are skipped. The game ends when everyone is.",
        "coverage": "Each cell that you cover scores a point.",
        "savings": "Each of your coins scores a point.",
        "winners": "The highest score wins.",
    },
)

DECK = Deck("bazaar.cards", 2 * Polyomino.of_sizes(2, 3, 4, 5))
COINS = "bazaar.coins"
ROW = 4


def purse(state: State, seat: Seat) -> int:
    return int(state.get(COINS, state.game.coins, seat=seat))


def piles(state: State) -> list[int]:
    """The coins that lie at each place in the row."""
    return list(state.get(COINS, (0,) * ROW))


def offers(state: State, coins: int = ROW) -> Iterator[Offer]:
    """The row, for someone who has this many coins. A piece's price is its place in it."""
    for price, (piece, pile) in enumerate(zip(DECK.row(state), piles(state), strict=False)):
        label = (f"Pay {price}" if price else "Free") + (f", get {pile}" if pile else "")
        yield Offer(piece, label, f"it costs {price}, and you have {coins}" if price > coins else "")


@dataclass(frozen=True)
class Buy(Place):
    prompt = "Take a piece, and place it"

    def play(self, state: State, choice: Any) -> State:
        price, on_row = choice.offer, piles(state)
        left_on_row = (*(pile + 1 for pile in on_row[:price]), *on_row[price + 1 :], 0)
        state = state.put(COINS, purse(state, self.seat) - price + on_row[price], seat=self.seat)
        return DECK.take(state.put(COINS, left_on_row), price)


@hookimpl(specname="setup")
def board(options: Options) -> Iterator[Effect]:
    yield Board(options.size, options.size, per_seat=True)


@hookimpl(specname="setup")
def market() -> list[Step]:
    return [DECK.draw()] * ROW


@hookimpl(specname="turn_steps")
def buy(seat: Seat) -> Iterator[Step]:
    yield Buy(seat)


@hookimpl(specname="turn_steps")
def refill() -> Iterator[Step]:
    yield DECK.draw()


@hookimpl(specname="placement_rules")
def shapes(state: State, seat: Seat) -> Iterator[Constraint]:
    yield Tray(state.grid, offers(state, purse(state, seat)), "the row has no piece of that shape")


@hookimpl(specname="score")
def coverage(state: State, seat: Seat) -> int:
    return state.grid.count(state.pieces[seat])


@hookimpl(specname="score")
def savings(state: State, seat: Seat) -> int:
    return purse(state, seat)


@hookimpl
def describe(state: State) -> Iterator[Mark]:
    yield Holding(None, "Row", pieces=list(offers(state)))
    yield Holding(None, "Deck", count=len(DECK.left(state)))
    for seat in state.seats:
        yield Holding(seat, "Coins", count=purse(state, seat))
