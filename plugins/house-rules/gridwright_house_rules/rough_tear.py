from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from gridwright import (
    Action,
    Chance,
    Choices,
    IllegalAction,
    Number,
    Numbers,
    Options,
    Seat,
    State,
    Step,
    Variant,
    hookimpl,
)
from gridwright_tape_worm.game import hand, legal_hands, with_hand

VARIANT = Variant(
    "rough-tear",
    games=["tape-worm"],
    rule="Tape tears roughly: each segment comes out up to {error} longer or shorter than you meant.",
    options=[Number("error", "Largest error", default=1, low=1, high=5)],
)

Hand = tuple[int, ...]


@dataclass
class Tearings(Choices[Hand]):
    meant: Hand
    error: int
    legal: Numbers

    def held(self, length: int) -> int:
        return min(max(length, self.legal.low), self.legal.high)

    def __iter__(self) -> Iterator[Hand]:
        def extend(torn: Hand) -> Iterator[Hand]:
            if len(torn) == len(self.meant):
                yield torn
                return
            meant = self.meant[len(torn)]
            for length in range(max((self.held(meant - self.error), *torn)), self.held(meant + self.error) + 1):
                yield from extend((*torn, length))

        return extend(())

    def sample(self, rng: Random) -> Hand:
        return tuple(sorted(self.held(length + rng.randint(-self.error, self.error)) for length in self.meant))

    def read(self, words: Sequence[str]) -> Hand:
        torn = self.legal.read(words)
        if any(abs(got - meant) > self.error for got, meant in zip(torn, self.meant, strict=True)):
            raise IllegalAction(f"each length must be within {self.error} of the length that was meant")
        return torn


@dataclass(frozen=True)
class Torn(Chance):
    verb = "torn"
    prompt = "Measure the segments as they came out"

    seat: Seat
    error: int

    def choices(self, state: State) -> Tearings | None:
        meant = hand(state, self.seat)
        return Tearings(meant, self.error, legal_hands(state.game)) if meant else None

    def play(self, state: State, choice: Hand) -> State:
        return with_hand(state, self.seat, choice)

    def secret_to(self) -> Seat:
        return self.seat


@hookimpl
def after_action(seat: Seat, action: Action, options: Options) -> Iterator[Step]:
    if action.verb == "tear":
        yield Torn(seat, options.error)
