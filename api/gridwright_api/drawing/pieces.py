"""The seats' pieces, as each surface shows them, and what the last turn did to them."""

from collections.abc import Iterator

from markupsafe import Markup

from gridwright.engine import Picture

from .geometry import Cell, Geometry, cells_of
from .markup import tag
from .seats import glyph, seat_class

GROUND_INSET = 0.04
TILE_INSET = 0.06
_STONE = 0.4


def held_cells(picture: Picture) -> set[Cell]:
    return {cell for boxes in picture["pieces"] for cell in cells_of(boxes)}


def piece(shape: Geometry, surface: str, seat: int, cell: Cell, latest: bool = False) -> Markup:
    x, y = shape.centre(cell)
    if surface == "stones":
        body = tag("circle", "body", cx=x, cy=y, r=_STONE)
        return tag("g", _classes("tile stone", seat, latest), body, glyph(seat, (x, y), 0.15))
    body = tag("path", "body", d=shape.outline(cell, TILE_INSET))
    return tag("g", _classes("tile", seat, latest), body, glyph(seat, (x, y), 0.15))


def bridges(shape: Geometry, seat: int, cells: set[Cell]) -> Markup:
    """What makes the tiles of one placement read as one shape."""
    return tag("g", _classes("tile", seat), tag("path", "body", d="".join(shape.bridges(cells, TILE_INSET))))


def draw_pieces(shape: Geometry, picture: Picture) -> Iterator[Markup]:
    """Every piece, whether it was placed or given."""
    surface, changed, in_strips = picture["surface"], set(cells_of(picture["changed"])), set()
    for placed in picture["placed"]:
        if surface == "paper":
            in_strips.update(cells_of(placed["cells"]))
        elif surface != "stones":
            yield bridges(shape, placed["seat"], set(cells_of(placed["cells"])))
    if surface == "paper":
        yield from _strips(shape, picture)
    for seat, boxes in enumerate(picture["pieces"]):
        yield from (piece(shape, surface, seat, it, it in changed) for it in cells_of(boxes) if it not in in_strips)
    yield from _last_turn(shape, picture, changed)


def _last_turn(shape: Geometry, picture: Picture, changed: set[Cell]) -> Iterator[Markup]:
    """A ring on each cell that was just left or barred, and round each stone that has just come."""
    held, barred = held_cells(picture), set(cells_of(picture["barred"]))
    rings = [("just-left", changed - held - barred, 0.26), ("just-barred", changed & barred, 0.16)]
    if picture["surface"] == "stones":
        placed = {it for last in picture["placed"][-1:] for it in cells_of(last["cells"])}
        rings.append(("just-come", changed & placed or changed & held, _STONE + 0.02))
    for kind, cells, radius in rings:
        yield from (tag("circle", kind, cx=x, cy=y, r=radius) for x, y in map(shape.centre, sorted(cells)))


def _strips(shape: Geometry, picture: Picture) -> Iterator[Markup]:
    for placed in picture["placed"]:
        seat, boxes = placed["seat"], placed["cells"]
        if centres := [shape.centre(cell) for cell in cells_of(boxes)]:
            x, y = (sum(along) / len(centres) for along in zip(*centres, strict=True))
            yield tag(
                "g",
                _classes("strip", seat, placed is picture["placed"][-1]),
                tag("path", "body", d="".join(shape.box(box, GROUND_INSET, 0.1) for box in boxes)),
                glyph(seat, (x, y), 0.2 * min(boxes[0][2:])),
            )


def _classes(kind: str, seat: int, latest: bool = False) -> str:
    return f"{kind} {seat_class(seat)} latest" if latest else f"{kind} {seat_class(seat)}"
