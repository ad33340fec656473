"""Any game's board, from the engine's `Picture` of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from markupsafe import Markup

from gridwright import PluginError
from gridwright.engine import Picture, column_name

from .geometry import Bounds, Geometry, bounds_of, cells_of, geometry_of
from .marks import draw_border, draw_legend, draw_numerals, draw_shades, draw_token, marks_in_words
from .markup import number, points, tag
from .pieces import GROUND_INSET, TILE_INSET, draw_pieces, held_cells, piece
from .rim import RIM, draw_rim


@dataclass(frozen=True)
class BoardDrawing:
    """A board, and what the page needs to draw on top of it without knowing the shape of a cell."""

    markup: Markup
    legend: Markup
    matrix: Sequence[float]
    """From a position in cells to the drawing."""
    bounds: Bounds
    """The cells with their borders or rim, but without the coordinates."""
    type_size: float
    """A readable size for text, in the drawing's units."""
    outline: str
    """The path data of cell a1, to be moved to any other."""
    tiles: list[Markup]
    """Each seat's tile on a1, likewise."""


def draw_board(picture: Picture, on_top: Markup | None = None) -> BoardDrawing:
    """Raises `PluginError` if a plugin has described a mark that cannot be drawn."""
    shape, surface = geometry_of(picture["shape"], picture["width"], picture["height"]), picture["surface"]
    type_size, is_wrapped = max(shape.size) / 44 + 0.03, picture["shape"] == "wrapped"
    margin = max(shape.overhang + 0.3, type_size) if picture["borders"] else RIM if is_wrapped else 0
    held = held_cells(picture)
    try:
        lines = "".join(shape.lines(it["columns"], it["rows"]) for it in picture["lines"])
        borders = [draw_border(shape, it, margin) for it in picture["borders"]]
        shades = draw_shades(shape, picture, held)
        tokens = [draw_token(shape, it) for it in picture["tokens"]]
        under_tokens = {(int(token["x"]), int(token["y"])) for token in picture["tokens"]}
        numerals = [*draw_numerals(shape, picture["numerals"], held | under_tokens)]
        legend, words = draw_legend(picture), [*marks_in_words(picture)]
    except (TypeError, ValueError, KeyError, OverflowError) as error:
        raise PluginError(
            "a mark from `describe` cannot be drawn: its places and seats must be numbers, "
            "and an edge is top, right, bottom or left"
        ) from error
    whole = (0, 0, shape.width, shape.height)
    ground = shape.box(whole) if surface == "paper" else shape.outlines(shape.cells(), GROUND_INSET)
    bounds = bounds_of(shape.corners(margin)) if margin else (0, 0, *shape.size)
    left, top, width, height = _with_room_for_coordinates(bounds, type_size)
    drawing = tag(
        "svg",
        f"{surface} {picture['shape']}",
        borders,
        tag("path", "ground", d=ground),
        shades,
        tag("path", "barred", d=shape.outlines(cells_of(picture["barred"]), GROUND_INSET)),
        tag("path", "ruled", d=lines),
        draw_rim(shape, picture) if is_wrapped else None,
        _coordinates(shape, type_size, max(margin, shape.overhang)),
        draw_pieces(shape, picture),
        tokens,
        numerals,
        on_top,
        viewBox=points(left, top, width, height),
        aria_hidden="true",
    )
    name = f"The board, {shape.width} by {shape.height}{' hexagons' if picture['shape'] == 'hex' else ''}"
    label, style = ". ".join([name, *words]), f"--ratio: {number(width / height)}"
    return BoardDrawing(
        tag("div", "board", drawing, role="img", aria_label=label, style=style),
        legend,
        shape.matrix,
        bounds,
        type_size,
        shape.outline((0, 0), TILE_INSET),
        [piece(shape, surface, seat, (0, 0)) for seat in range(len(picture["pieces"]))],
    )


def draw_heat_map(shares: Sequence[Sequence[float]], strongest: float, label: str, shape: str = "square") -> Markup:
    """A board whose cells are shaded by `shares`, given row by row."""
    board = geometry_of(shape, len(shares[0]), len(shares))
    ground = tag("path", "ground", d=board.outlines(board.cells())) if shape == "hex" else None
    shaded = (
        tag("path", d=board.outline((x, y)), opacity=shares[y][x] / strongest) for x, y in board.cells() if shares[y][x]
    )
    return tag("svg", f"heat {shape}", ground, shaded, viewBox=points(0, 0, *board.size), role="img", aria_label=label)


def _with_room_for_coordinates(bounds: Bounds, type_size: float) -> Bounds:
    (left, top, width, height), before, after = bounds, 2.2 * type_size, 0.5 * type_size
    return left - before, top - before, width + before + after, height + before + after


def _coordinates(shape: Geometry, size: float, margin: float) -> Markup:
    """Letters and numbers in line with their columns and rows, thinned out where they would touch."""
    every = ceil((1.4 if shape.overhang else 2.2) * size)
    letters = [(column_name(x), shape.point(x + 0.5, -margin - 0.95 * size)) for x in range(0, shape.width, every)]
    numbers = [(str(y + 1), shape.point(-margin - 1.1 * size, y + 0.5)) for y in range(0, shape.height, every)]
    texts = (tag("text", "", text, x=x, y=y) for text, (x, y) in [*letters, *numbers])
    return tag("g", "coordinates", texts, font_size=size)
