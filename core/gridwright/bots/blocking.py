"""How far a seat is from being blocked, and shapes that bring that nearer."""

from __future__ import annotations

from itertools import islice
from math import log2
from random import Random

from gridwright import Cells, Grid, GrownShapes, Rules, Seat, State

from .rings import rings

_MOST_COUNTED = 200
_MOST_TO_JOIN_EXACTLY = 7


def is_mostly_unplayed(rules: Rules, state: State, seat: Seat) -> bool:
    """Whether a seat has on the board less than its supply, and less than half of an equal share of the open cells."""
    played, share = state.pieces[seat].bit_count(), (state.grid.cells & ~state.barred).bit_count() / len(state.seats)
    return rules.has_placing and played < min(rules.room(state, seat).supply, share / 2)


def cells_to_block(rules: Rules, state: State, blocker: Seat, victim: Seat) -> float:
    """Roughly how many cells the blocker must still place, to take every cell at which the victim could go on."""
    ours, theirs = rules.room(state, blocker), rules.room(state, victim)
    if not theirs.is_open:
        return 0
    if theirs.anchors == theirs.free:  # Its own list of shapes says where it can go on.
        return 4 * log2(1 + sum(1 for _ in islice(theirs.shapes(), _MOST_COUNTED)))
    wanted, total, furthest = theirs.anchors, 0, 0
    for distance, ring in enumerate(rings(ours.anchors, state.empty, ours.spread, wanted)):
        if hit := ring & wanted:
            total, furthest, wanted = total + distance * hit.bit_count(), distance, wanted ^ hit
    count = theirs.anchors.bit_count()
    # A cell that is out of reach, or barred to the blocker for now, needs the victim's help.
    return (
        count
        + 0.7 * furthest
        + 0.3 * total / count
        + 6 * wanted.bit_count()
        + (theirs.anchors & ~ours.free).bit_count()
    )


def covering(choices: GrownShapes, wanted: Cells) -> Cells:
    """A legal shape that covers every wanted cell; 0 if there is none."""
    room, most = choices.room, max(choices.sizes, default=0)
    if not wanted or wanted & ~room.free or wanted.bit_count() > min(most, _MOST_TO_JOIN_EXACTLY):
        return 0
    near = rings(wanted & -wanted, room.free, room.spread, most=most)
    if wanted & ~sum(near) or not sum(near) & room.anchors:
        return 0
    return choices.covering(wanted) or 0


def approaching(choices: GrownShapes, wanted: Cells, empty: Cells, count: int, rng: Random) -> set[Cells]:
    """Legal shapes that head for the wanted cells by short ways, and cover those that they reach."""
    room, spread, random, shapes = choices.room, choices.room.spread, rng.random, set[Cells]()
    if not (wanted and choices.sizes):
        return shapes
    for _ in range(count):
        size = choices.sizes[-1] if random() < 0.7 else rng.choice(choices.sizes)
        shape, frontier, ways = 0, room.anchors, [0]
        while shape.bit_count() < size and frontier:
            if shape & ways[0] or not ways[0]:
                left = wanted & ~shape or wanted
                ways = rings(left if random() < 0.5 else Grid.pick(left, rng), empty, spread, frontier)
            nearest = next((ring & frontier for ring in ways if ring & frontier), frontier)
            shape |= Grid.pick(frontier if random() < 0.08 else nearest, rng)
            frontier = spread(shape) & room.free
        if choices.fits(shape):
            shapes.add(shape)
    return shapes
