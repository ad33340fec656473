"""Boards of one's own: a picture of several boards, taken apart and laid side by side."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil, sqrt
from typing import Any

from gridwright.engine import Box, Picture

from .board import BoardDrawing, draw_board
from .geometry import Boxes
from .marks import draw_legend
from .markup import number, tag
from .seats import seat_class, seat_mark


def draw_boards(picture: Picture, names: Sequence[str] = ()) -> BoardDrawing:
    """Every board, each headed by its seat's mark and name. A shared board is drawn by itself."""
    drawings = [draw_board(board) for board in each_board(picture)]
    if len(drawings) == 1:
        return drawings[0]
    cards = []
    for seat, drawing in enumerate(drawings):
        name = names[seat] if seat < len(names) else f"Player {seat + 1}"
        whose = tag("div", "whose", tag("span", "seat-name", seat_mark(seat), tag("span", "", name)))
        classes = f"own-board {seat_class(seat)}"
        cards.append(tag("div", classes, whose, drawing.markup, role="group", aria_label=f"{name}’s board"))
    columns, (_, _, width, height) = ceil(sqrt(len(cards))), drawings[0].bounds
    style = f"--columns: {columns}; --rows: {ceil(len(cards) / columns)}; --ratio: {number(width / height)}"
    markup = tag("div", "boards", cards, style=style, data_boards=len(cards))
    return replace(drawings[0], markup=markup, legend=draw_legend(picture))


def each_board(picture: Picture) -> list[Picture]:
    """An ordinary picture of each seat's board, with its rows counted from 0. A shared board is the only one."""
    if picture["boards"] == 1:
        return [picture]
    return [_board_of(picture, seat) for seat in range(picture["boards"])]


def _board_of(picture: Picture, seat: int) -> Picture:
    height = picture["height"]
    top = seat * (height + 1)

    def own(boxes: Boxes) -> list[Box]:
        return [Box(x, y - top, across, down) for x, y, across, down in boxes if 0 <= y - top < height]

    def with_own_cells(marks: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
        return [mark | {"cells": cells} for mark in marks if (cells := own(mark["cells"]))]

    # A token may stand on the very edge, so the row between two boards is shared out between them.
    tokens = [token | {"y": token["y"] - top} for token in picture["tokens"] if -0.5 <= token["y"] - top < height + 0.5]
    return {
        **picture,
        "boards": 1,
        "barred": own(picture["barred"]),
        "pieces": [own(boxes) for boxes in picture["pieces"]],
        "placed": with_own_cells(picture["placed"]),
        "tokens": tokens,
        "shades": with_own_cells(picture["shades"]),
        "numerals": with_own_cells(picture["numerals"]),
        "borders": [border for border in picture["borders"] if border["seat"] == seat],
        "changed": own(picture["changed"]),
    }
