from dataclasses import replace

from gridwright import Number, Options, Pattern, Seat, State, hookimpl

from .blanks import WHO
from .refusals import binds_nobody
from .wording import counted

VARIANT = Pattern(
    "head-start",
    form="At the start, {who} scores {points} extra points.",
    keywords=["handicap komi compensation advantage second player balance points"],
    phrases=dict.fromkeys(["# point|extra", "start|handicap|komi of #"], lambda points: {"points": points}),
    rule=lambda options, words: f"{words.who} scores {counted(options.points, 'extra point')}.",
    options=[
        replace(WHO, default="others", choices=["others", "first"]),
        Number("points", "Points", default=2, low=1, high=50, tries=[1, 3, 4, 6, 9, 14]),
    ],
    unfit=binds_nobody,
    order_matters=False,
    maker="Gridwright",
)


@hookimpl
def score(state: State, seat: Seat, options: Options) -> int:
    first = state.first
    return 0 if first is None or (seat == first) != (options.who == "first") else int(options.points)
