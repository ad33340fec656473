from collections.abc import Iterator

from gridwright import Aim, ExtraTurn, Mark, Options, Pattern, Rules, Seat, State, hookimpl

from .blanks import STARTING, UNTIL, WHERE, WHO, WITHIN, binds, is_in_force, shading
from .phrases import NEARNESS, ROUNDS
from .refusals import misses_every_shape, no_rounds
from .wording import when_and_who

A_TURN = 4
"""What bots take an extra turn to be worth, in points."""

VARIANT = Pattern(
    "go-again",
    form="In rounds {starting} to {until}, {who} takes another turn after covering a cell {within} {where}.",
    keywords=["extra another free bonus turn twice"],
    phrases=NEARNESS | ROUNDS,
    rule=lambda options, words: (
        f"{when_and_who(options)}take another turn when your shape covers a cell {words.within} {words.where}."
    ),
    options=[WHERE, WITHIN, WHO, STARTING, UNTIL],
    check=no_rounds,
    unfit=misses_every_shape,
    needs_placing=True,
    order_matters=False,
    maker="Gridwright",
)


@hookimpl
def after_action(state: State, seat: Seat | None, before: State, options: Options, rules: Rules) -> Iterator[ExtraTurn]:
    """The area, and who leads, are judged as they were when the shape was chosen."""
    if seat is not None and len(state.placed) > len(before.placed):
        area = rules.area(options.where, options.within)
        if state.placed[-1].cells & area.cells(before, seat) and binds(before, seat, options, rules):
            yield ExtraTurn(seat)


@hookimpl
def aims(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Aim]:
    cells = rules.area(options.where, options.within).cells(state, seat) & state.empty
    if cells and binds(state, seat, options, rules):
        yield Aim(cells, [A_TURN])


@hookimpl
def describe(state: State, options: Options, rules: Rules) -> Iterator[Mark]:
    if is_in_force(state, options):
        yield from shading(state, options, rules, "Go again")
