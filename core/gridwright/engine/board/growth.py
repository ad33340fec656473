"""Searches over linked sets of cells. Nothing here knows about seats or rules."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from .grid import Cells, Spread, each, flood, pick


def grow(anchors: Cells, free: Cells, size: int, spread: Spread, random: Callable[[], float]) -> Cells:
    """Grow one of the anchors into a random shape of `size`, or into all of its pocket if that is smaller."""
    shape, frontier = 0, anchors
    while frontier:
        # `pick`, spelt out: this loop is where a random game spends most of its time.
        skip = int(random() * frontier.bit_count())
        while skip:
            frontier &= frontier - 1
            skip -= 1
        shape |= frontier & -frontier
        if not (size := size - 1):
            break
        frontier = spread(shape) & free
    return shape


def grow_between(anchors: Cells, targets: Cells, free: Cells, size: int, spread: Spread, rng: Random) -> Cells:
    """A random shape that joins an anchor to a target, of `size` if its pocket allows; 0 if they are too far apart."""
    rings, reached = [anchors], anchors
    while len(rings) < size:
        rings.append(spread(reached) & free)
        reached |= rings[-1]
    if not (cell := pick(reached & targets, rng)):
        return 0
    shape = cell
    for ring in reversed(rings[: next(steps for steps, ring in enumerate(rings) if ring & cell)]):
        shape |= (cell := pick(spread(cell) & ring, rng))
    for _ in range(size - shape.bit_count()):
        shape |= pick(spread(shape) & free, rng)
    return shape


def largest_pocket(anchors: Cells, free: Cells, spread: Spread, enough: int) -> int:
    """The most free cells that are linked together with an anchor. Counting stops at `enough`."""
    largest = 0
    while anchors and largest < enough:
        pocket = anchors & -anchors
        while (size := pocket.bit_count()) < enough and (frontier := spread(pocket) & free):
            pocket |= frontier
        anchors &= ~pocket
        if size > largest:
            largest = size
    return largest


def every_shape(anchors: Cells, free: Cells, size: int, spread: Spread) -> Iterator[Cells]:
    """Each linked set of `size` free cells that holds an anchor, once (Redelmeier's method)."""

    def extend(shape: Cells, untried: Cells, unseen: Cells, missing: int) -> Iterator[Cells]:
        while untried:
            cell = untried & -untried
            untried ^= cell
            if missing == 1:
                yield shape | cell
            else:
                fresh = spread(cell) & unseen
                yield from extend(shape | cell, untried | fresh, unseen ^ fresh, missing - 1)

    for anchor in each(anchors):
        free ^= anchor  # Every shape that holds this anchor is listed now, so later ones leave it out.
        yield from extend(0, anchor, free, size)


def joinable(groups: Sequence[Cells], free: Cells, size: int, spread: Spread) -> Cells:
    """The cells in some linked set of `size` free cells that has a cell in each group.

    Listing the sets could take minutes. This is the Dreyfus-Wagner recurrence for
    Steiner trees, on every cell at once: `reach[some][n]` holds the cells that at most
    `n` linked cells can join to `some` of the groups.
    """
    reach = [[0] * (size + 1) for _ in range(1 << len(groups))]
    for index, group in enumerate(groups):
        reach[1 << index][1] = group & free
    for some, row in enumerate(reach):
        part = some
        while (part := (part - 1) & some) > some ^ part:
            for used, ours in enumerate(reach[part]):
                if ours:
                    for more, theirs in enumerate(reach[some ^ part][1 : size - used + 2]):
                        row[used + more] |= ours & theirs
        for n in range(2, size + 1):
            row[n] |= row[n - 1] | spread(row[n - 1]) & free
    cells = unchecked = reach[-1][size]
    while unchecked:
        pocket = flood(unchecked & -unchecked, free, spread)
        unchecked &= ~pocket
        if pocket.bit_count() < size:
            cells &= ~pocket
    return cells
