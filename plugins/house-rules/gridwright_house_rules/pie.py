from collections.abc import Iterator

from gridwright import Decision, Extra, Seat, State, Step, Variant, hookimpl
from gridwright_shape_wars.game import give_shape

VARIANT = Variant(
    "pie",
    title="Pie rule",
    games=["shape-wars"],
    players=[2],
    rule="It needs a game of two. The second player may spend their first turn on a swap: the first shape comes "
    "off, and they get the same shape on the far side of the board's centre.",
    order_matters=False,
    maker="Gridwright",
)


class SwapOrKeep(Decision):
    verb = "keep"
    prompt = "Swap to take the first shape, or keep your turn"


@hookimpl(tryfirst=True)
def turn_steps(state: State, seat: Seat) -> Iterator[Step]:
    is_reply = state.turn == 2 or state.round == 1  # The first mover may have had extra turns.
    if is_reply and state.placed and not state.placed_by(seat):
        yield SwapOrKeep(seat)


@hookimpl(tryfirst=True)
def blocked_steps(state: State, seat: Seat) -> Iterator[Step]:
    return turn_steps(state, seat)


@hookimpl
def extra_actions(step: Decision) -> Iterator[Extra]:
    def swap(state: State) -> State:
        shape = sum(state.pieces)
        return give_shape(state.give(shape, None), state.grid.mirrored(shape), step.seat).end_turn()

    if isinstance(step, SwapOrKeep):
        yield Extra("swap", "Swap", swap)
