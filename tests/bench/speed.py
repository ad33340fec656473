"""Speed as ratios within one run, against the hard-wired games of flat.py. Run by `tox -e bench`."""

import sys
import time
from random import Random
from statistics import median

import flat

import gridwright

ROUNDS = 15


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


def against_flat(name, play, games, target):
    """Alternate the two in short rounds, so that a busy machine slows both alike."""
    random = Random(1).random
    pairs = [(rate(play, games), rate(lambda: flat.game(random), 1000)) for _ in range(ROUNDS)]
    ratio = median(ours / theirs for ours, theirs in pairs)
    ours, theirs = (median(rates) for rates in zip(*pairs, strict=True))
    print(f"{name}: {ours:,.0f} games/s against flat.py's {theirs:,.0f}: {ratio:.3f} (target {target})")
    return ratio >= target


if __name__ == "__main__":
    sys.exit(not against_flat("random session-3", random_games("shape-wars:session-3"), 250, target=0.20))
