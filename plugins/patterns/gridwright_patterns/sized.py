from collections.abc import Iterator
from functools import cache, lru_cache
from random import Random

from gridwright import Constraint, GrownShapes, Number, Options, Pattern, Rules, Seat, Sized, State, Tray, hookimpl

from .blanks import STARTING, UNTIL, WHO, binds, is_for_whole_game
from .phrases import ROUNDS, Phrases
from .refusals import binds_nobody, no_rounds
from .wording import counted, reason, when_and_who

LARGEST_GROWN = 8
"""The page cannot light the cells of a larger shape in time."""
_ACTIONS_TO_SEE_SIZES = 40

_OVER, _UNDER = "bigger|larger|longer|more than #", "smaller|shorter|fewer|less than #"
SIZES: Phrases = {
    "# to #": lambda least, most: {"least": least, "most": most},
    "least # ... most #": lambda least, most: {"least": least, "most": most},
    "exactly #": lambda size: {"least": size, "most": size},
    f"not ... {_OVER}": lambda most: {"least": 1, "most": most},
    f"not ... {_UNDER}": lambda least: {"least": least},
    _OVER: lambda size: {"least": size + 1},
    _UNDER: lambda size: {"least": 1, "most": size - 1},
    "most|max|maximum|to #": lambda most: {"least": 1, "most": most},
    "least|min|minimum #": lambda least: {"least": least},
}


@cache
def must_have(least: int, most: int) -> str:
    if not most:
        return f"must have at least {counted(least, 'cell')}"
    bound = "exactly" if least == most else "at most" if least == 1 else f"{least} to"
    return f"must have {bound} {counted(most, 'cell')}"


def rule(options: Options, words: Options) -> str:
    unless = "" if is_for_whole_game(options) else ", unless you could otherwise place nothing"
    nearest = "Where another size is called for, take the nearest that is allowed."
    return f"{when_and_who(options)}your shape {must_have(options.least, options.most)}{unless}. {nearest}"


def check(options: Options) -> str | None:
    if 0 < options.most < options.least:
        return f"no shape has at least {options.least} cells and at most {options.most}"
    return no_rounds(options)


@lru_cache(maxsize=1)
def sizes_in_a_game(rules: Rules) -> set[int]:
    """A tray may be filled from a deck, so its sizes are gathered over the first moves of a random game."""
    state, sizes, rng = rules.start(min(rules.player_counts)), set[int](), Random(0)
    for _ in range(_ACTIONS_TO_SEE_SIZES):
        if rules.is_over(state):
            break
        if (seat := rules.to_move(state)) is not None and state.turn:
            sizes.update(rules.room(state, seat).sizes)
        state = rules.apply(state, rules.random_action(state, rng))
    return sizes


def unfit(state: State, options: Options, rules: Rules) -> str | None:
    shapes = rules.room(state, 0).shapes()
    is_tray = isinstance(getattr(shapes, "listed", None), Tray)
    sizes = [size for seat in state.seats for size in rules.room(state, seat).sizes]
    sizes = sorted({*sizes, *(sizes_in_a_game(rules) if is_tray else ())})
    if fill := rules.options.get("free-fill"):
        sizes = sorted({*sizes, fill.max_size})
    allowed = [size for size in sizes if options.least <= size <= (options.most or size)]
    can_stretch = len(sizes) > 1 and options.least <= LARGEST_GROWN and isinstance(shapes, GrownShapes)
    if sizes and (allowed == sizes or not (allowed or can_stretch)):
        span = f"{sizes[0]} to " if len(sizes) > 1 else ""
        return f"every shape in this game has {span}{counted(sizes[-1], 'cell')}"
    return binds_nobody(state, options, rules)


VARIANT = Pattern(
    "sized",
    title="Shape size",
    form="In rounds {starting} to {until}, {who} must place shapes of {least} to {most} cells.",
    keywords=["size small short big bigger large minimum maximum limit single least most not"],
    phrases=ROUNDS | SIZES,
    rule=rule,
    options=[
        Number("least", "Fewest cells", default=2, low=1, high=999, tries=[1, 3]),
        Number("most", "Most cells", default=0, low=0, high=999, words={0: "any number of"}, tries=[3, 4, 5, 12, 20]),
        WHO,
        STARTING,
        UNTIL,
    ],
    check=check,
    unfit=unfit,
    needs_placing=True,
    order_matters=False,
    maker="Gridwright",
)


@hookimpl
def placement_rules(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Constraint]:
    if binds(state, seat, options, rules):
        why = reason(must_have(options.least, options.most), options.starting, options.until, options.who)
        yield Sized(options.least, options.most or None, why, unless_blocked=not is_for_whole_game(options))
