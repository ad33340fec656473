"""The step at hand as plain data: which control answers it, and what to put in that."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from typing import Any, TypedDict

from ..board.grid import boxes
from ..board.polyominoes import Polyomino
from ..position.choices import Numbers, OneCell
from ..position.constraints import Shape
from ..position.question import Question
from ..position.scatter import Scatter
from ..position.seating import Seat
from ..position.shapes import GrownShapes, ListedShapes
from ..position.state import State
from ..position.steps import Chance, Extra, Step
from ..position.tray import Tile, Tray
from .rules import Rules

_MOST_BUTTONS = 24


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


def look_of(step: Step) -> str | None:
    return step.look if isinstance(step, Chance) else None


def ask(rules: Rules, state: State, keeper: Seat | None, viewer: Seat | None) -> Ask:
    step, question = state._step, rules.question(state) if keeper in (None, viewer) else None
    assert step
    return Ask(
        seat=rules.to_move(state),
        verb=step.verb,
        prompt=step.prompt,
        look=look_of(step),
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
