"""The bare rules of Tape Worm."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from gridwright import (
    AtOnce,
    Board,
    Cells,
    Constraint,
    Decision,
    Effect,
    Extra,
    Game,
    Holding,
    Lines,
    Mark,
    Number,
    Numbers,
    Options,
    Place,
    Preset,
    Seat,
    State,
    Step,
    Token,
    hookimpl,
)

from .strips import Strips, joints

GAME = Game(
    "tape-worm",
    title="Tape Worm",
    about="Tear tape in secret, then lay it in a winding worm to cover the most crossings.",
    players=(2, 3, 4),
    surface="paper",
    cell_mm=6.35,
    options=[
        Number("width", "Sheet width", default=34, low=12, high=88),
        Number("height", "Sheet height", default=44, low=12, high=88),
        Number("tape", "Tape width", default=3, low=1, high=6),
        Number("spacing", "Grid spacing", default=3, low=2, high=11),
        Number("segments", "Segments each", default=5, low=1, high=10),
    ],
    sheet={
        "board": "Everyone shares a sheet of {width} × {height} cells, each a quarter inch. The tape is {tape} wide.",
        "players": "Two to four people play.",
        "targets": "A grid is ruled on the sheet, with a line every {spacing} cells.",
        "hands": lambda options: (
            f"In secret, each player tears {options.segments} "
            f"{'segment,' if options.segments == 1 else 'segments, each'} from {options.tape + 1} to "
            f"{max(options.width, options.height)} cells long. Then all are shown."
        ),
        "first": "The first player lays first.",
        "round": "Turns go round the table.",
        "place": "On your turn, lay one unused segment wholly on the sheet. It may touch tape, but not overlap it.",
        "shapes": "Your first strip heads inward from the sheet's border. Each later one turns left or right from "
        "the tip of your latest, making a flush L.",
        "stop": "Instead of laying, you may stop for good.",
        "end": "If you have stopped or cannot lay, you are skipped. The game ends when everyone is.",
        "coverage": "Each crossing under your tape or on its border scores a point.",
        "winners": "The highest score wins.",
    },
    presets=[
        Preset("pennies", "pennies", "The first prototype"),
        Preset("bare", "", "The second prototype"),
        Preset("published", "shortest-longest", "The published rules"),
        Preset("digital", "shortest-longest,random-grid", "The designer's wish for a computer version"),
    ],
    default="published",
    claims=Path(__file__).with_name("claims.toml"),
)

HAND = "tape-worm.hand"
RULING = "tape-worm.ruling"


class Ruling(NamedTuple):
    """The lines on the sheet. Each crossing is held as the cell below it and to its right."""

    columns: tuple[int, ...] = ()
    rows: tuple[int, ...] = ()
    crossings: Cells = 0


NO_LINES = Ruling()


def ruling(state: State) -> Ruling:
    lines: Ruling = state.get(RULING, NO_LINES)
    return lines


def rule_lines(state: State, columns: Iterable[int], rows: Iterable[int]) -> State:
    """Draw the grid on the sheet."""
    grid, columns, rows = state.grid, tuple(columns), tuple(rows)
    down = sum(grid.box(x, 0, 1, grid.height) for x in columns)
    across = sum(grid.box(0, y, grid.width, 1) for y in rows)
    return state.put(RULING, Ruling(columns, rows, down & across))


def covered(state: State, seat: Seat) -> Cells:
    """The crossings that are a corner of some cell of a seat's tape."""
    grid, tape = state.grid, state.pieces[seat]
    if not tape:
        return 0
    corners = tape | grid.moved(tape, right=1)
    return (corners | grid.moved(corners, down=1)) & ruling(state).crossings


def hand(state: State, seat: Seat) -> tuple[int, ...]:
    """The lengths that a seat tore; none while they are a secret from this viewer."""
    lengths: tuple[int, ...] = state.get(HAND, (), seat=seat)
    return lengths


def with_hand(state: State, seat: Seat, lengths: tuple[int, ...]) -> State:
    return state.put(HAND, lengths, seat=seat, secret=True)


def unused(state: State, seat: Seat) -> list[int]:
    lengths = list(hand(state, seat))
    for placement in state.placed:
        if placement.seat == seat:
            lengths.remove(placement.shape.length)
    return lengths


def legal_hands(game: Options) -> Numbers:
    return Numbers(game.segments, game.tape + 1, max(game.width, game.height), noun="length")


@dataclass(frozen=True)
class RuleEvenly(Effect):
    def play(self, state: State) -> State:
        gap = state.game.spacing
        return rule_lines(state, range(gap, state.grid.width, gap), range(gap, state.grid.height, gap))


class Tear(Decision):
    verb = "tear"
    prompt = "Tear your segments"

    def choices(self, state: State) -> Numbers:
        return legal_hands(state.game)

    def play(self, state: State, choice: tuple[int, ...]) -> State:
        return with_hand(state, self.seat, choice)

    def secret_to(self) -> Seat:
        return self.seat


@dataclass(frozen=True)
class ShowHands(Effect):
    def play(self, state: State) -> State:
        return state.reveal(HAND)


class Lay(Place):
    verb = "tape"
    prompt = "Lay a strip"


@hookimpl(specname="setup")
def board(options: Options) -> Iterator[Effect]:
    yield Board(options.width, options.height)


@hookimpl(specname="setup")
def targets() -> Iterator[Effect]:
    yield RuleEvenly()


@hookimpl(specname="setup")
def hands(seats: range) -> Iterator[Effect]:
    yield AtOnce(map(Tear, seats))
    yield ShowHands()


@hookimpl(specname="turn_steps")
def place(seat: Seat) -> Iterator[Step]:
    yield Lay(seat)


@hookimpl(specname="extra_actions")
def stop(step: Decision) -> Iterator[Extra]:
    if isinstance(step, Lay):
        yield Extra("stop", "Stop for good", lambda state: state.retire(step.seat), odds=0.05)


@hookimpl(specname="placement_rules")
def shapes(state: State, seat: Seat, options: Options) -> Iterator[Constraint]:
    laid = state.placed_by(seat)
    yield Strips(state.grid, options.tape, unused(state, seat), laid[-1].shape if laid else None)


@hookimpl(specname="score")
def coverage(state: State, seat: Seat) -> int:
    return state.grid.count(covered(state, seat))


@hookimpl
def evaluate(state: State, seat: Seat) -> float:
    """Room alone means little here: what counts is how much of a hand will fit at the worm's tip."""
    if seat in state.retired:
        return 0
    grid, lengths, laid = state.grid, unused(state, seat), state.placed_by(seat)
    points_per_length = max(1.4 * (len(ruling(state).columns) + 1) / grid.width, 0.1)
    if not laid:
        return points_per_length * likely_to_fit(tuple(lengths), max(grid.width, grid.height), len(state.seats))
    last, empty, hoped, ways_out = laid[-1].shape, state.empty, 0.0, set()
    for length in lengths:
        odds = 0.5
        for strip in joints(last, length):
            if strip.cells & empty == strip.cells:
                odds = 0.9
                ways_out.add(strip.heading)
        hoped += odds * length
    # With only one way to turn, one strip of an opponent's can end the worm.
    return points_per_length * hoped * (0, 0.6, 1)[len(ways_out)]


@lru_cache(maxsize=64)
def likely_to_fit(lengths: tuple[int, ...], side: int, players: int) -> float:
    """How much of a hand can be expected to go down, longest first, as the sheet fills up."""
    room, expected = side * 1.5, 0.0
    for length in sorted(lengths, reverse=True):
        expected += length * max(1 - (length / room) ** 2, 0)
        room *= 0.75 - 0.04 * players
    return expected


@hookimpl
def describe(state: State) -> Iterator[Mark]:
    lines = ruling(state)
    yield Lines(lines.columns, lines.rows)
    by_seat = [covered(state, seat) for seat in state.seats]
    for crossing in state.grid.each(lines.crossings):
        if seats := [seat for seat in state.seats if crossing & by_seat[seat]]:
            yield Token("dot", *state.grid.position(crossing), size=0.8, seats=seats, label="Covered crossing")
    for seat in state.seats:
        if lengths := unused(state, seat):
            yield Holding(seat, "Segments", lengths=lengths)
