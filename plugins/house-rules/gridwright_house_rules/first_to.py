from gridwright import Number, Options, Rules, State, Variant, hookimpl

VARIANT = Variant(
    "first-to",
    title="First to a score",
    rule=lambda options: (
        "The game also ends as soon as a turn would begin with someone on "
        f"{options.points} point{'' if options.points == 1 else 's'} or more."
    ),
    options=[Number("points", "Points", default=20, low=1, high=500)],
    needs_scores=True,
    order_matters=False,
    maker="Gridwright",
)


@hookimpl
def end(state: State, options: Options, rules: Rules) -> bool:
    return max(rules.scores(state)) >= int(options.points)
