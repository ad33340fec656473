"""How often each bot beats the next weaker one, with seats rotated.

`GRIDWRIGHT_MATCHES="expert against"` keeps only the matches whose description holds that text.
"""

import os

from gridwright.lab.sample import arm_of

from .speed import simulate

CLASSICS = ("hex", "reversi", "domineering", "amazons")
MATCHES = [
    ("shape-wars:session-1", "greedy", "random", 2000, 0.90),
    ("shape-wars:session-2", "greedy", "random", 2000, 0.83),
    ("shape-wars:session-3", "greedy", "random", 2000, 0.70),
    ("tape-worm:published", "greedy", "random", 2000, 0.94),
    ("shape-wars:session-3", "mcts", "greedy", 400, 0.60),
    ("tape-worm:published", "mcts", "greedy", 400, 0.60),
    ("tape-worm:published", "expert", "mcts", 30, 0.60),
    ("shape-wars:session-1", "expert", "mcts", 60, 0.50),
    ("shape-wars:session-2", "expert", "mcts", 60, 0.50),
    ("shape-wars:session-3", "expert", "mcts", 60, 0.50),
    *((game, "greedy", "random", 100, 0.80) for game in CLASSICS),
    *((game, "expert", "random", 20, 0.90) for game in CLASSICS),
]


def strength():
    for spec, stronger, weaker, games, target in MATCHES:
        if os.environ.get("GRIDWRIGHT_MATCHES", "") not in f"{stronger} against {weaker} in {spec}":
            continue
        wins = arm_of(simulate(spec, [stronger, weaker], games)).bots[0].wins
        interval = f"{wins.low:.1%} to {wins.high:.1%}"
        print(f"{stronger} against {weaker} in {spec}: {wins.value:.1%} ({interval}) of {games} (target {target:.0%})")
        yield wins.value >= target
