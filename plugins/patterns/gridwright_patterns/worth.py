from collections.abc import Iterator
from dataclasses import replace

from gridwright import Aim, Mark, Number, Numeral, Options, Pattern, Rules, Seat, State, hookimpl

from .blanks import WHERE, WHO, WITHIN, is_one_of, shading
from .phrases import NEARNESS, Phrases
from .refusals import binds_nobody, nothing_to_hold, out_of_reach
from .wording import counted, when_and_who

WIDEST_WITH_NUMBERS = 19
"""The cells of a wider board are too small to hold one."""


def difference(points: int) -> str:
    return f"{counted(abs(points), 'point')} {'less' if points < 0 else 'more'}"


_DIFFERENCES = {points: difference(points) for points in range(-9, 10)}
POINTS: Phrases = {
    "# less|fewer": lambda points: {"points": -abs(points)},
    "# point less|fewer|penalty": lambda points: {"points": -abs(points)},
    "lose|cost|minus #": lambda points: {"points": -abs(points)},
    "# more|extra|bonus|point": lambda points: {"points": points},
    "score|worth #": lambda points: {"points": points},
}


def rule(options: Options, words: Options) -> str:
    where = "" if options.where in ("anywhere", "mine") else f" {words.within} {words.where}"
    return f"{when_and_who(options)}each cell{where} that you hold scores {words.points}."


VARIANT = Pattern(
    "worth",
    form="For {who}, each cell held {within} {where} scores {points}.",
    keywords={"score point value bonus double more": {}, "less fewer lose penalty minus cost": {"points": -1}},
    phrases=NEARNESS | POINTS,
    rule=rule,
    options=[
        WHERE,
        WITHIN,
        Number("points", "Points", default=1, low=-9, high=9, words=_DIFFERENCES, tries=[-1]),
        replace(WHO, choices=["everyone", "first", "others"]),
    ],
    check=lambda options: nothing_to_hold(options) if options.points else "0 points would change no score",
    unfit=lambda state, options, rules: binds_nobody(state, options, rules) or out_of_reach(state, options, rules),
    order_matters=False,
    maker="Gridwright",
)


@hookimpl
def score(state: State, seat: Seat, options: Options, rules: Rules) -> int:
    held = state.pieces[seat] & rules.area(options.where, options.within).cells(state, seat)
    counts = held and (options.who == "everyone" or is_one_of(options.who, state, seat, rules))
    return int(options.points) * held.bit_count() if counts else 0


@hookimpl
def aims(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Aim]:
    if is_one_of(options.who, state, seat, rules):
        yield Aim(rules.area(options.where, options.within).cells(state, seat), scores=options.points)


@hookimpl
def describe(state: State, options: Options, rules: Rules) -> Iterator[Mark]:
    for shade in shading(state, options, rules, f"Scores {difference(options.points)}"):
        yield shade
        if state.grid.width <= WIDEST_WITH_NUMBERS:
            yield Numeral(shade.cells, options.points, shade.label)
