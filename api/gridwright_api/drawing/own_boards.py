"""Boards of one's own: a picture of several boards, taken apart."""

from collections.abc import Iterable
from typing import Any

from gridwright.engine import Box, Picture

from .geometry import Boxes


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
