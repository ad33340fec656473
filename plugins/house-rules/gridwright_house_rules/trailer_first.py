from collections.abc import Iterator

from gridwright import Round, Rules, Seat, State, Variant, hookimpl

VARIANT = Variant(
    "trailer-first",
    replaces={"round"},
    rule="After the first round, each round goes from the lowest score up. Ties keep the first round's order.",
    needs_scores=True,
    order_matters=False,
)


@hookimpl
def seat_order(state: State, order: tuple[Seat, ...], rules: Rules) -> Iterator[Round]:
    if state.round > 1:
        scores = rules.scores(state)
        yield Round(sorted(order, key=lambda seat: scores[seat]))
