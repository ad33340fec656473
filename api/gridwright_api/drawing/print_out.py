"""The pictures of a print-out: an example of play, and pieces and cards to cut out."""

from collections.abc import Iterator, Sequence
from typing import Any

from markupsafe import Markup

from gridwright.engine import Deck, Picture, Polyomino, card_name, counted
from gridwright.playtest.reports.cut_outs import CutOuts, Form
from gridwright.playtest.reports.equipment import deck_titles
from gridwright.playtest.reports.example_moves import Example, ExampleMove

from .board import draw_board
from .geometry import Bounds, Geometry, bounds_of, cells_of, geometry_of
from .markup import number, points, tag
from .own_boards import each_board
from .pieces import TILE_INSET, bridges, piece
from .seats import glyph, seat_class, seat_mark

_LONGEST_STRIP_MM = 225
"""What fits under a heading on the shortest paper."""
_MOST_IN_A_ROW = 6
"""An example shows a row or a hand of up to this many pieces."""
_SMALL_CELL_MM = 3.5
_CARD_MM = 28
"""The room for a piece on a card."""


def draw_example(example: Example) -> Markup:
    so_far = f", after “{', '.join(example.this_turn)}”" if example.this_turn else ""
    moment = tag("p", "", f"It is round {example.round}, and ", seat_mark(example.seat), f" is to play{so_far}.")
    moves = map(_move, (example.legal, example.illegal))
    in_sight = _in_sight(example.legal.picture, example.seat)
    return tag("section", "example", tag("h3", "", "Example"), moment, in_sight, moves)


def _in_sight(picture: Picture, seat: int) -> Markup | None:
    """The row or hand that the seat chooses from, and what the seat has to pay with."""
    holdings = [holding for holding in picture["holdings"] if holding["seat"] in (None, seat)]
    parts = []
    for row in (holding for holding in holdings if 0 < len(holding["pieces"]) <= _MOST_IN_A_ROW):
        forms = (_plain_piece(form, picture, _SMALL_CELL_MM) for form in row["pieces"])
        offers = (tag("span", "", form, label) for form, label in zip(forms, row["labels"], strict=True))
        parts += [tag("b", "", f"{row['label']}:"), *offers]
    own = (holding for holding in holdings if holding["seat"] == seat and holding["count"] is not None)
    counts = (tag("b", "", seat_mark(seat), f" {holding['label']}: {holding['count']}") for holding in own)
    return tag("p", "in-sight", parts, counts) if parts else None


def _move(move: ExampleMove) -> Markup:
    boards = each_board(move.picture)
    picture = boards[move.picture["placed"][-1]["cells"][0].y // (move.picture["height"] + 1)]
    shape, placed = _geometry(picture), picture["placed"][-1]
    cells, is_tape = cells_of(placed["cells"]), picture["surface"] == "paper"
    tiles = [] if is_tape else [piece(shape, picture["surface"], placed["seat"], cell) for cell in cells]
    outline = "".join(map(shape.box, placed["cells"])) if is_tape else shape.outlines(cells)
    if not move.refusal:
        board = draw_board(picture, tag("g", "", tiles, tag("path", "shown", d=outline)))
        return tag("figure", "", board.markup, tag("figcaption", "", tag("b", "", "✓ Allowed.")))
    # A refused piece is drawn faintly, so that what lies beneath it shows.
    taken = {cell for boxes in (picture["barred"], *picture["pieces"]) for cell in cells_of(boxes)}
    crosses = [_cross(*shape.centre(cell)) for cell in cells if cell in taken]
    before = picture.copy()
    before["placed"] = picture["placed"] if is_tape else picture["placed"][:-1]
    board = draw_board(before, tag("g", "", tag("g", "ghost", tiles), tag("path", "shown refused", d=outline), crosses))
    caption = (
        tag("b", "", "✗ Not allowed: "),
        f"{move.refusal.rstrip('.')}.",
        " A cross marks a cell that is not free." * bool(crosses),
    )
    return tag("figure", "", board.markup, tag("figcaption", "", caption))


def _cross(x: float, y: float) -> Markup:
    strokes = tag("path", d=f"M{points(x - 0.2, y - 0.2)}l.4 .4m0-.4l-.4 .4")
    return tag("g", "clash", tag("circle", cx=x, cy=y, r=0.38), strokes)


def draw_cut_outs(own: CutOuts, board: Picture, cell_mm: float) -> Markup:
    """One seat's pieces or the shared ones, at the size of the board's cells. Those of a height lie together."""
    forms = sorted(own.pieces, key=lambda form: (max(y for _, y in form), len(form), form))
    words = counted(len(own.strips), "strip") if own.strips else counted(len(forms), "piece")
    if own.seat is None:
        return tag("section", "", tag("h3", "", words), (_plain_piece(form, board, cell_mm) for form in forms))
    hints = ["Cut each to the length that you choose."] if own.cut_to_length else []
    if any(length * cell_mm > _LONGEST_STRIP_MM for _, length in own.strips):
        hints.append("A long one comes in parts: tape them together where the numbers run on.")
    drawn = [*(_piece(form, own.seat, board, cell_mm) for form in forms), *_strips(own.strips, own.seat, cell_mm)]
    heading = tag("h3", "", seat_mark(own.seat), f" Player {own.seat + 1}: {words}")
    return tag("section", "", heading, tag("p", "", " ".join(hints)) if hints else None, drawn)


def draw_cards(decks: Sequence[Deck[Any]], board: Picture) -> list[Markup]:
    """Each card has the name that is typed in when it is drawn. If there are several decks, it names its deck too."""

    def card(face: object, deck_name: str | None) -> Markup:
        name, mark = tag("b", "", card_name(face)), tag("small", "", deck_name) if deck_name else None
        if not isinstance(face, Polyomino):
            return tag("div", "playing-card", name, mark)
        return tag("div", "playing-card", _plain_piece(face.form, board, cell_mm), name, mark)

    forms = [face.form for deck in decks for face in deck.cards if isinstance(face, Polyomino)]
    cell_mm = _CARD_MM / max([4, *(side for form in forms for side in _bounds(form, _geometry(board))[2:])])
    drawn = []
    for deck, title in zip(decks, deck_titles(decks), strict=True):
        name = title if len(decks) > 1 else None
        heading = tag("h3", "", f"{name}: " if name else "", counted(len(deck.cards), "card"))
        drawn.append(tag("section", "", heading, (card(face, name) for face in deck.cards)))
    return drawn


def _geometry(board: Picture) -> Geometry:
    return geometry_of(board["shape"], board["width"], board["height"])


def _bounds(form: Form, shape: Geometry) -> Bounds:
    half_height = 0.5 + shape.overhang / 2
    return bounds_of((x + side / 2, y + side * half_height) for x, y in map(shape.centre, form) for side in (-1, 1))


def _piece(form: Form, seat: int, board: Picture, cell_mm: float) -> Markup:
    shape = _geometry(board)
    joints = None if board["surface"] == "stones" and len(form) == 1 else bridges(shape, seat, set(form))
    tiles = [piece(shape, board["surface"], seat, cell) for cell in form]
    return _at_true_size(_bounds(form, shape), cell_mm, tag("g", "", joints, tiles))


def _plain_piece(form: Form, board: Picture, cell_mm: float) -> Markup:
    """A piece that is nobody's, with its cells marked."""
    shape = _geometry(board)
    joints = tag("path", "joints", d="".join(shape.bridges({(x, y) for x, y in form}, TILE_INSET)))
    cells = tag("path", "cells", d=shape.outlines(form, TILE_INSET))
    return _at_true_size(_bounds(form, shape), cell_mm, tag("g", "plain-piece", joints, cells))


def _strips(strips: Sequence[tuple[int, int]], seat: int, cell_mm: float) -> Iterator[Markup]:
    """Each is ruled and numbered in cells. One that no page holds comes in parts, and short parts share a column."""
    most = int(_LONGEST_STRIP_MM // cell_mm)
    parts = [(width, start, min(length - start, most)) for width, length in strips for start in range(0, length, most)]
    column: list[Markup] = []
    top = 0
    for width, start, length in sorted(parts, key=lambda part: -part[2]):
        if top + length > most:
            yield tag("div", "strip-column", column)
            column, top = [], 0
        column.append(_at_true_size((0, 0, width, length), cell_mm, _strip(seat, width, start, length)))
        top += length
    if column:
        yield tag("div", "strip-column", column)


def _strip(seat: int, width: int, start: int, length: int) -> Markup:
    body = tag("rect", "body", width=width, height=length)
    ticks = tag("path", "cell-marks", d="".join(f"M0 {y}h{width}" for y in range(1, length)))
    numbers = [tag("text", "", str(start + y), x=0.1, y=y - 0.15) for y in range(1, length + 1)]
    return tag("g", f"tape {seat_class(seat)}", body, ticks, numbers, glyph(seat, (width - 0.3, 0.5), 0.2))


def _at_true_size(bounds: Bounds, cell_mm: float, drawing: Markup) -> Markup:
    width, height = (f"{number(side * cell_mm)}mm" for side in bounds[2:])
    return tag("svg", "cut-out", drawing, viewBox=points(*bounds), width=width, height=height, aria_hidden="true")
