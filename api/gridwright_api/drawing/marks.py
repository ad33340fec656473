"""What the `describe` hook adds to a board, and the words that explain it."""

from collections.abc import Iterator, Set
from typing import Any

from markupsafe import Markup

from gridwright.engine import Picture, column_name, listed

from .geometry import Boxes, Cell, Geometry, SquareCells, cells_of
from .markup import number, points, tag
from .pieces import GROUND_INSET
from .seats import glyph, seat_class, seat_mark

_MOST_CELLS_NAMED = 12
_WRAPS = "Opposite edges join: the pale rim repeats the far side"


def draw_shade(shape: Geometry, shade: dict[str, Any], held: Set[Cell]) -> Markup:
    """A tint, with its seat's glyph in outline so that it needs no colour. Round a piece it shows as a frame."""
    seat, cells = shade["seat"], cells_of(shade["cells"])
    return tag(
        "g",
        "shade unowned" if seat is None else f"shade {seat_class(seat)}",
        tag("title", "", str(shade["label"])),
        tag("path", "tint", d=shape.outlines(cells, GROUND_INSET)),
        tag("path", "frame", d=shape.outlines(sorted(held & set(cells)), GROUND_INSET)),
        (glyph(seat, shape.centre(cell), 0.13) for cell in cells if seat is not None),
    )


def draw_numeral(shape: Geometry, numeral: dict[str, Any], held: Set[Cell]) -> Iterator[Markup]:
    """On a piece it moves aside, and leaves the seat's glyph in sight."""
    text = number(numeral["number"])
    for cell in cells_of(numeral["cells"]):
        x, y = shape.centre(cell)
        aside, radius = (0.24, 0.21) if cell in held else (0, 0.3)
        x, y, size = x + aside, y - aside, radius * min(1.4, 2.6 / len(text))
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
    samples = [(it, [draw_shade(cell, it | on_a1, set())]) for it in picture["shades"]]
    samples += [(it, [*draw_numeral(cell, it | on_a1, set())]) for it in picture["numerals"]]
    for mark, sample in samples:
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
