from gridwright import Number, Options, Seat, State, Variant, hookimpl

VARIANT = Variant(
    "handicap",
    rule=lambda options: (
        f"Everyone but the first mover gets {options.points} extra point{'' if options.points == 1 else 's'}."
    ),
    options=[Number("points", "Extra points", default=2, low=1, high=50)],
    needs_turns=True,
    order_matters=False,
)


@hookimpl
def score(state: State, seat: Seat, options: Options) -> int:
    return 0 if state.first in (None, seat) else int(options.points)
