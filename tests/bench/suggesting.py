"""Whether the best suggested fix for the wall-in holds up on other seeds, and the processor time that it takes."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwright import load_rules
from gridwright.lab.hunt.quick import first_line
from gridwright.lab.simulation.plan import plan_for
from gridwright.lab.simulation.results import Results
from gridwright.lab.simulation.simulator import Simulator
from gridwright.lab.simulation.workers import Workers
from gridwright.lab.sweep.suggest import GAMES, Suggest
from gridwright.lab.sweep.targets import read_targets

from .speed import PLUGINS

SPEC = "shape-wars:session-3"
CHECKING_GAMES = 1000
MOST_IN_GAMES = 20_000
"""The search may take as long as this many games of the starting rules."""


def suggesting():
    rules, workers = load_rules(SPEC), Workers(PLUGINS)
    with TemporaryDirectory() as folder:
        simulator, began = Simulator(workers, Results(Path(folder, "results"))), time.process_time()
        search = Suggest(rules, SPEC, plan_for(rules, ["steady"], GAMES), lambda _: "", read_targets([], [rules], 2))
        best = search.run(simulator, lambda *_: None).winners[0]
        searched = time.process_time()
        plans = [plan_for(load_rules(spec), ["steady"], CHECKING_GAMES, seed=9) for spec in (SPEC, best.rules)]
        (before,) = simulator.run(plans[:1])
        in_games = CHECKING_GAMES * (searched - began) / (time.process_time() - searched)
        (after,) = simulator.run(plans[1:])
    print(f"{searched - began:.0f} s, or as long as {in_games:,.0f} games (target {MOST_IN_GAMES:,})")
    yield in_games <= MOST_IN_GAMES
    was, now = (sample.tally("shut_out").mean for sample in (before, after))
    line = first_line(workers, plans[1], 64, lambda: None)
    print(f"{best.rules}: shut-outs {now:.1%}, from {was:.1%} (target half); two-turn wall-in: {line}")
    yield now <= was / 2 and line is None
