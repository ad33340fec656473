"""How often each bot beats the next weaker one, with seats rotated, and how near `steady` comes to exact play.

`GRIDWRIGHT_MATCHES="expert against"` keeps only the matches whose description holds that text.
"""

import os

from gridwright.lab.sample import arm_of

from .speed import simulate

CLASSICS = ("hex", "reversi", "domineering", "amazons")
PUZZLES = ("fill-up", "bazaar")
MATCHES = [
    ("shape-wars:session-1", "greedy", "random", 2000, 0.90),
    ("shape-wars:session-2", "greedy", "random", 2000, 0.83),
    ("shape-wars:session-3", "greedy", "random", 2000, 0.70),
    ("tape-worm:published", "greedy", "random", 2000, 0.94),
    ("tape-worm:bare", "steady", "greedy", 2000, 0.68),
    ("tape-worm:published", "steady", "greedy", 400, 0.50),
    ("tape-worm:pennies", "steady", "greedy", 400, 0.50),
    *((game, "steady", "greedy", 100, 0.50) for game in ("duo", *CLASSICS)),
    *((game, "steady", "random", 400, 0.85) for game in PUZZLES),
    *((game, "steady", "greedy", 200, 0.60) for game in PUZZLES),
    ("tape-worm:published", "mcts", "steady", 400, 0.50),
    ("shape-wars:session-3", "mcts", "greedy", 400, 0.60),
    ("tape-worm:published", "mcts", "greedy", 400, 0.60),
    ("tape-worm:published", "expert", "mcts", 30, 0.60),
    ("shape-wars:session-1", "expert", "mcts", 60, 0.50),
    ("shape-wars:session-2", "expert", "mcts", 60, 0.50),
    ("shape-wars:session-3", "expert", "mcts", 60, 0.50),
    *((game, "greedy", "random", 100, 0.80) for game in CLASSICS),
    *((game, "expert", "random", 20, 0.90) for game in CLASSICS),
]
EXACT_GAMES = 40


def strength():
    for spec, stronger, weaker, games, target in MATCHES:
        if os.environ.get("GRIDWRIGHT_MATCHES", "") not in f"{stronger} against {weaker} in {spec}":
            continue
        wins = arm_of(simulate(spec, [stronger, weaker], games)).bots[0].wins
        print(f"{stronger} against {weaker} in {spec}: {share(wins)} (target {target:.0%})")
        yield wins.value >= target


def first_movers():
    """The first mover's wins in Tape Worm. The bots tear their hands alike, so one exact figure serves for both."""
    for preset, games, target in [("bare", 2000, 0.56), ("published", 1000, 0), ("pennies", 1000, 0)]:
        spec = f"tape-worm:{preset}"
        steady, greedy = (first_mover(spec, bot, games) for bot in ("steady", "greedy"))
        print(f"{spec}: steady {share(steady)} (target {target or 'none'}), greedy {share(greedy)}")
        print(f"{spec}: exact play {share(first_mover(spec, 'steady', EXACT_GAMES, exact=True))}")
        yield steady.value >= target


def first_mover(spec, bot, games, exact=False):
    return arm_of(simulate(spec, [bot], games, exact=exact)).metrics["first_mover"]


def share(figure):
    return f"{figure.value:.1%} ({figure.low:.1%} to {figure.high:.1%}) of {figure.n}"
