from collections.abc import Iterator

from gridwright import First, State, Variant, hookimpl

from .game import hand

VARIANT = Variant(
    "shortest-longest",
    title="Shortest longest",
    games=["tape-worm"],
    replaces={"first"},
    rule="Whoever's longest segment is the shortest lays first. Draw lots for a tie.",
)


@hookimpl
def seat_order(state: State) -> Iterator[First]:
    longest = [max(hand(state, seat), default=0) for seat in state.seats]
    yield First([seat for seat in state.seats if longest[seat] == min(longest)])
