"""How many cells each side would reach first."""

from collections.abc import Sequence
from functools import lru_cache

from gridwright import Cells, Grid, Room, Rules, Seat, State

from .rings import Spread


def share_a_board(rules: Rules, state: State, seat: Seat, other: Seat) -> bool:
    """Whether two seats may place on the same board. On boards of their own, that takes an `OnBoard` rule."""
    grid = state.grid
    if grid.boards == 1:
        return True
    return rules.has_placing and bool(rules.room(state, seat).free & rules.room(state, other).free)


def race(ours: Cells, our_free: Cells, theirs: Cells, their_free: Cells, spread: Spread) -> tuple[Cells, Cells]:
    """The cells that each side reaches first, spreading at one pace. A dead heat goes to both."""
    all_ours, all_theirs = ours, theirs
    while ours and theirs:
        unclaimed = ~(all_ours | all_theirs)
        all_ours |= (ours := spread(ours) & our_free & unclaimed)
        all_theirs |= (theirs := spread(theirs) & their_free & unclaimed)
    claimed = all_ours | all_theirs
    front, left = (ours, our_free & ~claimed) if ours else (theirs, their_free & ~claimed)
    rest = left
    while front := spread(front) & left:
        left ^= front
    return (all_ours | rest ^ left, all_theirs) if ours else (all_ours, all_theirs | rest ^ left)


def territories(
    grid: Grid, shapes: Sequence[Cells], room: Room, anchors: Cells, apart: bool, their_front: Cells, their_free: Cells
) -> list[int]:
    """Roughly, for each shape, how many more cells its seat would reach first than its opponents would.

    It asks no hook, but guesses the seat's next room from this one: it keeps `anchors`, and goes on from a shape's
    edges or, if its shapes lie `apart`, corners. The boards are stacked in a tall grid, so one race serves them all.
    """
    if grid.shape == "wrapped" and len(shapes) > 1:  # Its top and bottom join, so it cannot be stacked.
        return [territories(grid, [it], room, anchors, apart, their_front, their_free)[0] for it in shapes]
    tall, offsets, copies = _stacked(grid, len(shapes))
    placed = sum(shape << offset for shape, offset in zip(shapes, offsets, strict=True))
    free = room.free * copies & ~placed
    if apart:
        free &= ~tall.edge_neighbours(placed)
        front = tall.corner_neighbours(placed)
    else:
        front = tall.edge_neighbours(placed)
    front |= anchors * copies
    spread = tall.neighbours if room.spread == grid.neighbours else tall.edge_neighbours
    ours, theirs = race(front & free, free, their_front * copies & ~placed, their_free * copies & ~placed, spread)
    return [(ours >> at & grid.cells).bit_count() - (theirs >> at & grid.cells).bit_count() for at in offsets]


@lru_cache(maxsize=256)
def _stacked(grid: Grid, count: int) -> tuple[Grid, list[int], int]:
    """A grid with `count` copies of all the boards, where each copy starts, and what copies a set to all."""
    tall = type(grid)(grid.width, grid.height, grid.boards * count)
    corners = list(tall.each(tall.at(0, 0)))[:: grid.boards]
    return tall, [corner.bit_length() - 1 for corner in corners], sum(corners)
