"""A moment of a game as plain data, for one viewer. One renderer draws any game from it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from typing import Any, TypedDict, get_args

from ..board.grid import Box, Cells, boxes
from ..errors import PluginFailed, listed
from ..position.choices import Numbers, OneCell
from ..position.marks import Border, Holding, Lines, Mark, Numeral, Shade, Token
from ..position.question import Question
from ..position.scatter import Scatter
from ..position.seating import Seat
from ..position.shapes import GrownShapes, ListedShapes
from ..position.state import State
from ..position.steps import Chance, Extra, Step
from .replay import Move, Replay
from .rules import Rules

_MOST_BUTTONS = 24


class Picture(TypedDict):
    """The board. Sets of cells are lists of `[x, y, width, height]` boxes."""

    width: int
    height: int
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
    state = rules.view(replay.moves[step].before if step < steps else replay.state, seat)
    history = [
        Event(action=text, seat=move.seat, owner=move.before.owner, turn=move.before.turn, look=_look(move.step))
        for move, text in zip(replay.moves, replay.actions_seen_by(seat), strict=True)
    ]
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
        board=picture(rules, state, _last_changed(replay.moves[:step], state)),
        history=history,
        decision=_ask(rules, state, state._step, seat) if asking and state._step and step == steps else None,
    )


def picture(rules: Rules, state: State, changed: Cells = 0) -> Picture:
    grid, marks = state.grid, _marks(rules, state)
    return Picture(
        width=grid.width,
        height=grid.height,
        shape=grid.shape,
        surface=rules.rule_set.game.surface,
        barred=boxes(grid, state.barred),
        pieces=[boxes(grid, cells) for cells in state.pieces],
        placed=[{"seat": it.seat, "cells": boxes(grid, it.cells & state.pieces[it.seat])} for it in state.placed],
        lines=[asdict(mark) for mark in marks if isinstance(mark, Lines)],
        tokens=[asdict(mark) for mark in marks if isinstance(mark, Token)],
        holdings=[asdict(mark) for mark in marks if isinstance(mark, Holding)],
        shades=[asdict(mark) | {"cells": boxes(grid, mark.cells)} for mark in marks if isinstance(mark, Shade)],
        numerals=[asdict(mark) | {"cells": boxes(grid, mark.cells)} for mark in marks if isinstance(mark, Numeral)],
        borders=[asdict(mark) for mark in marks if isinstance(mark, Border)],
        changed=boxes(grid, changed),
    )


def _last_changed(moves: Sequence[Move], state: State) -> Cells:
    """How the board differs from the start of the latest turn that changed it. Set-up is no turn."""
    starts = {move.before.turn: move.before for move in reversed(moves) if move.before.turn}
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


def _look(step: Step) -> str | None:
    return step.look if isinstance(step, Chance) else None


def _ask(rules: Rules, state: State, step: Step, viewer: Seat | None) -> Ask:
    question = rules.question(state) if step.secret_to() in (None, viewer) else None
    return Ask(
        seat=rules.to_move(state),
        verb=step.verb,
        prompt=step.prompt,
        look=_look(step),
        secret_to=step.secret_to(),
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
        return {"kind": "shapes", "noun": choices.listed.noun, "shapes": _shapes(rules, state, question)}
    if isinstance(choices, OneCell):
        return {"kind": "cell", "lit": boxes(grid, choices.cells)}
    if isinstance(choices, Numbers):
        return {"kind": "numbers", **vars(choices)}
    few = [str(question.answer(choice)) for choice in islice(choices, _MOST_BUTTONS + 1)]
    if len(few) <= _MOST_BUTTONS:
        return {"kind": "buttons", "actions": few}
    return {"kind": "text", "example": few[0], "scatter": _scatter(choices) if isinstance(choices, Scatter) else None}


def _scatter(it: Scatter) -> dict[str, Any]:
    lit = boxes(it.grid, it.cells)
    return {"lit": lit, "count": it.count, "mirrored": it.mirrored, "size": it.size, "reason": it.reason}


def _shapes(rules: Rules, state: State, question: Question) -> list[dict[str, Any]]:
    """Every listed shape that fits, with the points that it would bring."""
    seat = rules.to_move(state)
    assert seat is not None
    before = rules.score(state, seat)
    return [
        {
            "action": str(question.answer(shape)),
            "piece": shape.piece,
            "cells": boxes(state.grid, shape.cells),
            "heading": heading if (heading := getattr(shape, "heading", None)) in ("N", "E", "S", "W") else None,
            "points": rules.score(state._with_shape(seat, shape), seat) - before,
        }
        for shape in question.choices
    ]
