"""Variants that let a blocked player start again, in each way that the hooks allow, and an exhaustive judge of them."""

from dataclasses import dataclass
from functools import cache

from gridwright import Avoid, Chance, Decision, Effect, Extra, OneCell, OneOf, Place, Touch
from tests.support.everything import variant, with_variants


@dataclass(frozen=True)
class Restart(Decision):
    verb = "restart"

    def choices(self, state):
        return OneCell(state.grid, state.empty, "pick an empty cell") if state.empty else None

    def play(self, state, choice):
        return state.give(choice, self.seat).put("restarted", 1, seat=self.seat)


class Wait(Decision):
    verb = "wait"


@dataclass(frozen=True)
class RestartOrWait(Decision):
    verb = "choose"

    def choices(self, state):
        return OneOf([*(f"wait-{number}" for number in range(9)), "restart"])

    def play(self, state, choice):
        return state.then(Restart(self.seat)) if choice == "restart" else state


@dataclass(frozen=True)
class RollToRestart(Chance):
    verb = "try"

    seat: int

    def choices(self, state):
        return OneOf(range(1, 7))

    def play(self, state, choice):
        return state.then(Restart(self.seat)) if choice == 6 else state


@dataclass(frozen=True)
class Note(Effect):
    name: str
    seat: int
    value: int

    def play(self, state):
        return state.put(self.name, self.value, seat=self.seat)


def own_edge(state, seat):
    return state.grid.neighbours(state.pieces[seat]) if state.pieces[seat] else state.grid.cells


def offer_restart(step):
    if isinstance(step, Wait):
        yield Extra("again", "Start again", lambda state: state.then(Restart(step.seat)), odds=0.01)


def restart_at_once(state, seat, action, rules):
    if action.verb == "place":
        yield from (Restart(other) for other in state.opponents(seat) if rules.is_blocked(state, other))


def restart_after_a_missed_turn(state, seat):
    yield Restart(seat) if state.get("missed", 0, seat=seat) else Note("missed", seat, 1)


def contact_unless_loose(state, seat):
    if not state.get("loose", 0, seat=seat):
        yield Touch(own_edge(state, seat), "must touch your pieces")


def contact_until_round_3(state, seat):
    if state.round < 3:
        yield Touch(own_edge(state, seat), "must touch your pieces")


def contact_unless_blocked(state, seat):
    if state.pieces[seat]:
        yield Avoid(state.grid.cells & ~own_edge(state, seat), "must lie beside your pieces", unless_blocked=True)


_ALWAYS = {
    "again-by-step": {"blocked_steps": lambda seat: [Restart(seat)]},
    "again-by-choice": {"blocked_steps": lambda seat: [RestartOrWait(seat)]},
    "again-by-extra": {"blocked_steps": lambda seat: [Wait(seat)], "extra_actions": offer_restart},
    "again-by-luck": {"blocked_steps": lambda seat: [RollToRestart(seat)]},
    "again-at-once": {"after_action": restart_at_once},
    "again-later": {"blocked_steps": restart_after_a_missed_turn},
    "again-by-effect": {
        "replaces": {"contact"},
        "placement_rules": contact_unless_loose,
        "blocked_steps": lambda seat: [Note("loose", seat, 1), Place(seat, size=1), Note("loose", seat, 0)],
    },
    "again-by-clock": {"replaces": {"contact"}, "placement_rules": contact_until_round_3},
    "again-by-yielding": {"replaces": {"contact"}, "placement_rules": contact_unless_blocked},
}
ALWAYS = list(_ALWAYS)
"""The variants under which a blocked player can get out for as long as a cell is empty."""


@cache
def with_ways_out():
    def restart_once(state, seat):
        return [] if state.get("restarted", 0, seat=seat) else [Restart(seat)]

    always = (variant(name, **hooks) for name, hooks in _ALWAYS.items())
    return with_variants(*always, variant("again-once", blocked_steps=restart_once))


def can_place_again(rules, start, seat):
    """Whether a seat can, with luck, place again whatever the others do. It tries everything, for 12 turns."""

    @cache
    def can(state, last_turn):
        if not rules.is_blocked(state, seat) or state.pieces[seat] & start.empty:
            return True
        if rules.is_over(state) or state.turn > last_turn:
            return False
        mover = rules.to_move(state)
        some_or_all = any if seat == (state.owner if mover is None else mover) else all
        return some_or_all(can(rules.apply(state, action), last_turn) for action in rules.legal_actions(state))

    # Looking only a turn ahead first saves most of the work.
    return can(start, start.turn + 1) or can(start, start.turn + 12)
