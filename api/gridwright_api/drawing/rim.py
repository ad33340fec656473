"""The rim of a wrapped board: beyond each edge, a pale slice of the cells on the far side."""

from collections.abc import Iterable

from markupsafe import Markup

from gridwright.engine import Picture

from .geometry import Cell, Geometry, bounds_of, cells_of, polygon
from .markup import points, tag
from .pieces import GROUND_INSET, bridges, piece

RIM = 0.42


def draw_rim(shape: Geometry, picture: Picture) -> Markup:
    """A shape that crosses an edge runs on into the rim at full strength."""
    pale = [
        tag("path", "ground", d=shape.outlines(_echoes(shape, shape.cells()), GROUND_INSET)),
        tag("path", "barred", d=shape.outlines(_echoes(shape, cells_of(picture["barred"])), GROUND_INSET)),
    ]
    for seat, boxes in enumerate(picture["pieces"]):
        pale += [piece(shape, picture["surface"], seat, cell) for cell in _echoes(shape, cells_of(boxes))]
    crossing = []
    if picture["surface"] != "stones":
        for placed in picture["placed"]:
            cells = set(cells_of(placed["cells"]))
            beside = {(x + right, y + down) for x, y in cells for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1))}
            if beyond := beside.intersection(_echoes(shape, cells)):
                crossing.append(bridges(shape, placed["seat"], cells | beyond))
    x, y, width, height = bounds = bounds_of(shape.corners(RIM))
    parts = tag("g", "echo", pale), tag("path", "seam", d=polygon(shape.corners())), tag("g", "crossing", crossing)
    return tag("svg", "rim", parts, x=x, y=y, width=width, height=height, viewBox=points(*bounds))


def _echoes(shape: Geometry, cells: Iterable[Cell]) -> list[Cell]:
    """Where these cells show again, just off the board."""
    width, height = shape.width, shape.height
    shifts = [(right, down) for right in (-width, 0, width) for down in (-height, 0, height) if right or down]
    moved = ((x + right, y + down) for x, y in cells for right, down in shifts)
    return [(x, y) for x, y in moved if -1 <= x <= width and -1 <= y <= height]
