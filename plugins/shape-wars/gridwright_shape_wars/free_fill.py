from collections.abc import Iterator

from gridwright import Instead, Number, Options, Place, Rules, Seat, State, Variant, hookimpl

VARIANT = Variant(
    "free-fill",
    games=["shape-wars"],
    rule="If your turn begins with your opponent blocked, do not roll: place one shape of any size up to {max_size}.",
    options=[Number("max_size", "Largest shape", default=6, low=1, high=8)],
    order_matters=False,
)


def fills_freely(state: State, seat: Seat, rules: Rules) -> bool:
    opponents = state.opponents(seat) if VARIANT.name in rules.options else ()
    for opponent in opponents:
        if not rules.is_blocked(state, opponent):
            return False
    return bool(opponents)


@hookimpl
def turn_steps(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Instead]:
    if fills_freely(state, seat, rules):
        yield Instead("roll", Place(seat, options.max_size, or_fewer=True))
