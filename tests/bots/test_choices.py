"""Bots understand a stranger's decisions, wherever those lead to a placement."""

from dataclasses import dataclass
from random import Random

import pytest

from gridwright import Chance, Decision, Extra, OneOf, Place, make_bot
from gridwright.engine import bot_action
from tests.support.everything import played, variant, with_variants


@dataclass(frozen=True)
class Pick(Decision):
    verb = "pick"

    dice: tuple
    later: bool = False

    def choices(self, state):
        return OneOf(self.dice)

    def play(self, state, choice):
        return state.put("size", choice, seat=self.seat) if self.later else state.then(Place(self.seat, choice))


@dataclass(frozen=True)
class Sure(Chance):
    verb = "sure"


def stored_size(state, seat):
    return [Sure(), Place(seat, state.get("size", 1, seat=seat))]


def double(state, step):
    if isinstance(step, Place) and step.size == 2:
        yield Extra("double", "Double it", lambda state: state.then(Place(step.seat, 4)), odds=0.01)


VARIANTS = {
    "now": {"turn_steps": lambda seat: [Pick(seat, (2, 5))]},
    "by-way-of-chance": {"turn_steps": lambda seat: [Sure(), Pick(seat, (2, 5))]},
    "in-set-up": {"setup": lambda: [Pick(0, (2, 5), later=True)], "turn_steps": stored_size},
    "as-an-extra": {"turn_steps": lambda seat: [Place(seat, 2)], "extra_actions": double},
}


@pytest.mark.parametrize("bot", ["greedy", "steady", "mcts:20", "expert:1"])
@pytest.mark.parametrize(
    ("name", "script", "best"),
    [
        ("now", "", "pick 5"),
        ("by-way-of-chance", "sure", "pick 5"),
        ("in-set-up", "", "pick 5"),
        ("as-an-extra", "", "double"),
    ],
)
def test_a_bot_takes_the_larger_shape_on_an_open_board(bot, name, script, best):
    plugins = with_variants(variant(name, {"roll"}, **VARIANTS[name]))
    game = played(f"shape-wars:bare,pieces=64,{name}", script, plugins=plugins)
    picks = [str(bot_action(make_bot(bot), game.rules, game.state, Random(seed))) for seed in range(10)]
    assert picks.count(best) >= (10 if bot in ("greedy", "steady") else 8)
