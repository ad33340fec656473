"""The pictures of a print-out: an example of play, and pieces to cut out."""

from collections.abc import Iterator

from markupsafe import Markup

from gridwright.engine import Picture, counted
from gridwright.playtest.reports.cut_outs import CutOuts, Form
from gridwright.playtest.reports.example_moves import Example, ExampleMove

from .board import draw_board
from .geometry import Bounds, bounds_of, cells_of, geometry_of
from .markup import number, points, tag
from .pieces import bridges, piece
from .seats import glyph, seat_class, seat_mark

_LONGEST_STRIP_MM = 225
"""What fits under a heading on the shortest paper."""


def draw_example(example: Example) -> Markup:
    so_far = f", after “{', '.join(example.this_turn)}”" if example.this_turn else ""
    moment = tag("p", "", f"It is round {example.round}, and ", seat_mark(example.seat), f" is to play{so_far}.")
    return tag("section", "example", tag("h3", "", "Example"), moment, map(_move, (example.legal, example.illegal)))


def _move(move: ExampleMove) -> Markup:
    picture = move.picture
    shape, placed = geometry_of(picture["shape"], picture["width"], picture["height"]), picture["placed"][-1]
    cells, is_tape = cells_of(placed["cells"]), picture["surface"] == "paper"
    tiles = [] if is_tape else [piece(shape, picture["surface"], placed["seat"], cell) for cell in cells]
    outline = "".join(map(shape.box, placed["cells"])) if is_tape else shape.outlines(cells)
    frame = tag("path", "shown refused" if move.refusal else "shown", d=outline)
    caption = (tag("b", "", "✗ Not allowed: "), f"{move.refusal}.") if move.refusal else tag("b", "", "✓ Allowed.")
    return tag("figure", "", draw_board(picture, tag("g", "", tiles, frame)).markup, tag("figcaption", "", caption))


def draw_cut_outs(own: CutOuts, board: Picture, cell_mm: float) -> Markup:
    """One seat's pieces, at the size of the board's cells."""
    words = counted(len(own.strips), "strip") if own.strips else counted(len(own.pieces), "piece")
    hints = ["Cut each to the length that you choose."] if own.cut_to_length else []
    if any(length * cell_mm > _LONGEST_STRIP_MM for _, length in own.strips):
        hints.append("For a longer one, tape on an offcut." if own.cut_to_length else "Tape the long ones together.")
    drawn = [_piece(form, own.seat, board, cell_mm) for form in own.pieces]
    heading = tag("h3", "", seat_mark(own.seat), f" Player {own.seat + 1}: {words}")
    return tag("section", "", heading, tag("p", "", " ".join(hints)) if hints else None, drawn, _strips(own, cell_mm))


def _piece(form: Form, seat: int, board: Picture, cell_mm: float) -> Markup:
    shape = geometry_of(board["shape"], board["width"], board["height"])
    half_height = 0.5 + shape.overhang / 2
    corners = [(x + side / 2, y + side * half_height) for x, y in map(shape.centre, form) for side in (-1, 1)]
    joints = None if board["surface"] == "stones" and len(form) == 1 else bridges(shape, seat, set(form))
    tiles = [piece(shape, board["surface"], seat, cell) for cell in form]
    return _at_true_size(bounds_of(corners), cell_mm, tag("g", "", joints, tiles))


def _strips(own: CutOuts, cell_mm: float) -> Iterator[Markup]:
    """Each is ruled and numbered in cells. One that no page holds comes in parts, unless it is to be cut anyway."""
    most = int(_LONGEST_STRIP_MM // cell_mm)
    for width, length in own.strips:
        for start in range(0, 1 if own.cut_to_length else length, most):
            part = min(length - start, most)
            body = tag("rect", "body", width=width, height=part)
            ticks = tag("path", "cell-marks", d="".join(f"M0 {y}h{width}" for y in range(1, part)))
            numbers = [tag("text", "", str(start + y), x=0.1, y=y - 0.15) for y in range(1, part + 1)]
            drawn = tag(
                "g", f"tape {seat_class(own.seat)}", body, ticks, numbers, glyph(own.seat, (width - 0.3, 0.5), 0.2)
            )
            yield _at_true_size((0, 0, width, part), cell_mm, drawn)


def _at_true_size(bounds: Bounds, cell_mm: float, drawing: Markup) -> Markup:
    width, height = (f"{number(side * cell_mm)}mm" for side in bounds[2:])
    return tag("svg", "cut-out", drawing, viewBox=points(*bounds), width=width, height=height, aria_hidden="true")
