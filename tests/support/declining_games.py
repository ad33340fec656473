"""Games in which a seat buys from a secret hand for a board of its own, and may do something else instead."""

from dataclasses import dataclass

from gridwright import Board, Decision, Deck, Effect, Extra, Game, Offer, OneOf, Place, Polyomino, Tray
from tests.support.everything import plugin, with_variants
from tests.support.packing_games import covered

CARDS = Deck("cards", 4 * Polyomino.of_sizes(2, 3, 4, 5))


def earn(state, seat, points):
    return state.put("earned", state.get("earned", 0, seat=seat) + points, seat=seat)


@dataclass(frozen=True)
class UseCard(Effect):
    seat: int
    offer: int

    def play(self, state):
        return CARDS.take(state, self.offer, self.seat)


@dataclass(frozen=True)
class BuildOrRest(Decision):
    verb = "choose"

    points: int

    def choices(self, state):
        return OneOf(["rest", "build"])

    def play(self, state, choice):
        return state.then(Place(self.seat)) if choice == "build" else earn(state, self.seat, self.points)


def sell(points):
    return lambda state, step: earn(state, step.seat, points)


def stop(state, step):
    return earn(state, step.seat, 6).retire(step.seat)


def tip(state, step):
    """A point, and the seat still places."""
    return earn(state, step.seat, 1).then(step)


def redraw(state, step):
    return state.then(CARDS.discard(step.seat), CARDS.draw(step.seat, secret=True), step)


def hand_game(extra=None, *, at_once=True, hand=2, side=6, first_step=Place, **hooks):
    """Its rules are "hands". The extra action is called "extra", and may be taken once a turn."""

    def deal(state):
        missing = [seat for seat in state.seats for _ in range(hand - len(CARDS.row(state, seat)))]
        return [CARDS.draw(seat, secret=True) for seat in missing]

    def extra_actions(state, step):
        if extra and state.get("used", seat=step.seat) != state.round:
            yield Extra("extra", "Extra", lambda now: extra(now.put("used", now.round, seat=step.seat), step), 0.1)

    usual = {
        "setup": lambda: [Board(side, side, per_seat=True)],
        "round_steps": deal,
        "turn_steps": lambda seat: [first_step(seat)],
        "blocked_steps": lambda seat: [first_step(seat)],
        "extra_actions": extra_actions,
        "placement_rules": lambda state, seat: [Tray(state.grid, map(Offer, CARDS.row(state, seat)))],
        "after_action": lambda seat, action: [UseCard(seat, action.choice.offer)] if action.verb == "place" else [],
        "score": lambda state, seat: covered(state, seat) + state.get("earned", 0, seat=seat),
        "end": lambda state: state.round > 5,
    }
    return with_variants(plugin(Game("hands", sheet={}, players=range(1, 6), at_once=at_once), **usual | hooks))


def priced_game(*, at_once=True):
    """A piece costs a coin for each cell, a seat gains four coins a round, and every three coins left score a point."""

    def coins(state, seat):
        return 4 * min(state.round, 5) - covered(state, seat)

    def offers(state, seat):
        for piece in CARDS.row(state, seat):
            yield Offer(piece, refusal="costs too much" if piece.drawing.count("#") > coins(state, seat) else "")

    return hand_game(
        sell(0),
        at_once=at_once,
        hand=3,
        placement_rules=lambda state, seat: [Tray(state.grid, offers(state, seat))],
        score=lambda state, seat: covered(state, seat) + coins(state, seat) // 3,
    )
