"""The solver's answers, time and memory, and how often each bot's first strip keeps a win in Tape Worm."""

import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from functools import partial
from random import Random
from statistics import median

from gridwright import load_rules, make_bot
from gridwright.bots.exact import LOSS, WIN, OutOfReach, Solver
from gridwright.engine import Replay, bot_action
from gridwright.lab.simulation.plan import plan_for
from gridwright.lab.simulation.workers import Processes, Workers
from gridwright.lab.solving.run import SECONDS, Solve
from tests.support.paths import DATA

from .speed import PLUGINS

ROWS = [json.loads(line) for line in (DATA / "solved.jsonl").read_text().splitlines()]
TAPE_WORM = [row for row in ROWS if row["rules"].startswith("tape-worm")]
CLASSICS = [row for row in ROWS if not row["actions"]]
HANDS = 40
# The rules, a number of random moves, and enough work to fill the solver's memory from there.
TOO_HARD = [("reversi", 30, 750_000), ("hex,size=11", 80, 1_300_000)]


def on_two_workers(tasks):
    plan = plan_for(load_rules("tape-worm:bare", PLUGINS), ["greedy"], 1)
    with closing(Processes(PLUGINS, 2)) as workers:
        return [future.result() for future in [workers.submit(plan, task) for task in tasks]]


def solve_row(row, _):
    game, began = Replay(load_rules(row["rules"]), 2, row["actions"]), time.process_time()
    result, action = Solver(game.rules).solve(game.state)
    is_right = result / WIN == row["wins"][game.rules.to_move(game.state)]
    return is_right and (not result or not row["best"] or str(action) in row["best"]), time.process_time() - began


def solving():
    results = on_two_workers([partial(solve_row, row) for row in TAPE_WORM])
    seconds = [it for row, (_, it) in zip(TAPE_WORM, results, strict=True) if len(row["actions"]) == 2]
    right = sum(is_right for is_right, _ in results)
    print(f"{right} of {len(results)} positions right")
    print(f"{len(seconds)} pairs of hands: a median of {median(seconds):.1f} s, most {max(seconds):.1f} s (target 10)")
    yield right == len(results) and median(seconds) <= 10
    yield from map(solve_classic, CLASSICS)


def solve_classic(row):
    """As `gridwright solve` does it by default, with the line of best play."""
    rules, began = load_rules(row["rules"], PLUGINS), time.process_time()
    found = Solve(rules, "", plan_for(rules, ["greedy"], 1), [], SECONDS).run(Workers(PLUGINS), lambda *_: None)
    is_right = found.exact and found.wins == row["wins"] and (not row["best"] or found.best in row["best"])
    seconds = time.process_time() - began
    print(f"{row['rules']}: {'right' if is_right else 'WRONG'} in {seconds:.1f} s (target {SECONDS})")
    return is_right


def peaks_of_memory(spec, moves, work):
    """The most megabytes that this process has held, after that much work and after as much again."""
    from resource import RUSAGE_SELF, getrusage  # Windows lacks it, and no other benchmark needs it.

    rules, rng, peaks = load_rules(spec, PLUGINS), Random(0), []
    state, solver = rules.start(2), Solver(rules)
    for _ in range(moves):
        state = rules.apply(state, rules.random_action(state, rng))
    for _ in range(2):
        solver.work = work
        with suppress(OutOfReach):
            solver.solve(state)
        assert solver.work < 0, "it was solved, so it shows nothing"
        peaks.append(getrusage(RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
    return peaks


def solver_memory():
    for spec, moves, work in TOO_HARD:
        with ProcessPoolExecutor(1) as process:
            once, twice = process.submit(peaks_of_memory, spec, moves, work).result()
        print(f"{spec}: {once:,.0f} MB, and {twice:,.0f} MB after twice the work: {twice / once:.2f} (target 1.15)")
        yield twice / once <= 1.15


def first_strips(seed, rules):
    """None unless greedy's two hands are a win for the first mover; then whether each bot keeps it."""
    state, rng = rules.start(), Random(seed)
    while not state.turn:
        state = rules.apply(state, bot_action(make_bot("greedy"), rules, state, rng))
    began, solver = time.process_time(), Solver(rules)
    strips = [bot_action(make_bot("expert"), rules, state, rng)]
    seconds = time.process_time() - began
    strips.append(bot_action(make_bot("greedy"), rules, state, rng))
    kept = [solver.solve(rules.apply(state, strip)).result == LOSS for strip in strips]
    return (*kept, seconds) if any(kept) or solver.solve(state).result == WIN else None


def keeping_wins():
    won = list(filter(None, on_two_workers([partial(first_strips, seed) for seed in range(HANDS)])))
    expert, greedy, _ = map(sum, zip(*won, strict=True))
    print(f"of {len(won)} won positions in {HANDS}, expert keeps {expert} (target 90%) and greedy {greedy}")
    print(f"expert's longest thought there: {max(it[2] for it in won):.1f} s")
    yield expert >= 0.9 * len(won)
