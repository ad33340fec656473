from collections.abc import Iterator

from gridwright import Constraint, Mark, Options, Pattern, Rules, Seat, State, Touch, hookimpl

from .blanks import STARTING, UNTIL, WHERE, WHO, WITHIN, binds, is_in_force, shading
from .phrases import NEARNESS, ROUNDS
from .refusals import misses_every_shape, no_rounds
from .wording import reason, when_and_who


def unfit(state: State, options: Options, rules: Rules) -> str | None:
    area = rules.area(options.where, options.within)
    if area.is_fixed and all(area.cells(state, seat) == state.grid.cells for seat in state.seats):
        return "its area is the whole board, so every shape covers some of it"
    return misses_every_shape(state, options, rules)


VARIANT = Pattern(
    "reach-for",
    form="In rounds {starting} to {until}, {who} must cover a cell {within} {where}, if they can.",
    keywords=["must force touch contest towards race fight opening"],
    phrases=NEARNESS | ROUNDS,
    rule=lambda options, words: (
        f"{when_and_who(options)}your shape must cover a cell {words.within} {words.where}, "
        "if a shape of that size can."
    ),
    options=[WHERE, WITHIN, WHO, STARTING, UNTIL],
    check=no_rounds,
    unfit=unfit,
    needs_placing=True,
    order_matters=False,
    maker="Gridwright",
)


@hookimpl
def placement_rules(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Constraint]:
    area = rules.area(options.where, options.within)
    if (cells := area.cells(state, seat) & state.empty) and binds(state, seat, options, rules):
        why = reason(f"must cover some of {area.words}", options.starting, options.until, options.who)
        yield Touch(cells, why, if_possible=True)


@hookimpl
def describe(state: State, options: Options, rules: Rules) -> Iterator[Mark]:
    if is_in_force(state, options):
        yield from shading(state, options, rules, "Reach for this")
