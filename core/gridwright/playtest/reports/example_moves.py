"""A legal and an illegal move in one position, to picture in a rulebook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from ...engine import (
    Cells,
    Grid,
    IllegalAction,
    ListedShapes,
    MalformedAction,
    Move,
    Offer,
    OneCell,
    Picture,
    Place,
    Replay,
    Rules,
    Seat,
    Tray,
    boxes,
    picture,
)
from .sample_games import sample_game, tray_of

_GAMES = 4
_ROUNDS = 3
_MOST_SHAPES = 2000
_SHIFTS = sorted(product(range(-3, 4), repeat=2), key=lambda shift: abs(shift[0]) + abs(shift[1]))[1:]


@dataclass(frozen=True)
class ExampleMove:
    action: str
    picture: Picture
    """The board with the move as its last placement."""
    refusal: str | None = None


@dataclass(frozen=True)
class Example:
    actions: Sequence[str]
    """Those that lead to the position."""
    this_turn: Sequence[str]
    """The last of those, such as a roll, that belong to the turn at hand."""
    round: int
    seat: Seat
    legal: ExampleMove
    illegal: ExampleMove


def find_example(rules: Rules) -> Example | None:
    """None if a few openings put nothing on the board, or show no way to misplace it.

    A rule of the game's own teaches more than a cell that is taken, so every opening is searched for one first.
    """
    for on_empty_cells, seed in product((True, False), range(_GAMES)):
        if example := _example_in(sample_game(rules, rules.player_counts[0], seed, rounds=_ROUNDS), on_empty_cells):
            return example
    return None


def _example_in(game: Replay, on_empty_cells: bool) -> Example | None:
    """A large shape teaches more than a single piece."""
    rules = game.rules
    placings = [index for index, move in enumerate(game.moves) if _placed(move)]
    placings.sort(key=lambda index: (_is_telling(game.moves[index]), index), reverse=True)
    for index in placings:
        move = game.moves[index]
        for action, cells in _near_misses(rules, move, game.moves[:index]):
            is_on_empty_cells = not cells & ~move.before.empty
            if is_on_empty_cells == on_empty_cells and (refusal := _refusal(rules, move, action)):
                return _example(game, index, ExampleMove(action, _picture_with(rules, move, cells), refusal))
    return None


def _placed(move: Move) -> Cells:
    """The cells of the shape that a move placed, or the one cell that a seat picked and so came to hold."""
    if move.seat is None or move.action.verb != move.step.verb:
        return 0
    cells: Cells = getattr(move.action.choice, "cells", move.action.choice)
    if isinstance(move.step, Place):
        return cells
    gained = move.after.pieces[move.seat] & ~move.before.pieces[move.seat]
    return cells & gained if gained and isinstance(move.step.choices(move.before), OneCell) else 0


def _is_telling(move: Move) -> bool:
    return move.before.round > 1 and _placed(move).bit_count() > 2


def _near_misses(rules: Rules, move: Move, earlier: Sequence[Move]) -> Iterator[tuple[str, Cells]]:
    """Actions like this one, each with its cells: its shape a little to one side, or where it once could have gone.

    Where pieces come from a row, there are also those that the seat may not take.
    """
    grid, cells = move.before.grid, _placed(move)
    for right, down in _SHIFTS:
        if (shifted := grid.moved(cells, right, down)).bit_count() == cells.bit_count():
            yield f"{move.step.verb} {grid.names(shifted)}", shifted
    yield from _off_the_row(rules, move, earlier)
    # A game that writes its shapes in its own way, and not as cells, has to be asked for them.
    for before in reversed([other.before for other in earlier if other.seat == move.seat and _placed(other)]):
        question = rules.question(before)
        if isinstance(question.choices, ListedShapes):
            alike = [
                shape for shape in islice(question.choices, _MOST_SHAPES) if shape.piece == move.action.choice.piece
            ]
            alike.sort(key=lambda shape: _distance(grid, shape.cells, cells))
            yield from ((str(question.answer(shape)), shape.cells) for shape in alike)


def _off_the_row(rules: Rules, move: Move, earlier: Sequence[Move]) -> Iterator[tuple[str, Cells]]:
    """Each piece that the row refuses, and then each that an earlier row had, laid near this move's shape."""
    offers = (
        [offer for other in (move, *reversed(earlier)) for offer in _row(rules, other)] if _row(rules, move) else []
    )
    board = move.before.grid.board(move.seat or 0)
    for piece in dict.fromkeys(offer.piece for offer in sorted(offers, key=lambda offer: not offer.refusal)):
        layings = (tile.cells for tile in Tray(board, [piece]).shapes(board.cells))
        fitting = (cells for cells in layings if not cells & ~move.before.empty)
        if nearest := min(fitting, key=lambda cells: _distance(board, cells, _placed(move)), default=0):
            yield f"{move.step.verb} {board.names(nearest)}", nearest


def _row(rules: Rules, move: Move) -> list[Offer]:
    tray = tray_of(rules, move)
    return [*tray.offers.values(), *map(Offer, tray.pieces)] if tray else []


def _distance(grid: Grid, one: Cells, other: Cells) -> int:
    return sum(abs(a - b) for a, b in zip(grid.bounds(one), grid.bounds(other), strict=True))


def _refusal(rules: Rules, move: Move, action: str) -> str | None:
    """The rule that an action breaks. None if it is legal, or is not understood."""
    try:
        rules.question(move.before).read(action)
    except IllegalAction as error:
        return None if isinstance(error, MalformedAction) else str(error)
    return None


def _example(game: Replay, index: int, illegal: ExampleMove) -> Example:
    move, actions = game.moves[index], game.actions[:index]
    assert move.seat is not None
    turns = (other.before.turn for other in game.moves)
    this_turn = [action for action, turn in zip(actions, turns, strict=False) if turn == move.before.turn]
    legal = ExampleMove(str(move.action), _picture_with(game.rules, move, _placed(move)))
    return Example(actions, this_turn, move.before.round, move.seat, legal, illegal)


def _picture_with(rules: Rules, move: Move, cells: Cells) -> Picture:
    drawn = picture(rules, rules.view(move.before, move.seat))
    drawn["placed"].append({"seat": move.seat, "cells": boxes(move.before.grid, cells)})
    return drawn
