"""Short schedules and a cheap stand-in for the strong bot, so that a test of either takes moments."""

from gridwright import Bot, Extra, Variant
from gridwright.bots import LADDER
from gridwright.lab import bot_strength
from gridwright.lab.looks import Schedule
from gridwright.lab.sweep import winners
from gridwright.playtest.answers import simulate
from tests.support.everything import plugin, with_variants

UPHILL = "shape-wars:bare,pieces=8,uphill"
"""Rules under which the default bot's first mover always loses, and `Sharp`'s always wins."""


class Sharp(Bot):
    name = "sharp"
    about = "Knows when to resign."

    def choose(self, rules, seen, rng):
        return "resign" if "resign" in rules.question(seen).verbs() else rules.random_action(seen, rng)


def with_sharp_bot():
    def extra_actions(state, step):
        if step.seat != state.first and not state.get("uphill"):
            yield Extra("resign", "Resign", lambda state: state.put("uphill", "resigned"))

    def score(state, seat):
        return 0 if seat == state.first else -100 if state.get("uphill") else 100

    return with_variants(
        plugin(
            Variant("uphill", rule="Going second is worth 100."),
            extra_actions=extra_actions,
            score=score,
            bots=lambda: [Sharp],
        )
    )


def play_few_games(monkeypatch, strong_bot="random"):
    monkeypatch.setattr(simulate, "AUTO", Schedule(((20, 10), (40, 20))))
    monkeypatch.setattr(simulate, "STRONGER", Schedule(((15, 15), (25, 25), (40, 40))))
    for module in (bot_strength, winners):
        monkeypatch.setattr(module, "Expert", with_sharp_bot().bot(strong_bot))
    monkeypatch.setattr(bot_strength, "_WEAKEST_FIRST", (*(name for name in LADDER if name != strong_bot), strong_bot))
