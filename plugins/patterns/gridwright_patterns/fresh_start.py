from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from gridwright import Cells, Decision, Holding, Mark, Number, OneCell, Options, Pattern, Rules, Seat, State, hookimpl
from gridwright_shape_wars.game import give_shape, supply

from .blanks import WHERE, WITHIN, copies, shading
from .phrases import NEARNESS
from .refusals import nothing_to_cover


def rule(options: Options, words: Options) -> str:
    times = "Once" if options.times == 1 else f"Up to {options.times} times"
    where = "" if options.where == "anywhere" else f" {words.within} {words.where}"
    return (
        f"{times} a game, if you are blocked and have a piece left, you must put it on any empty cell{where}, "
        "in place of your turn. The game does not end while someone still has to."
    )


VARIANT: Pattern = Pattern(
    "fresh-start",
    games=["shape-wars"],
    form="Up to {times} times, a blocked player starts again on an empty cell {within} {where}.",
    keywords=["restart respawn blocked stuck escape comeback rescue chance"],
    phrases=NEARNESS | {"# time": lambda times: {"times": times}},
    rule=rule,
    options=[replace(WHERE, default="anywhere"), WITHIN, Number("times", "Times each", default=1, low=1, high=5)],
    unfit=nothing_to_cover,
    order_matters=False,
    maker="Gridwright",
)


def counter(options: Options) -> str:
    """The name under which one copy counts its uses."""
    return f"fresh-start.{options.where}.{options.within}.{options.times}"


def uses_left(state: State, seat: Seat, options: Options) -> int:
    return int(options.times - state.get(counter(options), 0, seat=seat))


class Offer(NamedTuple):
    """Where one copy lets a seat start again. Offers sort with the fewest cells first."""

    size: int
    cells: Cells
    counter: str
    area: str


@dataclass(frozen=True)
class Restart(Decision):
    verb = "restart"
    prompt = "You are blocked: pick a cell to start again on"
    keeps_game_open = True

    offers: tuple[Offer, ...]

    def choices(self, state: State) -> OneCell:
        cells = reduce(or_, (offer.cells for offer in self.offers))
        areas = ", or of ".join(dict.fromkeys(offer.area for offer in self.offers))
        return OneCell(state.grid, cells, f"you must start again on an empty cell of {areas}")

    def play(self, state: State, choice: Cells) -> State:
        used = min(offer for offer in self.offers if offer.cells & choice).counter
        return give_shape(state.put(used, state.get(used, 0, seat=self.seat) + 1, seat=self.seat), choice, self.seat)


def offers(state: State, seat: Seat, rules: Rules) -> Iterator[Offer]:
    for options in copies(VARIANT.name, rules):
        area = rules.area(options.where, options.within)
        if (cells := area.cells(state, seat) & state.empty) and uses_left(state, seat, options):
            yield Offer(cells.bit_count(), cells, counter(options), area.words)


@hookimpl
def blocked_steps(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Restart]:
    """A turn has one restart, so the first copy speaks for them all."""
    is_first_copy = counter(options) == counter(copies(VARIANT.name, rules)[0])
    if is_first_copy and supply(state, seat) > 0 and (on_offer := sorted(offers(state, seat, rules))):
        yield Restart(seat, tuple(on_offer))


@hookimpl
def describe(state: State, options: Options, rules: Rules) -> Iterator[Mark]:
    for seat in state.seats:
        yield Holding(seat, "Fresh starts left", uses_left(state, seat, options))
    if options.where != "anywhere":
        yield from shading(state, options, rules, "Start again here")
