"""Speed and memory of play, as ratios within one run."""

import time
import tracemalloc
from contextlib import closing
from itertools import count
from random import Random
from statistics import median

import gridwright
from gridwright.lab.simulation.plan import plan_for, record_of
from gridwright.lab.simulation.results import Results
from gridwright.lab.simulation.simulator import Simulator
from gridwright.lab.simulation.workers import Processes

from . import flat

ROUNDS = 15
PLUGINS = gridwright.Registry.installed()


def rate(play, games):
    began = time.process_time()
    for _ in range(games):
        play()
    return games / (time.process_time() - began)


def random_games(spec):
    rules, rng = gridwright.load_rules(spec), Random(1)

    def play():
        state = rules.start(2)
        while not rules.is_over(state):
            state = rules.apply(state, rules.random_action(state, rng))

    return play


def greedy_games(spec):
    """As a simulation plays them, with their metrics."""
    rules, numbers = gridwright.load_rules(spec), count()
    plan = plan_for(rules, ["greedy"], 1)
    return lambda: record_of(plan, rules, next(numbers))


def against_flat(name, play, games, target=0):
    """Alternate the two in short rounds, so that a busy machine slows both alike."""
    random = Random(1).random
    pairs = [(rate(play, games), rate(lambda: flat.game(random), 1000)) for _ in range(ROUNDS)]
    ratio = median(ours / theirs for ours, theirs in pairs)
    ours, theirs = (median(rates) for rates in zip(*pairs, strict=True))
    print(f"{name}: {ours:,.0f} games/s against flat.py's {theirs:,.0f}: {ratio:.3f} (target {target or 'none'})")
    return ratio >= target


def simulate(spec, bots, games, workers=2):
    with closing(Processes(PLUGINS, workers)) as processes:
        plan = plan_for(gridwright.load_rules(spec, PLUGINS), bots, games)
        return Simulator(processes, Results()).run([plan])[0]


def speed():
    yield against_flat("random session-3", random_games("shape-wars:session-3"), 250, target=0.25)
    yield against_flat("greedy session-3", greedy_games("shape-wars:session-3"), 20, target=0.010)
    yield against_flat("random Tape Worm", random_games("tape-worm"), 100)
    yield against_flat("greedy Tape Worm", greedy_games("tape-worm"), 20)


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
