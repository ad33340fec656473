"""A moment of a game as plain data, for one viewer. One renderer draws any game from it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from typing import Any, NotRequired, TypedDict, get_args

from ..board.grid import Box, Cells, Grid, boxes
from ..board.polyominoes import Polyomino
from ..errors import PluginFailed, listed
from ..position.at_once import with_hidden
from ..position.choices import Numbers, OneCell
from ..position.constraints import Shape
from ..position.marks import Border, Holding, Lines, Mark, Numeral, Shade, Token
from ..position.question import Question
from ..position.scatter import Scatter
from ..position.seating import Seat
from ..position.shapes import GrownShapes, ListedShapes
from ..position.state import State
from ..position.steps import BETWEEN, Chance, Extra, Step
from ..position.tray import Offer, Tile, Tray
from .replay import Move, Replay
from .rules import Rules

_MOST_BUTTONS = 24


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


class Event(TypedDict):
    """An action that has been played."""

    action: str
    seat: Seat | None
    owner: Seat | None
    turn: int
    round: NotRequired[int]
    """0 in set-up. A stored board does not keep it."""
    look: str | None


class Ask(TypedDict):
    """The step at hand. `input` is None when it is secret from this viewer."""

    seat: Seat | None
    verb: str
    prompt: str
    look: str | None
    secret_to: Seat | None
    must_pass: bool
    extras: list[dict[str, Any]]
    input: dict[str, Any] | None


class Scene(TypedDict):
    step: int
    steps: int
    over: bool
    turn: int
    owner: Seat | None
    scores: list[int]
    has_scores: bool
    winners: list[Seat]
    sides: list[list[Seat]]
    board: Picture
    history: list[Event]
    decision: Ask | None


def scene(replay: Replay, seat: Seat | None = None, step: int | None = None, *, asking: bool = True) -> Scene:
    """The game as `seat` sees it after `step` actions. Only the latest moment has a decision."""
    rules, steps = replay.rules, len(replay.moves)
    step = steps if step is None else step
    moment = replay.moves[step].before if step < steps else replay.state
    state = rules.view(with_hidden(moment, None) if step < replay.unshown_from else moment, seat)
    is_asking = asking and step == steps and state._step not in (None, BETWEEN)
    history = [_event(move, text) for move, text in zip(replay.moves, replay.actions_seen_by(seat), strict=True)]
    return Scene(
        step=step,
        steps=steps,
        over=rules.is_over(state),
        turn=state.turn,
        owner=state.owner,
        scores=rules.scores(state),
        has_scores=rules.has_scores,
        winners=rules.winners(state),
        sides=[list(side) for side in state.sides],
        board=picture(rules, state, _last_changed(rules, replay.moves[:step], state)),
        history=history,
        decision=_ask(rules, state, rules.secret_to(moment), seat) if is_asking else None,
    )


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
        holdings=[_holding(mark) for mark in marks if isinstance(mark, Holding)],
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


def _holding(holding: Holding) -> dict[str, Any]:
    pieces = [item.piece if isinstance(item, Offer) else item for item in holding.pieces]
    return vars(holding) | {
        "pieces": [piece.form if isinstance(piece, Polyomino) else piece for piece in pieces],
        "labels": [str(item.label) if isinstance(item, Offer) else "" for item in holding.pieces],
    }


def _last_changed(rules: Rules, moves: Sequence[Move], state: State) -> Cells:
    """How the board differs from the start of the latest turn that changed it, or round if all play at once."""
    in_play = [move.before for move in reversed(moves) if move.before.turn]
    starts = {before.round if rules.at_once else before.turn: before for before in in_play}
    for start in starts.values():
        changed = start.barred ^ state.barred
        for before, after in zip(start.pieces, state.pieces, strict=True):
            changed |= before ^ after
        if changed:
            return changed
    return 0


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


def _event(move: Move, text: str) -> Event:
    at = move.before
    return Event(action=text, seat=move.seat, owner=at.owner, turn=at.turn, round=at.round, look=_look(move.step))


def _look(step: Step) -> str | None:
    return step.look if isinstance(step, Chance) else None


def _ask(rules: Rules, state: State, keeper: Seat | None, viewer: Seat | None) -> Ask:
    step, question = state._step, rules.question(state) if keeper in (None, viewer) else None
    assert step
    return Ask(
        seat=rules.to_move(state),
        verb=step.verb,
        prompt=step.prompt,
        look=_look(step),
        secret_to=keeper,
        must_pass=bool(question and question.must_pass()),
        extras=[_extra(state, extra) for extra in question.extras] if question else [],
        input=_input(rules, state, question) if question else None,
    )


def _extra(state: State, extra: Extra) -> dict[str, Any]:
    retires = False
    with suppress(Exception):  # A fault in it is reported if it is taken, and must not stop the game until then.
        retires = extra.play(state).retired != state.retired
    return {"verb": extra.verb, "label": extra.label, "retires": retires}


def _input(rules: Rules, state: State, question: Question) -> dict[str, Any]:
    """Which control the page needs for a step, and what to put in it."""
    choices, grid = question.choices, state.grid
    if isinstance(choices, GrownShapes):
        lit = choices.extensions(0)
        anchors = boxes(grid, lit & choices.room.anchors)
        return {
            "kind": "cells",
            "sizes": list(choices.sizes),
            "asked": choices.most,
            "lit": boxes(grid, lit),
            "anchors": anchors,
        }
    if isinstance(choices, ListedShapes):
        shapes = _shapes(rules, state, question)
        return {"kind": "shapes", "noun": choices.listed.noun, "shapes": shapes, "offers": _offers(choices)}
    if isinstance(choices, OneCell):
        return {"kind": "cell", "lit": boxes(grid, choices.cells)}
    if isinstance(choices, Numbers):
        return {"kind": "numbers", **vars(choices)}
    few = list(islice(choices, _MOST_BUTTONS + 1))
    actions = [str(question.answer(choice)) for choice in few]
    if len(few) <= _MOST_BUTTONS:
        pieces = [choice.form if isinstance(choice, Polyomino) else None for choice in few]
        return {"kind": "buttons", "actions": actions, "pieces": pieces}
    scatter = _scatter(choices) if isinstance(choices, Scatter) else None
    return {"kind": "text", "example": actions[0], "scatter": scatter}


def _offers(shapes: ListedShapes) -> list[dict[str, Any]]:
    """The row that the shapes come from, if any, with the reason for each piece that cannot be taken."""
    offers = shapes.listed.offers if isinstance(shapes.listed, Tray) else {}
    fitting = {getattr(shape, "offer", None) for shape in shapes}
    return [
        {
            "offer": place,
            "piece": offer.piece.name,
            "form": offer.piece.form,
            "label": str(offer.label),
            "refusal": None if place in fitting else offer.refusal or "it fits nowhere",
        }
        for place, offer in offers.items()
    ]


def _scatter(it: Scatter) -> dict[str, Any]:
    lit = boxes(it.grid, it.cells)
    return {"lit": lit, "count": it.count, "mirrored": it.mirrored, "size": it.size, "reason": it.reason}


def _shapes(rules: Rules, state: State, question: Question) -> list[dict[str, Any]]:
    """Every listed shape that fits, with the points that it would bring."""
    seat = rules.to_move(state)
    assert seat is not None
    before = rules.score(state, seat)

    def points(shape: Shape) -> int:
        with suppress(Exception):  # What follows may need a secret. A fault is reported if the shape is placed.
            return rules.score(rules.settled(state, question.answer(shape)), seat) - before
        return rules.score(state._with_shape(seat, shape), seat) - before

    return [
        {
            "action": str(question.answer(shape)),
            "piece": shape.piece,
            "offer": shape.offer if isinstance(shape, Tile) else None,
            "cells": boxes(state.grid, shape.cells),
            "heading": heading if (heading := getattr(shape, "heading", None)) in ("N", "E", "S", "W") else None,
            "points": points(shape),
        }
        for shape in question.choices
    ]
