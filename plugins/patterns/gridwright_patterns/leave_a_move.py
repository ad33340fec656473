from collections.abc import Iterator

from gridwright import Cells, Constraint, Number, Options, Pattern, Rules, Seat, State, Veto, hookimpl

from .blanks import STARTING, WHO, binds
from .phrases import ROUNDS
from .refusals import binds_nobody, keeps_to_own_board, no_rounds
from .wording import reason, when_and_who


def unfit(state: State, options: Options, rules: Rules) -> str | None:
    if keeps_to_own_board(state, rules):
        return "each player has a board of their own, so no shape is in an opponent's way"
    return "nobody has an opponent" if len(state.sides) == 1 else binds_nobody(state, options, rules)


VARIANT = Pattern(
    "leave-a-move",
    form="In rounds {starting} to {until}, {who} may not leave an opponent unable to place.",
    keywords=["wall-in walling shut-out block trap box surround enclose smother"],
    phrases=ROUNDS,
    rule=lambda options, _: f"{when_and_who(options)}your shape may not block an opponent who could place before it.",
    options=[WHO, STARTING, Number("until", "Last round", default=4, low=1, high=30, tries=[2, 6])],
    check=no_rounds,
    unfit=unfit,
    needs_placing=True,
    order_matters=False,
    maker="Gridwright",
)


@hookimpl
def placement_rules(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Constraint]:
    if seat != state.owner or not binds(state, seat, options, rules):
        return
    at_risk = [opponent for opponent in state.opponents(seat) if not rules.is_blocked(state, opponent)]
    after = rules.placing(state, seat)

    def blocks(shape: Cells) -> bool:
        position = after(shape)
        return any(rules.is_blocked(position, opponent) for opponent in at_risk)

    if at_risk:
        yield Veto(blocks, reason("may not block an opponent", options.starting, options.until, options.who))
