from collections.abc import Iterator
from dataclasses import dataclass

from gridwright import Decision, Instead, OneOf, Seat, State, Variant, hookimpl
from gridwright_shape_wars.game import PlaceRoll, Roll

VARIANT = Variant(
    "two-dice",
    games=["shape-wars"],
    rule="Roll two dice, and pick either number as your roll.",
    rewords={"die": "You need two {die}-sided dice.", "roll": "Place one shape of that many pieces on empty cells."},
    order_matters=False,
    maker="Gridwright",
)


class FirstDie(Roll):
    prompt = "Roll the first die"

    def play(self, state: State, choice: int) -> State:
        return state.then(SecondDie(self.seat, choice))


@dataclass(frozen=True)
class SecondDie(Roll):
    prompt = "Roll the second die"

    first: int

    def play(self, state: State, choice: int) -> State:
        low, high = sorted((self.first, choice))
        return state.then(PlaceRoll(self.seat, choice) if low == high else Pick(self.seat, (low, high)))


@dataclass(frozen=True)
class Pick(Decision):
    verb = "pick"
    prompt = "Pick one of the two dice"

    dice: tuple[int, int]

    def choices(self, state: State) -> OneOf[int]:
        return OneOf(self.dice)

    def play(self, state: State, choice: int) -> State:
        return state.then(PlaceRoll(self.seat, choice))


@hookimpl
def turn_steps(seat: Seat) -> Iterator[Instead]:
    yield Instead("roll", FirstDie(seat))
