"""Random mixes of patterns and variants play as a naive version of the rules does, or are refused for a reason."""

import re
from collections import Counter
from random import Random

import pytest

from gridwright import RulesError
from tests.support.everything import played
from tests.support.mixes import CONFLICTS, NEEDS, PLUGINS, edits, play_both, random_options, random_players
from tests.support.naive_patterns import DEFAULTS, NaivePatterns

NAMED_AREAS = ["centre", "edge", "corners", "anywhere", "mine", "theirs", "my-home", "their-home"]
BLANKS = {
    "where": [*NAMED_AREAS, "b2", "a1+c2-d3", "a3-d3"],
    "within": [1, 1, 2],
    "who": ["first", "others", "leader", "trailer"],
    "starting": [2, 3],
    "until": [1, 2, 3, 6],
    "points": [-2, 1, 3],
    "least": [1, 2, 3],
    "most": [1, 2, 3],
    "times": [1, 2, 2, 3],
    "cells": [1, 2, 4],
    "round": [1, 2, 3, 5],
}
NARROWER = {
    "worth": {"who": ["first", "others"]},
    "head-start": {"who": ["first", "others"], "points": [1, 3]},
}
USUALLY_FILLED = {"where", "round", "times"}
COMMON_VARIANTS = {"more-players", "free-fill", "pass-if-short", "corner-contact"}
REFUSALS = "cannot take effect|say the same|comes before its first|no shape has at least|are never yours"
RULINGS = {
    *(f"who={who}" for who in ["everyone", *BLANKS["who"]]),
    *(f"where={where}" for where in BLANKS["where"]),
    "a rule is outside its rounds",
    "a pattern blocks a seat",
    "a pattern makes a seat pass",
    "keep-out bars a cell",
    "keep-out yields",
    "reach-for bars a shape",
    "reach-for yields",
    "worth scores",
    "head-start scores",
    "sized changes a roll",
    "sized changes a free fill",
    "sized yields",
    "leave-a-move bars a shape",
    "fresh-start is used twice",
    "fresh-start keeps the game open",
    "go-again gives a turn",
    "go-again is lost",
    "goal overrules the scores",
    "goal is not reached",
    "last-round ends the game",
}
RARE_RULINGS = {
    "one rule yields and another holds",
    "two reach-fors cannot both be met",
    "fresh-start offers two areas",
}


def random_patterns(rng):
    """Those with the most rulings come up twice as often."""
    patterns, names = [], [*DEFAULTS, "keep-out", "reach-for", "sized", "fresh-start"]
    for _ in range(rng.randint(1, 3)):
        name = patterns[-1][0] if patterns and rng.random() < 0.3 else rng.choice(names)
        filled = [blank for blank in DEFAULTS[name] if rng.random() < (0.85 if blank in USUALLY_FILLED else 0.4)]
        values = BLANKS | NARROWER.get(name, {})
        patterns.append((name, {blank: rng.choice(values[blank]) for blank in filled}))
    return patterns


def random_variants(rng, patterns):
    share = rng.choice([0, 0.15, 0.3])
    variants = sorted(PLUGINS.variants(PLUGINS.game("shape-wars")).keys() - DEFAULTS.keys())
    names = {name for name in variants if rng.random() < (0.35 if name in COMMON_VARIANTS else share)}
    names |= {NEEDS[name] for name in names & NEEDS.keys()}
    names |= {"opposite-corners" for _, blanks in patterns if blanks.get("where", "").endswith("home")}
    return names - {max(pair) for pair in CONFLICTS if pair <= names}


def compare(seed):
    """Plays one random mix both ways, and gives the rulings that came into play."""
    rng = Random(seed)
    patterns = random_patterns(rng)
    on = random_options(rng, random_variants(rng, patterns))
    options = {"size": 5 if "walls" in on else rng.randint(4, 5), "pieces": rng.choice([4, 7, 20])}
    options["die"], players = rng.randint(2, 4), random_players(rng, on)
    copies = {f"{name}:{number + 2}": blanks for number, (name, blanks) in enumerate(patterns)}
    spec = ",".join(["shape-wars:bare", *edits(on | copies, options)])
    try:
        game = played(spec, players=players, plugins=PLUGINS)
    except RulesError as refusal:
        if not re.search(REFUSALS, str(refusal)):
            raise
        return {"refused"}
    play_both(game, naive := NaivePatterns(players, on, patterns, **options), rng, spec)
    return set(+naive.seen)


def games_with_each_ruling(seeds):
    games = Counter(ruling for seed in seeds for ruling in compare(seed))
    assert games["refused"] < len(seeds) * 0.4
    return games


def test_patterns_play_by_their_rules_beside_any_variants():
    assert RULINGS - games_with_each_ruling(range(250)).keys() == set()


@pytest.mark.slow
def test_many_more_mixes_bring_each_ruling_into_five_games():
    games = games_with_each_ruling(range(250, 2250))
    assert {ruling for ruling in RULINGS | RARE_RULINGS if games[ruling] < 5} == set()
