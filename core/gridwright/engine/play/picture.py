"""A position's board and marks as plain data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, TypedDict, get_args

from ..board.grid import Box, Cells, Grid, boxes
from ..board.polyominoes import Polyomino
from ..errors import PluginFailed, listed
from ..position.deck import card_name
from ..position.marks import Border, Holding, Lines, Mark, Numeral, Shade, Token
from ..position.state import State
from ..position.tray import Offer
from .rules import Rules


class Picture(TypedDict):
    """The board. Sets of cells are lists of `[x, y, width, height]` boxes."""

    width: int
    height: int
    boards: int
    """More than 1 if each seat has its own. That of seat `n` starts at row `n * (height + 1)`."""
    shape: str
    surface: str
    barred: list[Box]
    pieces: list[list[Box]]
    placed: list[dict[str, Any]]
    lines: list[dict[str, Any]]
    tokens: list[dict[str, Any]]
    holdings: list[dict[str, Any]]
    shades: list[dict[str, Any]]
    numerals: list[dict[str, Any]]
    borders: list[dict[str, Any]]
    changed: list[Box]
    """The cells that the latest turn to touch the board filled, emptied, barred or took."""


def picture(rules: Rules, state: State, changed: Cells = 0) -> Picture:
    grid, marks = state.grid, _marks(rules, state)
    return Picture(
        width=grid.width,
        height=grid.height,
        boards=grid.boards,
        shape=grid.shape,
        surface=rules.rule_set.game.surface,
        barred=boxes(grid, state.barred),
        pieces=[boxes(grid, cells) for cells in state.pieces],
        placed=[{"seat": it.seat, "cells": boxes(grid, it.cells & state.pieces[it.seat])} for it in state.placed],
        lines=[asdict(mark) for mark in marks if isinstance(mark, Lines)],
        tokens=[token for mark in marks if isinstance(mark, Token) for token in _tokens(grid, mark)],
        holdings=[_holding(mark) for mark in marks if isinstance(mark, Holding) and not _is_empty_row(mark)],
        shades=[asdict(mark) | {"cells": boxes(grid, mark.cells)} for mark in marks if isinstance(mark, Shade)],
        numerals=[asdict(mark) | {"cells": boxes(grid, mark.cells)} for mark in marks if isinstance(mark, Numeral)],
        borders=[asdict(mark) for mark in marks if isinstance(mark, Border)],
        changed=boxes(grid, changed),
    )


def _tokens(grid: Grid, token: Token) -> list[dict[str, Any]]:
    """A token as it is drawn: on the board of each of its seats, or on every board."""
    if grid.boards == 1:
        return [asdict(token)]
    return [asdict(token) | {"y": token.y + board * (grid.height + 1)} for board in token.seats or range(grid.boards)]


def _is_empty_row(holding: Holding) -> bool:
    return holding.pieces is not None and not holding.pieces and not holding.lengths and holding.count is None


def _holding(holding: Holding) -> dict[str, Any]:
    shown = [_form_and_label(item) for item in holding.pieces or ()]
    return vars(holding) | {"pieces": [form for form, _ in shown], "labels": [label for _, label in shown]}


def _form_and_label(item: object) -> tuple[Sequence[tuple[int, int]], str]:
    """A card that is no piece has no cells, and shows its name."""
    if isinstance(item, Offer):
        return item.piece.form, str(item.label)
    if isinstance(item, Polyomino):
        return item.form, ""
    if isinstance(item, tuple | list) and all(isinstance(cell, tuple | list) for cell in item):
        return item, ""
    return (), card_name(item)


def _marks(rules: Rules, state: State) -> list[Mark]:
    marks = []
    for giver in rules._hooks.describe.implementations:
        for mark in giver.call(state):
            if not isinstance(mark, Mark):
                kinds = listed([kind.__name__ for kind in get_args(Mark)], "or")
                raise PluginFailed.of([giver.plugin], f"describe gave {mark!r}, which is no {kinds}")
            if isinstance(mark, Shade | Numeral) and (type(mark.cells) is not int or mark.cells & ~state.grid.cells):
                raise PluginFailed.of([giver.plugin], f"describe gave {mark!r}, whose cells are not the board's")
            marks.append(mark)
    return marks
