from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from gridwright import (
    Action,
    Cells,
    Chance,
    Decision,
    Effect,
    Extra,
    Holding,
    Mark,
    Metric,
    Number,
    OneCell,
    OneOf,
    Options,
    Place,
    Rules,
    Seat,
    State,
    Step,
    Switch,
    Variant,
    hookimpl,
)

from .free_fill import fills_freely
from .game import all_have_pieces, supply

VARIANT = Variant(
    "coin-toss",
    games=["shape-wars"],
    rule=lambda options: (
        f"{'Once' if options.uses == 1 else f'Up to {options.uses} times'} a game you may toss a coin, "
        f"{'before rolling, or ' if options.before_roll else ''}"
        "before or after placing. On heads, swap one of your opponent's pieces for one from your supply. "
        "On tails, they do that to you."
    ),
    options=[
        Number("uses", "Tosses each", default=3, low=1, high=10),
        Switch("before_roll", "Also before the roll"),
    ],
    order_matters=False,
)

YET_TO_ROLL = "coin-toss.yet-to-roll"
"""Holds the seat that tossed, if it did so before its roll."""


def tosses(state: State, seat: Seat) -> int:
    used: int = state.get(VARIANT.name, 0, seat=seat)
    return used


def can_toss(state: State, seat: Seat, options: Options, rules: Rules) -> bool:
    return tosses(state, seat) < options.uses and supply(state, seat) > 0 and all_have_pieces(state, rules)


class TossOrGo(Decision):
    verb = "go"
    prompt = "Toss the coin, or go on to your roll"
    only_with_extra = "toss"


class TossOrEnd(Decision):
    verb = "end"
    prompt = "Toss the coin, or end your turn"
    only_with_extra = "toss"


@dataclass(frozen=True)
class Coin(Chance):
    verb = "coin"
    prompt = "Toss the coin"
    look = "coin"

    tosser: Seat

    def choices(self, state: State) -> OneOf[str]:
        return OneOf(["heads", "tails"])

    def play(self, state: State, choice: str) -> State:
        if choice == "heads":
            return state.then(Convert(self.tosser))
        return state.then(*(Convert(seat, self.tosser) for seat in state.opponents(self.tosser)[:1]))


@dataclass(frozen=True)
class Convert(Decision):
    verb = "convert"
    prompt = "Pick one of your opponent's pieces to take over"

    victim: Seat | None = None
    """With none, any opponent."""

    def choices(self, state: State) -> OneCell | None:
        theirs = sum(state.pieces[seat] for seat in state.opponents(self.seat) if self.victim in (None, seat))
        if theirs and supply(state, self.seat):
            return OneCell(state.grid, theirs, "you must pick one of your opponent's pieces")
        return None

    def play(self, state: State, choice: Cells) -> State:
        return state.give(choice, self.seat)


@dataclass(frozen=True)
class LoseRoll(Effect):
    """A toss before the roll has left its seat blocked, so it may only toss again or end its turn."""

    seat: Seat

    def play(self, state: State) -> State:
        return state.end_turn().then(TossOrEnd(self.seat))


TOSSING_STEPS = (Place, TossOrGo, TossOrEnd)


def toss(step: Decision, options: Options, state: State) -> State:
    if options.before_roll:
        state = state.put(YET_TO_ROLL, step.seat if isinstance(step, TossOrGo) else None)
    return state.put(VARIANT.name, tosses(state, step.seat) + 1, seat=step.seat).then(Coin(step.seat), step)


@hookimpl(tryfirst=True)
def turn_steps(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Step]:
    if options.before_roll and not fills_freely(state, seat, rules):
        yield TossOrGo(seat)


@hookimpl
def extra_actions(state: State, step: Decision, options: Options, rules: Rules) -> Iterator[Extra]:
    if isinstance(step, TOSSING_STEPS) and can_toss(state, step.seat, options, rules):
        yield Extra("toss", "Toss the coin", partial(toss, step, options), odds=0.2)


@hookimpl
def after_action(state: State, seat: Seat, action: Action, options: Options, rules: Rules) -> Iterator[Step | Effect]:
    if action.verb in ("place", "pass") and tosses(state, seat) < options.uses:
        yield TossOrEnd(seat)
    elif action.verb == "convert":
        tosser = state.get(YET_TO_ROLL)
        if tosser is not None and rules.is_blocked(state, tosser):
            yield LoseRoll(tosser)


@hookimpl(trylast=True)  # It offers to end the turn.
def blocked_steps(state: State, seat: Seat, options: Options, rules: Rules) -> Iterator[Step]:
    if can_toss(state, seat, options, rules):
        yield TossOrEnd(seat)


@hookimpl
def metrics() -> Iterator[Metric]:
    def used(state: State) -> int:
        return sum(tosses(state, seat) for seat in state.seats)

    yield Metric("tosses", "Tosses used", "Coin tosses in a game, by all players.", margin=0.25, measure=used, least=0)


@hookimpl
def describe(state: State, options: Options) -> Iterator[Mark]:
    for seat in state.seats:
        yield Holding(seat, "Tosses left", options.uses - tosses(state, seat))
