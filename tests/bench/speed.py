"""Speed and memory of play, as ratios within one run."""

import itertools
import time
import tracemalloc
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median

import gridwright
from gridwright.lab.simulation.plan import plan_for, record_of
from gridwright.lab.simulation.results import Results
from gridwright.lab.simulation.simulator import Simulator
from gridwright.lab.simulation.workers import Processes

from . import flat
from .player import games, rate

ROUNDS = 15
PLUGINS = gridwright.Registry.installed()


def against(name, our_games, rival, their_games, target=0):
    """Alternate the two in short rounds, so that a busy machine slows both alike."""
    pairs = [(rate(*our_games), rate(*their_games)) for _ in range(ROUNDS)]
    ratio = median(ours / theirs for ours, theirs in pairs)
    ours, theirs = (median(rates) for rates in zip(*pairs, strict=True))
    print(f"{name}: {ours:,.0f} games/s against {rival}'s {theirs:,.0f}: {ratio:.3f} (target {target or 'none'})")
    return ratio >= target


def against_flat(name, play, count, target=0):
    random = Random(1).random
    return against(name, (play, count), "flat.py", (lambda: flat.game(random), 1000), target)


def simulate(spec, bots, games, workers=2, exact=False):
    with closing(Processes(PLUGINS, workers)) as processes:
        plan = plan_for(gridwright.load_rules(spec, PLUGINS), bots, games)
        return Simulator(processes, Results()).run([replace(plan, exact=exact)])[0]


def speed():
    yield against_flat("random session-3", games("random", "shape-wars:session-3"), 250)
    yield against_flat("greedy session-3", games("greedy", "shape-wars:session-3"), 20, target=0.035)
    yield against_flat("random Tape Worm", games("random", "tape-worm"), 100)
    yield against_flat("greedy Tape Worm", games("greedy", "tape-worm"), 20)


def steady_speed():
    """A game may cost five of greedy's. With dice the two play alike, so only the noise of timing is allowed for."""
    for spec, count, target in [("tape-worm:bare", 10, 1 / 5), ("shape-wars:session-3", 20, 0.95)]:
        ours, theirs = (games(bot, spec) for bot in ("steady", "greedy"))
        yield against(f"steady {spec}", (ours, count), "greedy", (theirs, count), target)


def puzzle_speed():
    """A game of the default bot may cost fifteen of the random bot's, which lists every placement too."""
    for spec in ("fill-up", "bazaar"):
        rules, numbers = gridwright.load_rules(spec, PLUGINS), itertools.count()
        steady, random = (
            partial(_next_game, plan_for(rules, [bot], 1), rules, numbers) for bot in ("steady", "random")
        )
        yield against(f"steady {spec}", (steady, 3), "random", (random, 10), target=1 / 15)


def _next_game(plan, rules, numbers):
    return record_of(plan, rules, next(numbers))


def pattern_speed():
    """The default bot's games a second with three patterns, against those without."""
    base = "shape-wars:session-3"
    for edits, target in [
        ("keep-out.until=2,worth.where=edge,worth.points=-1,head-start", 0.7),
        ("keep-out.where=their-home,keep-out.within=2,keep-out.until=3,worth,sized", 0.7),
        ("reach-for,go-again,last-round", 0.7),
        ("goal,worth,fresh-start", 0.7),
        ("leave-a-move", 0.4),
        ("leave-a-move,keep-out.until=2,worth", 0.4),
    ]:
        yield against(edits, (games("steady", f"{base},{edits}"), 8), base, (games("steady", base), 8), target)


def reversi():
    """Random games beside OpenSpiel's, whose rules are in C++, each driven by the same kind of loop."""
    import pyspiel  # No other benchmark needs these two.

    import gridwright_classics.reversi

    othello, rng = pyspiel.load_game("othello"), Random(1)
    rules = gridwright.load_rules("reversi", gridwright.Registry([gridwright_classics.reversi]))

    def our_game():
        state = rules.start(2)
        while not rules.is_over(state):
            state = rules.apply(state, rules.random_action(state, rng))

    def their_game():
        state = othello.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))

    yield against("random Reversi", (our_game, 60), "OpenSpiel", (their_game, 400), target=0.12)


def second_worker():
    def seconds(workers):
        began = time.perf_counter()
        simulate("shape-wars:session-3", ["greedy"], 2000, workers)
        return time.perf_counter() - began

    one, two = seconds(1), seconds(2)
    print(f"2,000 greedy games: {one:.1f} s on one worker and {two:.1f} s on two, a gain of {one / two:.2f}")
    yield True


def memory():
    def peak(games):
        tracemalloc.start()
        simulate("shape-wars:session-3", ["random"], games)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    few, many = peak(10_000), peak(100_000)
    print(f"peak memory: {few / 1e6:.2f} MB at 10,000 games and {many / 1e6:.2f} MB at 100,000: {many / few:.2f}")
    yield many / few < 1.5
