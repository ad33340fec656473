"""The stored board: how a game on the screen last looked, as the journal and the export both keep it.

Its formats are defined here and not by the engine's `Scene`, so that a field which is added there is neither written
nor expected. Never change the fields of a released format: add another format. A board stays in the format that it
was written in, which its fields tell.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NewType

from ..engine import LONGEST_SIDE, Picture, Scene

StoredBoard = NewType("StoredBoard", dict[str, Any])
"""JSON data with the fields below."""

# The fields of format 1, and those that format 2 adds. Format 3 adds a picture's `boards` and a holding's `labels`.
_FIELDS = ("step", "steps", "over", "turn", "owner", "scores", "winners", "board", "history", "decision")
_PICTURE_FIELDS = ("width", "height", "surface", "barred", "pieces", "placed", "lines", "tokens", "holdings")
_ADDED_FIELDS = ("sides", "has_scores")
_ADDED_PICTURE_FIELDS = ("shape", "shades", "numerals", "borders", "changed")
_PICTURE_ITEM_FIELDS = {
    "placed": ("seat", "cells"),
    "lines": ("columns", "rows"),
    "tokens": ("look", "x", "y", "size", "seats", "label"),
    "holdings": ("seat", "label", "count", "lengths", "pieces", "labels"),
    "shades": ("cells", "seat", "label"),
    "numerals": ("cells", "number", "label"),
    "borders": ("edge", "seat"),
}
_EVENT_FIELDS = ("action", "seat", "owner", "turn", "look")


def from_scene(scene: Scene) -> StoredBoard:
    """The part of a scene that is stored. Nobody moves on a stored board, so it has no decision."""
    picture = _pick(scene["board"], (*_PICTURE_FIELDS, *_ADDED_PICTURE_FIELDS, "boards"))
    for name, fields in _PICTURE_ITEM_FIELDS.items():
        picture[name] = [_pick(item, fields) for item in picture[name]]
    history = [_pick(event, _EVENT_FIELDS) for event in scene["history"]]
    kept = _pick(scene, _FIELDS + _ADDED_FIELDS)
    return StoredBoard(kept | {"board": picture, "history": history, "decision": None})


def to_scene(stored: StoredBoard) -> Scene:
    """A stored board, ready to draw. When `Scene` or `Picture` gains a field, mypy asks here for its value."""
    stored = stored if "sides" in stored else _as_format_2(stored)
    stored = stored if "boards" in stored["board"] else _as_format_3(stored)
    picture = stored["board"]
    return Scene(
        step=stored["step"],
        steps=stored["steps"],
        over=stored["over"],
        turn=stored["turn"],
        owner=stored["owner"],
        scores=stored["scores"],
        has_scores=stored["has_scores"],
        winners=stored["winners"],
        sides=stored["sides"],
        board=Picture(
            width=picture["width"],
            height=picture["height"],
            boards=picture["boards"],
            shape=picture["shape"],
            surface=picture["surface"],
            barred=picture["barred"],
            pieces=picture["pieces"],
            placed=picture["placed"],
            lines=picture["lines"],
            tokens=picture["tokens"],
            holdings=picture["holdings"],
            shades=picture["shades"],
            numerals=picture["numerals"],
            borders=picture["borders"],
            changed=picture["changed"],
        ),
        history=[event | {"round": None} for event in stored["history"]],
        decision=None,
    )


def _as_format_2(stored: Mapping[str, Any]) -> StoredBoard:
    """In format 1 every board was square, and each seat played for its own score."""
    picture = stored["board"]
    changed = picture["placed"][-1]["cells"] if picture["placed"] else []
    added = {"shape": "square", "shades": [], "numerals": [], "borders": [], "changed": changed}
    sides = [[seat] for seat in range(len(picture["pieces"]))]
    return StoredBoard({**stored, "sides": sides, "has_scores": True, "board": added | picture})


def _as_format_3(stored: Mapping[str, Any]) -> StoredBoard:
    """In format 2 all seats shared one board, and no piece had a label."""
    picture = stored["board"]
    holdings = [holding | {"labels": [""] * len(holding["pieces"])} for holding in picture["holdings"]]
    return StoredBoard({**stored, "board": picture | {"boards": 1, "holdings": holdings}})


def is_valid_board(data: Mapping[str, Any]) -> bool:
    """Whether data from a file has one format's fields, and numbers wherever a renderer does sums with them.

    It is no marshmallow schema, because that would take minutes over a year's boards.
    """
    try:
        if data.keys() == set(_FIELDS) and data["board"].keys() == set(_PICTURE_FIELDS):
            data = _as_format_2(data)
        picture = (data if "boards" in data["board"] else _as_format_3(data))["board"]
        with_cells = [*picture["placed"], *picture["shades"], *picture["numerals"]]
        cell_sets = [picture["barred"], picture["changed"], *picture["pieces"], *(it["cells"] for it in with_cells)]
        return (
            data.keys() == {*_FIELDS, *_ADDED_FIELDS}
            and picture.keys() == {*_PICTURE_FIELDS, *_ADDED_PICTURE_FIELDS, "boards"}
            and type(picture["boards"]) is int
            and picture["boards"] in (1, len(picture["pieces"]))
            and all(len(holding["labels"]) == len(holding["pieces"]) for holding in picture["holdings"])
            and picture["shape"] in ("square", "hex", "wrapped")
            and type(data["has_scores"]) is bool
            and _are_sides(data["sides"], len(picture["pieces"]))
            and all(type(side) is int and 0 <= side <= LONGEST_SIDE for side in (picture["width"], picture["height"]))
            and all(len(box) == 4 and _are_numbers(*box) for cells in cell_sets for box in cells)
            and _are_numbers(data["step"], data["steps"], data["turn"], *data["winners"])
            and all(_are_numbers(it["seat"]) for it in picture["placed"])
            and all(_are_numbers(*it["columns"], *it["rows"]) for it in picture["lines"])
            and all(_are_numbers(it["x"], it["y"], it["size"], *it["seats"]) and it["look"] for it in picture["tokens"])
            and all(_are_numbers(it["seat"] or 0) and "label" in it for it in picture["shades"])
            and all(_are_numbers(it["number"]) and "label" in it for it in picture["numerals"])
            and all(_are_numbers(it["seat"]) and it["edge"] for it in picture["borders"])
        )
    except (KeyError, TypeError, AttributeError):
        return False


def _pick(source: Mapping[str, Any], fields: tuple[str, ...]) -> dict[str, Any]:
    return {name: source[name] for name in fields}


def _are_sides(sides: Any, seats: int) -> bool:
    return all(sides) and sorted(seat for side in sides for seat in side) == list(range(seats))


def _are_numbers(*values: Any) -> bool:
    return all(type(value) in (int, float) and abs(value) < 10**6 for value in values)
