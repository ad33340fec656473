"""What the `describe` hook adds to a board, and the words that explain it."""

from cmath import rect
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import cycle
from math import radians
from typing import Any
from zlib import crc32

from markupsafe import Markup

from gridwright.engine import Picture, column_name, listed

from .geometry import Boxes, Cell, Geometry, Point, SquareCells, cells_of
from .markup import joined, number, points, tag
from .pieces import GROUND_INSET
from .seats import glyph, seat_class, seat_mark

_MOST_CELLS_NAMED = 12
_SLOPES = (135, 0, 45, 90)
_CORNERS = ((1, -1), (-1, 1), (-1, -1), (1, 1))
_WRAPS = "Opposite edges join: the pale rim repeats the far side"


def draw_shades(shape: Geometry, picture: Picture, held: Set[Cell]) -> list[Markup]:
    """Tints that need no colour. Each has its seat's glyph in outline, numerals of its label, or else a hatching."""
    numbered = [numeral["label"] for numeral in picture["numerals"] if numeral["label"]]
    plain = (shade for shade in picture["shades"] if shade["seat"] is None and shade["label"] not in numbered)
    hatchings = _hatchings(str(shade["label"]) for shade in plain)
    return [_draw_shade(shape, shade, held, hatchings) for shade in picture["shades"]]


def _draw_shade(shape: Geometry, shade: dict[str, Any], held: Set[Cell], hatchings: Mapping[str, int]) -> Markup:
    """Round a piece it shows as a frame."""
    seat, cells, label = shade["seat"], cells_of(shade["cells"]), str(shade["label"])
    centres = [shape.centre(cell) for cell in cells]
    return tag(
        "g",
        "shade unowned" if seat is None else f"shade {seat_class(seat)}",
        tag("title", "", label),
        tag("path", "tint", d=shape.outlines(cells, GROUND_INSET)),
        tag("path", "frame", d=shape.outlines(sorted(held & set(cells)), GROUND_INSET)),
        _hatch(centres, hatchings[label]) if seat is None and label in hatchings else None,
        (glyph(seat, centre, 0.13) for centre in centres if seat is not None),
    )


def _hatchings(labels: Iterable[str]) -> dict[str, int]:
    """A number for each label. Its slope goes by the label's text, so that it stays as other shades come and go."""
    chosen: dict[str, int] = {}
    for label in dict.fromkeys(labels):
        first = crc32(label.encode(errors="replace"))
        slopes = [(first + step) % len(_SLOPES) for step in range(len(_SLOPES))]
        chosen[label] = min([*slopes, *(slope + len(_SLOPES) for slope in slopes)], key=list(chosen.values()).count)
    return chosen


def _hatch(centres: Iterable[Point], hatching: int) -> Markup:
    """Three parallel strokes in each cell. They are dotted once every slope is in use."""
    is_dotted, slope = divmod(hatching, len(_SLOPES))
    turn = rect(1, radians(_SLOPES[slope]))
    strokes = [
        (complex(-half, aside) * turn, 2 * half * turn) for aside, half in ((-0.24, 0.27), (0, 0.38), (0.24, 0.27))
    ]
    lines = (
        f"M{points(x + start.real, y + start.imag)}l{points(run.real, run.imag)}"
        for x, y in centres
        for start, run in strokes
    )
    return tag("path", "hatch dotted" if is_dotted else "hatch", d="".join(lines))


def draw_numerals(shape: Geometry, numerals: Sequence[dict[str, Any]], taken: Set[Cell]) -> Iterator[Markup]:
    """Where a cell is `taken`, or has several numbers, they move to its corners and hide nothing."""
    in_cell: dict[Cell, list[dict[str, Any]]] = {}
    for numeral in numerals:
        for cell in cells_of(numeral["cells"]):
            in_cell.setdefault(cell, []).append(numeral)
    for cell, sharing in in_cell.items():
        aside, radius = (0.27, 0.2) if cell in taken or len(sharing) > 1 else (0, 0.3)
        for numeral, (right, down) in zip(sharing, cycle(_CORNERS)):
            (x, y), text = shape.centre(cell), number(numeral["number"])
            x, y, size = x + right * aside, y + down * aside, radius * min(1.4, 2.6 / len(text))
            disc, digits = tag("circle", "disc", cx=x, cy=y, r=radius), tag("text", "", text, x=x, y=y, font_size=size)
            yield tag("g", "numeral", tag("title", "", str(numeral["label"])), disc, digits)


def draw_border(shape: Geometry, border: dict[str, Any], depth: float) -> Markup:
    outline, places = shape.band(border["edge"], depth)
    glyphs = (glyph(border["seat"], place, 0.25 * depth) for place in places)
    return tag("g", f"border {seat_class(border['seat'])}", tag("path", "body", d=outline), glyphs)


def draw_token(shape: Geometry, token: dict[str, Any]) -> Markup:
    look, seats, radius = token["look"], token["seats"], token["size"] / 2
    x, y = shape.point(token["x"], token["y"])
    parts = [
        tag("title", "", str(token["label"])),
        tag("circle", "disc", cx=x, cy=y, r=0.92 * radius if look == "coin" else radius),
    ]
    if look == "dot" and len(seats) > 1:
        half = f"M{points(x, y - radius)}A{points(radius, radius, 0, 0, 1, x, y + radius)}Z"
        parts.append(tag("path", f"disc {seat_class(seats[1])}", d=half))
    elif look != "dot" and seats:
        parts.append(glyph(seats[0], (x, y), 0.4 * radius))
    return tag("g", f"token {look} {seat_class(seats[0]) if seats else 'unowned'}", parts)


def draw_legend(picture: Picture) -> Markup:
    """A line for each thing on the board that does not explain itself. Empty if there is none."""
    swatches: dict[str, dict[Markup, None]] = {_WRAPS: {}} if picture["shape"] == "wrapped" else {}
    for seat, edges in _edges_by_seat(picture).items():
        swatches.setdefault(edges.capitalize(), {})[seat_mark(seat)] = None
    cell, on_a1 = SquareCells(1, 1), {"cells": [(0, 0, 1, 1)]}
    shades = draw_shades(cell, {**picture, "shades": [shade | on_a1 for shade in picture["shades"]]}, set())
    numerals = [joined(draw_numerals(cell, [numeral | on_a1], set())) for numeral in picture["numerals"]]
    for mark, sample in zip([*picture["shades"], *picture["numerals"]], [*shades, *numerals], strict=True):
        if mark["label"] and mark["cells"]:
            swatch = tag("svg", "swatch", sample, viewBox="0 0 1 1", aria_hidden="true")
            swatches.setdefault(str(mark["label"]), {})[swatch] = None
    entries = [tag("li", "", drawn, tag("span", "", label)) for label, drawn in swatches.items()]
    return tag("ul", "legend", entries, aria_label="What the board shows") if entries else Markup()


def marks_in_words(picture: Picture) -> Iterator[str]:
    """The same for a screen reader, with where each mark is."""
    if picture["shape"] == "wrapped":
        yield "Opposite edges join"
    yield from (f"Player {seat + 1} has the {edges}" for seat, edges in _edges_by_seat(picture).items())
    for it in picture["shades"]:
        if it["cells"]:
            whose = "" if it["seat"] is None else f", player {it['seat'] + 1}"
            yield f"{it['label'] or 'Shaded'}{whose}: {_where(it['cells'])}"
    for it in picture["numerals"]:
        if it["cells"]:
            yield f"{it['label'] or 'Marked'}, {number(it['number'])}: {_where(it['cells'])}"


def _edges_by_seat(picture: Picture) -> dict[int, str]:
    edges: dict[int, list[str]] = {}
    for border in picture["borders"]:
        edges.setdefault(border["seat"], []).append(border["edge"])
    return {seat: f"{listed(own)} {'edges' if len(own) > 1 else 'edge'}" for seat, own in edges.items()}


def _where(boxes: Boxes) -> str:
    names = [f"{column_name(x)}{y + 1}" for x, y in cells_of(boxes)]
    return " ".join(names) if len(names) <= _MOST_CELLS_NAMED else f"{len(names)} cells"
