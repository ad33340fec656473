from collections.abc import Iterator

from gridwright import Avoid, Constraint, Mark, Options, Pattern, Rules, Seat, State, hookimpl

from .blanks import STARTING, UNTIL, WHERE, WHO, WITHIN, binds, is_for_whole_game, is_in_force, shading
from .phrases import NEARNESS, ROUNDS
from .refusals import misses_every_shape, no_rounds
from .wording import reason, when_and_who


def rule(options: Options, words: Options) -> str:
    unless = "" if is_for_whole_game(options) else ", unless you could otherwise place nothing"
    return f"{when_and_who(options)}you may not cover any cell {words.within} {words.where}{unless}."


VARIANT = Pattern(
    "keep-out",
    form="In rounds {starting} to {until}, {who} may not cover cells {within} {where}.",
    keywords=["close block forbid ban barred avoid stay away not off-limits safe protect zone centre middle"],
    phrases=NEARNESS | ROUNDS | {"not ... touch|cover|enter|reach": dict},
    rule=rule,
    options=[WHERE, WITHIN, WHO, STARTING, UNTIL],
    check=no_rounds,
    unfit=misses_every_shape,
    needs_placing=True,
    order_matters=False,
    maker="Gridwright",
)


@hookimpl
def placement_rules(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Constraint]:
    if binds(state, seat, options, rules):
        area = rules.area(options.where, options.within)
        why = reason(f"may not cover {area.words}", options.starting, options.until, options.who)
        yield Avoid(area.cells(state, seat), why, unless_blocked=not is_for_whole_game(options))


@hookimpl
def describe(state: State, options: Options, rules: Rules) -> Iterator[Mark]:
    if is_in_force(state, options):
        yield from shading(state, options, rules, "Keep out")
