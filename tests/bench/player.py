"""Plays games on request with whichever Gridwright is on the path, and prints their rate. See release.py."""

import pkgutil
import sys
import time
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import count
from random import Random

import gridwright
from gridwright.lab.simulation.plan import plan_for, record_of


@cache
def plugins():
    """By module, since the entry points that are installed may be another release's."""
    packages = ["gridwright_shape_wars", "gridwright_tape_worm"]
    packages += ["gridwright_patterns"] if hasattr(gridwright, "Pattern") else []
    names = [
        it.name
        for package in map(import_module, packages)
        for it in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    ]
    modules = [it for it in map(import_module, names) if hasattr(it, "GAME") or hasattr(it, "VARIANT")]
    bots = import_module("gridwright.bots" if find_spec("gridwright.bots") else "gridwright.lab.bots")
    return gridwright.Registry([*modules, bots])


@cache
def games(bot, spec):
    """A function that plays one game. A bot's games are played as a simulation plays them, with their metrics."""
    rules, rng, numbers = gridwright.load_rules(spec, plugins()), Random(1), count()
    plan = plan_for(rules, [bot], 1)

    def random_game():
        state = rules.start(2)
        while not rules.is_over(state):
            state = rules.apply(state, rules.random_action(state, rng))

    return random_game if bot == "random" else lambda: record_of(plan, rules, next(numbers))


def rate(play, games):
    began = time.process_time()
    for _ in range(games):
        play()
    return games / (time.process_time() - began)


if __name__ == "__main__":
    for bot, spec, number in map(str.split, sys.stdin):
        print(rate(games(bot, spec), int(number)), flush=True)
