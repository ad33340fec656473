"""A few promising answers to a step that may have millions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from heapq import nlargest
from itertools import islice
from operator import or_
from random import Random
from typing import Any

from gridwright import Aim, Cells, Choices, Grid, GrownShapes, Place, Question, Rules, Seat, State

from .evaluation import ROOM_AGAINST_POINTS
from .outcomes import placer
from .rings import rings
from .territory import territories

_UNSIFTED = 8


def can_sift(rules: Rules, state: State, question: Question) -> bool:
    """Whether points and room are a fair first guess at how good a placement is."""
    return rules.goes_by_points and (type(question.choices) is not GrownShapes or rules.evaluate(state, 0) is None)


def aimed_worth(aims: Sequence[Aim], shape: Any) -> float:
    """What a grown or listed shape is worth for the aims that it meets. None is a pass."""
    return sum([aim.worth(getattr(shape, "cells", shape or 0)) for aim in aims])


def candidates(
    rules: Rules, state: State, question: Question, seat: Seat, count: int, rng: Random, keep: int | None = None
) -> list[Any]:
    """Up to `count` different answers; none if the seat must pass.

    With `keep`, half as many grown shapes again are tried, and only that many are given: the best by a rough measure.
    Where there is no rough measure, `keep` gives more than `count` instead, since each must be evaluated in full.
    """
    choices = question.choices
    aims = rules.aims(state, seat) if isinstance(question.step, Place) else []
    if aims:
        aims = [aim for aim in aims if aim.points or aim.scores > 0]
    rewards = [aim for aim in aims if aim.points] if aims else aims
    if isinstance(question.step, Place) and not can_sift(rules, state, question):
        return _unsifted(choices, count if keep is None else _UNSIFTED * count, count, rng)

    placed = placer(rules, len(state.seats))

    def score(shape: object) -> float:
        points = rules.score(placed(state, question.answer(shape)), seat)
        return points + aimed_worth(rewards, shape) if rewards else points

    if type(choices) is GrownShapes:
        if not choices.sizes:
            return []
        front = free = 0
        for other in state.opponents(seat):
            if not rules.is_blocked(state, other):
                room = rules.room(state, other)
                front, free = front | room.anchors, free | room.free
        wanted = count if keep is None else count * 3 // 2
        aimed = [shape for aim in aims for shape in _towards(choices, aim.cells, wanted // 6, rng)]
        shapes = _grown(choices, front, max(wanted - len(aimed), 1), rng)
        if aimed:
            shapes = list(dict.fromkeys(aimed + shapes))
        if keep is None or len(shapes) <= keep:
            return shapes
        # Whether a seat's shapes keep apart from each other shows only once it has one on the board.
        begun = state if state.pieces[seat] else rules.preview(state, question.answer(shapes[0]))
        apart = not state.grid.edge_neighbours(begun.pieces[seat]) & rules.room(begun, seat).free
        anchors = choices.room.anchors if begun is state else 0
        reached = territories(state.grid, shapes, choices.room, anchors, apart, front, free)
        worth = {shape: score(shape) + ROOM_AGAINST_POINTS * it for shape, it in zip(shapes, reached, strict=True)}
        return sorted(shapes, key=worth.__getitem__, reverse=True)[:keep]
    if isinstance(question.step, Place):
        listed = list(choices)
        if len(listed) > 4 * count:  # Some at random, and the largest of many more.
            drawn = rng.sample(listed, min(len(listed), 10 * count))
            cells = reduce(or_, (aim.cells for aim in aims), 0)
            likely = nlargest(count // 4, listed, key=lambda shape: (shape.cells & cells).bit_count()) if cells else []
            listed = drawn[:count] + nlargest(3 * count, drawn[count:], key=lambda it: it.cells.bit_count())
            listed += [shape for shape in likely if shape not in listed]
        if len(listed) > count:  # Scoring is much cheaper than evaluating, so it sifts them first.
            listed.sort(key=score, reverse=True)
        return listed[:count]
    few = list(islice(choices, 8 * count + 1))
    if len(few) <= 8 * count:
        return few if len(few) <= count else rng.sample(few, count)
    return list(dict.fromkeys(choices.sample(rng) for _ in range(count)))


def _unsifted(choices: Choices[Any], most: int, count: int, rng: Random) -> list[Any]:
    """Up to `most` placements that are quick to list, or else about `count` grown shapes, of any size."""
    if isinstance(choices, GrownShapes) and max(choices.sizes, default=0) > 1:
        return list(dict.fromkeys([*_grown(choices, 0, count, rng), *(choices.sample(rng) for _ in range(count // 2))]))
    listed = list(choices)
    return rng.sample(listed, min(most, len(listed)))


def _towards(choices: GrownShapes, wanted: Cells, count: int, rng: Random) -> list[Cells]:
    """Up to `count` shapes of the largest size that take a short way to some cells, and cover what they can of them."""
    room, size, pick, shapes = choices.room, choices.sizes[-1], Grid.pick, []
    if not (wanted := wanted & room.free):
        return []
    reach = rings(room.anchors, room.free, room.spread, most=size)
    if (near := next((steps for steps, ring in enumerate(reach) if ring & wanted), None)) is None:
        return []
    for _ in range(count):
        shape = cell = pick(reach[near] & wanted, rng)
        for ring in reversed(reach[:near]):
            shape |= (cell := pick(room.spread(cell) & ring, rng))
        for _ in range(size - shape.bit_count()):
            frontier = room.spread(shape) & room.free
            shape |= pick(frontier & wanted or frontier, rng)
        if choices.fits(shape):
            shapes.append(shape)
    return shapes


def _grown(choices: GrownShapes, contested: Cells, count: int, rng: Random) -> list[Cells]:
    """Shapes of the largest size. Those grown at random are blobs, so most of these reach out or wall in instead."""
    room, size, pick, random = choices.room, choices.sizes[-1], Grid.pick, rng.random
    if size == 1 and len(singles := list(islice(choices, count + 1))) <= count:
        return singles
    spread, free, shapes, repeats = room.spread, room.free, dict[Cells, None](), 0
    reach = rings(room.anchors, free, spread, most=size)
    for attempt in range(2 * count):
        far = 0 if attempt % 3 == 2 else len(reach) - 1 - int(random() ** 3 * len(reach))
        shape = cell = pick(reach[far], rng)
        for ring in reversed(reach[:far]):  # A thin path back to an anchor.
            shape |= (cell := pick(spread(cell) & ring, rng))
        wanted = contested if attempt % 3 else 0
        for _ in range(size - 1 - far):
            frontier = spread(shape) & free
            shape |= pick(frontier & wanted or frontier, rng)
        is_legal = shape in shapes or choices.fits(shape)
        if not is_legal and shape.bit_count() == size:  # A rule forbids it, and may forbid most that are grown so.
            shape, is_legal = choices.sample(rng) or 0, True
        if is_legal and shape not in shapes:
            shapes[shape] = None
            if len(shapes) == count:
                break
        elif (repeats := repeats + 1) > 2 + len(shapes) // 2:
            break  # There are few shapes, and most have been seen.
    return list(shapes) or [choices.sample(rng) or 0]
