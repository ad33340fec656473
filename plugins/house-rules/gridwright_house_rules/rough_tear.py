from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridwright import Action, Chance, Drawn, IllegalAction, Number, Options, Seat, State, Step, Variant, hookimpl
from gridwright_tape_worm.game import hand, legal_hands, with_hand

VARIANT = Variant(
    "rough-tear",
    games=["tape-worm"],
    rule="Tape tears roughly: each segment comes out up to {error} longer or shorter than you meant.",
    options=[Number("error", "Largest error", default=1, low=1, high=5)],
)

Hand = tuple[int, ...]


@dataclass(frozen=True)
class Torn(Chance):
    verb = "torn"
    prompt = "Measure the segments as they came out"

    seat: Seat
    error: int

    def choices(self, state: State) -> Drawn[Hand] | None:
        meant, legal, errors = hand(state, self.seat), legal_hands(state.game), range(-self.error, self.error + 1)
        each = [[min(max(length + error, legal.low), legal.high) for error in errors] for length in meant]

        def read(words: Sequence[str]) -> Hand:
            torn = legal.read(words)
            if any(got not in near for got, near in zip(torn, each, strict=True)):
                raise IllegalAction(f"each length must be within {self.error} of the length that was meant")
            return torn

        return Drawn(lambda pick: tuple(sorted(map(pick, each))), read) if meant else None

    def play(self, state: State, choice: Hand) -> State:
        return with_hand(state, self.seat, choice)

    def secret_to(self) -> Seat:
        return self.seat


@hookimpl
def after_action(seat: Seat, action: Action, options: Options) -> Iterator[Step]:
    if action.verb == "tear":
        yield Torn(seat, options.error)
