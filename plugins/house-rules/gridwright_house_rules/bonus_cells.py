from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gridwright import Cells, Chance, Mark, Number, Numeral, Options, Scatter, Seat, State, Step, Variant, hookimpl


def check(options: Options, others: Mapping[str, Options]) -> str | None:
    left = others["shape-wars"].size ** 2 // 2 - (others["walls"].pairs if "walls" in others else 0)
    return f"the walls leave room for only {left} pairs" if "walls" in others and options.pairs > left else None


VARIANT = Variant(
    "bonus-cells",
    games=["shape-wars"],
    rewords={"coverage": "Each of your pieces on the board scores a point, plus the extra for a marked cell."},
    rule=lambda options: (
        f"Before play, mark {options.pairs} pair{'' if options.pairs == 1 else 's'} of open cells at random, "
        "each pair mirrored through the centre. "
        f"Each is worth {options.points} extra point{'' if options.points == 1 else 's'} to whoever holds it."
    ),
    options=[
        Number("pairs", "Pairs of bonus cells", default=2, low=1, high=lambda game: game.size**2 // 2),
        Number("points", "Extra points", default=2, low=1, high=10),
    ],
    check=check,
    order_matters=False,
    maker="Gridwright",
)


@dataclass(frozen=True)
class MarkBonuses(Chance):
    verb = "bonus"
    prompt = "Mark the bonus cells"

    pairs: int

    def choices(self, state: State) -> Scatter:
        return Scatter(state.grid, state.empty, self.pairs, "a bonus cell must be open", mirrored=True)

    def play(self, state: State, choice: Cells) -> State:
        return state.put(VARIANT.name, choice)


@hookimpl(trylast=True)  # After any walls.
def setup(options: Options) -> Iterator[Step]:
    yield MarkBonuses(options.pairs)


@hookimpl
def score(state: State, seat: Seat, options: Options) -> int:
    return int(options.points) * state.grid.count(state.get(VARIANT.name, 0) & state.pieces[seat])


@hookimpl
def describe(state: State, options: Options) -> Iterator[Mark]:
    if cells := state.get(VARIANT.name):
        yield Numeral(cells, options.points, "Extra points")
