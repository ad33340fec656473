from collections.abc import Iterator

from gridwright import Aim, Effect, Mark, Number, Options, Pattern, Rules, Seat, State, hookimpl

from .blanks import WHERE, WITHIN, copies, shading
from .phrases import NEARNESS
from .refusals import keeps_to_own_board, nothing_to_hold, out_of_reach
from .wording import counted

NEARLY_WON, WON = 15, 1000
"""What bots take these to be worth, in points."""


def holders(state: State, options: Options, rules: Rules) -> list[Seat]:
    cells, pieces = rules.area(options.where, options.within).cells, state.pieces
    return [seat for seat in state.seats if (pieces[seat] & cells(state, seat)).bit_count() >= options.cells]


def unfit(state: State, options: Options, rules: Rules) -> str | None:
    area = rules.area(options.where, options.within)
    areas = [area.cells(state, seat) if area.is_fixed else state.grid.cells for seat in state.seats]
    if keeps_to_own_board(state, rules):
        areas = [cells & state.grid.board(seat).cells for seat, cells in enumerate(areas)]
    most = max(map(state.grid.count, areas))
    if most < options.cells:
        return f"it asks for {options.cells} cells, and its area has only {most}"
    if (game := rules.options.get("shape-wars")) and game.pieces < options.cells:
        return f"it asks for {options.cells} cells, and a player has only {counted(game.pieces, 'piece')}"
    if holders(state, options, rules):
        return "someone holds that many cells before play begins"
    return out_of_reach(state, options, rules)


def rule(options: Options, words: Options) -> str:
    where = "" if options.where in ("anywhere", "mine") else f" {words.within} {words.where}"
    return f"If you are the first to hold {counted(options.cells, 'cell')}{where}, you win, whatever else would decide."


VARIANT = Pattern(
    "goal",
    form="The first to hold {cells} cells {within} {where} wins.",
    keywords=["win victory objective capture control hold race king hill sudden"],
    phrases=NEARNESS | dict.fromkeys(["hold|holding|control #", "# cell|square"], lambda cells: {"cells": cells}),
    rule=rule,
    options=[WHERE, WITHIN, Number("cells", "Cells to hold", default=3, low=1, high=999)],
    check=nothing_to_hold,
    unfit=unfit,
    order_matters=False,
    maker="Gridwright",
)


class EndTurn(Effect):
    def play(self, state: State) -> State:
        return state.end_turn()


@hookimpl(tryfirst=True)
def after_action(state: State, before: State, options: Options, rules: Rules) -> Iterator[Effect]:
    """The win comes at once, so that nothing later in the turn can take it back."""
    if state.pieces != before.pieces and holders(state, options, rules):
        yield EndTurn()


@hookimpl
def end(state: State, options: Options, rules: Rules) -> bool:
    return bool(holders(state, options, rules))


@hookimpl
def winners(state: State, rules: Rules) -> list[Seat]:
    """Seats that reach goals by the same action share the win, so every copy names them all."""
    return [seat for options in copies(VARIANT.name, rules) for seat in holders(state, options, rules)]


@hookimpl
def aims(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Aim]:
    """A cell counts for more the fewer are still needed, by this seat or by an opponent whom it would deny."""
    cells = rules.area(options.where, options.within).cells
    if not (open_cells := cells(state, seat) & state.empty):
        return
    needed = [options.cells - (held & cells(state, holder)).bit_count() for holder, held in enumerate(state.pieces)]
    within_reach = [max(count, 1) for count in needed if count <= open_cells.bit_count()]
    if within_reach:
        steps = range(1, min(needed[seat], open_cells.bit_count() + 1))
        yield Aim(open_cells, [*(count * NEARLY_WON / min(within_reach) for count in steps), WON])


@hookimpl
def describe(state: State, options: Options, rules: Rules) -> Iterator[Mark]:
    yield from shading(state, options, rules, f"Hold {options.cells} to win")
