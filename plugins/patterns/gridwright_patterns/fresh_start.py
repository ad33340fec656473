from collections.abc import Iterator
from dataclasses import dataclass, replace

from gridwright import Cells, Decision, Holding, Mark, Number, OneCell, Options, Pattern, Rules, Seat, State, hookimpl
from gridwright_shape_wars.game import give_shape, supply

from .blanks import WHERE, WITHIN, shading
from .refusals import nothing_to_cover
from .wording import of_area


def rule(options: Options, words: Options) -> str:
    times = "Once" if options.times == 1 else f"Up to {options.times} times"
    where = "" if options.where == "anywhere" else f" {of_area(options.within, words.where)}"
    return (
        f"{times} a game, if you are blocked and have a piece left, you must put it on any empty cell{where}, "
        "in place of your turn. The game does not end while someone still has to."
    )


VARIANT = Pattern(
    "fresh-start",
    games=["shape-wars"],
    form="Up to {times} times, a blocked player starts again on an empty cell within {within} of {where}.",
    keywords=["restart respawn blocked stuck escape comeback rescue chance"],
    rule=rule,
    options=[replace(WHERE, default="anywhere"), WITHIN, Number("times", "Times each", default=1, low=1, high=5)],
    unfit=nothing_to_cover,
    order_matters=False,
    maker="Gridwright",
)

LAST_TURN = "fresh-start.turn"
"""Holds the turn of the latest restart, so that two copies do not both have one in it."""


def counter(options: Options) -> str:
    """The name under which one copy counts its uses."""
    return f"fresh-start.{options.where}.{options.within}.{options.times}"


@dataclass(frozen=True)
class Restart(Decision):
    verb = "restart"
    prompt = "You are blocked: pick a cell to start again on"
    keeps_game_open = True

    cells: Cells
    area: str
    counter: str

    def choices(self, state: State) -> OneCell | None:
        reason = f"you must start again on an empty cell of {self.area}"
        return None if state.get(LAST_TURN) == state.turn else OneCell(state.grid, self.cells, reason)

    def play(self, state: State, choice: Cells) -> State:
        state = state.put(self.counter, state.get(self.counter, 0, seat=self.seat) + 1, seat=self.seat)
        return give_shape(state.put(LAST_TURN, state.turn), choice, self.seat)


@hookimpl(tryfirst=True)  # Before any chance to end the turn.
def blocked_steps(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Restart]:
    area = rules.area(options.where, options.within)
    cells = area.cells(state, seat) & state.empty
    if cells and supply(state, seat) > 0 and state.get(counter(options), 0, seat=seat) < options.times:
        yield Restart(seat, cells, area.words, counter(options))


@hookimpl
def describe(state: State, options: Options, rules: Rules) -> Iterator[Mark]:
    for seat in state.seats:
        yield Holding(seat, "Fresh starts left", options.times - state.get(counter(options), 0, seat=seat))
    if options.where != "anywhere":
        yield from shading(state, options, rules, "Start again here")
