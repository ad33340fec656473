"""Cards that are drawn without being put back. No order is stored: each draw is a chance step among those left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..errors import IllegalAction, PluginError
from .choices import OneOf
from .seating import Seat
from .state import State
from .steps import Chance, Effect

Card = TypeVar("Card", bound=Hashable)


def card_name(card: object) -> str:
    """What is printed on a card, and typed in when it is drawn."""
    return str(getattr(card, "name", card))


@dataclass(frozen=True, init=False)
class Deck(Generic[Card]):
    """Polyominoes, words or numbers. The state holds those that have been drawn, under `name`.

    A drawn card joins the end of a row: the shared one, or a seat's own.
    """

    name: str
    cards: tuple[Card, ...]

    def __init__(self, name: str, cards: Iterable[Card]) -> None:
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "cards", tuple(cards))
        names = Counter(card_name(card).lower() for card in set(self.cards))
        if shared := [name for name, count in names.items() if count > 1]:
            raise PluginError(f'different cards in a deck need different names, but several are called "{shared[0]}"')

    def draw(self, seat: Seat | None = None, *, secret: bool = False) -> Draw:
        """The chance step that draws one card. It is skipped if the deck is out."""
        if secret and seat is None:
            raise PluginError("a secret card needs a seat to hold it: draw(seat, secret=True)")
        return Draw(self, seat, secret)

    def discard(self, seat: Seat | None = None) -> Discard:
        """The effect that clears a row. Its cards do not come back."""
        return Discard(self, seat)

    def row(self, state: State, seat: Seat | None = None) -> tuple[Card, ...]:
        """The cards that have been drawn and are still in play, oldest first."""
        cards: tuple[Card, ...] = state.get(self.name, (), seat=seat)
        return cards

    def left(self, state: State) -> list[Card]:
        """The cards that are yet to be drawn. In a seat's view, those that are others' secrets are among them."""
        names, holders = (self.name, self._discards), (None, *state.seats)
        piles = [state.get(name, (), seat=seat) for name in names for seat in holders]
        drawn = Counter(card for pile in piles for card in pile)
        return list((Counter(self.cards) - drawn).elements())

    def take(self, state: State, place: int, seat: Seat | None = None) -> State:
        """The state without the card at this place in a row, counted from 0. The row closes up."""
        row = self.row(state, seat)
        # Each row has its own discards, so that seats that play at once change nothing that they share.
        state = state.put(self._discards, (*state.get(self._discards, (), seat=seat), row[place]), seat=seat)
        is_secret = (self.name, seat) in state.secrets and len(row) > 1
        return state.put(self.name, row[:place] + row[place + 1 :], seat=seat, secret=is_secret)

    @property
    def title(self) -> str:
        """What players call it: the part of its name after any plugin's, as in `cards` for `fill-up.cards`."""
        return self.name.rpartition(".")[2]

    @property
    def _discards(self) -> str:
        return f"{self.name}.discards"


class Cards(OneOf[Any]):
    """The cards that are left in a deck."""

    def __init__(self, deck: Deck[Any], state: State) -> None:
        super().__init__(deck.left(state))
        self.deck = deck

    def read(self, words: Sequence[str]) -> Any:
        for card in self.deck.cards:
            if card_name(card).lower() == " ".join(words) and card not in self.values:
                raise IllegalAction(f"{card_name(card)} has been drawn already; set it aside, and draw another")
        return super().read(words)

    def write(self, choice: Any) -> str:
        return card_name(choice)


@dataclass(frozen=True)
class Draw(Chance):
    verb = "draw"

    deck: Deck[Any]
    seat: Seat | None
    secret: bool

    @property
    def prompt(self) -> str:  # type: ignore[override]
        return f"Draw a card ({self.deck.title})" if self.deck.title != "cards" else "Draw a card"

    def choices(self, state: State) -> Cards | None:
        cards = Cards(self.deck, state)
        return cards if cards.values else None

    def play(self, state: State, choice: Any) -> State:
        row = (*self.deck.row(state, self.seat), choice)
        is_secret = self.secret or (self.deck.name, self.seat) in state.secrets
        return state.put(self.deck.name, row, seat=self.seat, secret=is_secret)

    def secret_to(self) -> Seat | None:
        return self.seat if self.secret else None


@dataclass(frozen=True)
class Discard(Effect):
    deck: Deck[Any]
    seat: Seat | None

    def play(self, state: State) -> State:
        for _ in self.deck.row(state, self.seat):
            state = self.deck.take(state, 0, self.seat)
        return state
