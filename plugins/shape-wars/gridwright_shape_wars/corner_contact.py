from collections.abc import Iterator

from gridwright import Avoid, Cells, Choice, Constraint, Options, Seat, State, Touch, Variant, hookimpl

from .game import latest_shape

WHOSE = {"all": "your pieces", "last": "your latest shape"}

VARIANT = Variant(
    "corner-contact",
    games=["shape-wars"],
    replaces={"contact"},
    rule=lambda options: (
        f"Each later shape must touch {WHOSE[options.anchor]} at a corner, "
        f"and may not share an edge with {WHOSE[options.avoid]}."
    ),
    options=[
        Choice("avoid", "Whose edges are barred", default="all", choices=["all", "last"]),
        Choice("anchor", "Whose corners count", default="all", choices=["all", "last"]),
    ],
)


def latest(state: State, seat: Seat) -> Cells:
    """What a seat still owns of its latest shape or, if that is nothing, all its pieces."""
    return latest_shape(state, seat) & state.pieces[seat] or state.pieces[seat]


@hookimpl
def placement_rules(state: State, seat: Seat, options: Options) -> Iterator[Constraint]:
    if mine := state.pieces[seat]:
        avoided = mine if options.avoid == "all" else latest(state, seat)
        anchors = mine if options.anchor == "all" else latest(state, seat)
        yield Avoid(state.grid.edge_neighbours(avoided), "may not share an edge with " + WHOSE[options.avoid])
        yield Touch(state.grid.corner_neighbours(anchors), "must touch a corner of " + WHOSE[options.anchor])
