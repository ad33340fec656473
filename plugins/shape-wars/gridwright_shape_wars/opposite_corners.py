from collections.abc import Iterator

from gridwright import Avoid, Cells, Constraint, Mark, NamedArea, Seat, State, Token, Touch, Variant, hookimpl

from .game import homes

VARIANT = Variant(
    "opposite-corners",
    games=["shape-wars"],
    replaces={"start"},
    rule="If you have no piece on the board, your shape must cover your home corner, which your opponent may not: "
    "top left for the first player, bottom right for the second.",
    order_matters=False,
)


def home(state: State, seat: Seat) -> Cells:
    return homes(state)[seat]


@hookimpl
def placement_rules(state: State, seat: Seat) -> Iterator[Constraint]:
    if all(state.pieces):
        return
    if not state.pieces[seat]:
        if free_home := home(state, seat) & state.empty:
            yield Touch(free_home, "must cover your home corner")
        else:
            yield Touch(sum(homes(state)), "must cover a free corner, since your home is taken")
    for opponent in state.opponents(seat):
        if not state.pieces[opponent]:
            yield Avoid(home(state, opponent), "may not cover your opponent's home corner")


@hookimpl
def areas() -> Iterator[NamedArea]:
    def their_homes(state: State, seat: Seat) -> Cells:
        return sum([home(state, opponent) for opponent in state.opponents(seat)])

    yield NamedArea("my-home", "your home", home)
    yield NamedArea("their-home", "an opponent's home", their_homes)


@hookimpl
def describe(state: State) -> Iterator[Mark]:
    for seat in state.seats:
        if not state.pieces[seat] and (free_home := home(state, seat) & state.empty):
            x, y = state.grid.position(free_home)
            yield Token("ring", x + 0.5, y + 0.5, size=0.6, seats=[seat], label="Home")
