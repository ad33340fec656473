from gridwright import Number, Options, Pattern, Rules, State, hookimpl

from .blanks import copies


def unfit(state: State, options: Options, rules: Rules) -> str | None:
    if not rules.ends_on_points:
        return "the game is not won on points, so nobody would have won"
    earliest = min(copy.round for copy in copies(VARIANT.name, rules))
    return f"the game already ends after round {earliest}" if earliest < options.round else None


VARIANT: Pattern = Pattern(
    "last-round",
    form="The game ends after round {round}.",
    keywords=["end shorter length time limit stop finish timer long"],
    phrases=dict.fromkeys(
        ["after|at|to|of|only|lasts # round|turn", "# round game|limit", "round|turn #"],
        lambda number: {"round": number},
    ),
    rule="The game ends after round {round}, if it has not ended before.",
    options=[Number("round", "Last round", default=8, low=1, high=99)],
    unfit=unfit,
    order_matters=False,
    maker="Gridwright",
)


@hookimpl
def end(state: State, options: Options) -> bool:
    return bool(state.round > options.round)
