"""Random mixes of Shape Wars' variants play as a naive version of the rules does, or are refused for a reason."""

from contextlib import suppress
from random import Random

import pytest

from gridwright import RulesError
from tests.support.everything import every_plugin, legal, played
from tests.support.naive_shape_wars import NaiveGame

PLUGINS = every_plugin()
OPTIONS = {
    "bonus-cells": {"pairs": [1, 2], "points": [1, 3]},
    "coin-toss": {"uses": [1, 3, 6], "before_roll": [False, True]},
    "corner-contact": {"avoid": ["all", "last"], "anchor": ["all", "last"]},
    "first-to": {"points": [4, 9, 14]},
    "free-fill": {"max_size": [1, 3]},
    "handicap": {"points": [1, 4]},
    "respin": {"threshold": [1, 3], "keep_better": [False, True]},
    "safe-home": {"rounds": [1, 3, 5]},
    "walls": {"pairs": [1, 2]},
}
CONFLICTS = [{"corner-contact", "diagonal-contact"}, {"wrap", "pie"}, {"wrap", "safe-home"}, {"teams", "pie"}]
NEEDS = {"safe-home": "opposite-corners", "teams": "more-players"}


def compare(seed):
    """Plays one random mix both ways, and gives its variants; none if it is rightly refused."""
    rng = Random(seed)
    names = {name for name in PLUGINS.variants(PLUGINS.game("shape-wars")) if rng.random() < 0.35}
    names |= {NEEDS[name] for name in sorted(names & NEEDS.keys()) if rng.random() < 0.9}
    on = {name: {key: rng.choice(it) for key, it in OPTIONS.get(name, {}).items()} for name in sorted(names)}
    options = {"size": rng.randint(4, 6), "pieces": rng.choice([2, 7, 20]), "die": rng.randint(2, 4)}
    edits = [f"{name}.{key}={value}" for name in on for key, value in on[name].items()]
    spec = ",".join(["shape-wars:bare", *on, *edits, *(f"{key}={value}" for key, value in options.items())])
    players = 4 if "teams" in on else rng.randint(2, 4) if "more-players" in on and "pie" not in on else 2

    lacks = any(name in on and needed not in on for name, needed in NEEDS.items())
    if lacks or any(pair <= names for pair in CONFLICTS) or ("walls" in on and options["size"] == 4):
        with pytest.raises(RulesError, match=r"conflicts with|requires|players|pairs|walls"):
            played(spec, players=players, plugins=PLUGINS)
        return set()

    game, naive = played(spec, players=players, plugins=PLUGINS), NaiveGame(players, on, **options)
    steps, action = naive.play(), None
    with suppress(StopIteration):
        while True:
            seat, actions = steps.send(action)
            expected = (seat, actions, [*map(naive.score, naive.seats)])
            assert (game.rules.to_move(game.state), legal(game), game.rules.scores(game.state)) == expected, (
                spec,
                game.actions,
            )
            verb = rng.choice(sorted({it.split()[0] for it in actions}))
            game.play(action := rng.choice(sorted(it for it in actions if it.split()[0] == verb)))
    expected = (naive.winners(), [*map(naive.score, naive.seats)])
    assert (game.rules.winners(game.state), game.rules.scores(game.state)) == expected, (spec, game.actions)
    return names


def test_every_variant_plays_by_its_rule_beside_any_others():
    assert set().union(*map(compare, range(200))) == set(PLUGINS.variants(PLUGINS.game("shape-wars")))
