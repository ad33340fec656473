"""Random mixes of Shape Wars' variants play as a naive version of the rules does, or are refused for a reason."""

from random import Random

import pytest

from gridwright import RulesError
from tests.support.everything import played
from tests.support.mixes import CONFLICTS, NEEDS, PLUGINS, edits, play_both, random_options, random_players
from tests.support.naive_shape_wars import NaiveGame


def compare(seed):
    """Plays one random mix both ways, and gives its variants; none if it is rightly refused."""
    rng = Random(seed)
    names = {name for name in PLUGINS.variants(PLUGINS.game("shape-wars")) if rng.random() < 0.35}
    names |= {NEEDS[name] for name in sorted(names & NEEDS.keys()) if rng.random() < 0.9}
    on = random_options(rng, names)
    options = {"size": rng.randint(4, 6), "pieces": rng.choice([2, 7, 20]), "die": rng.randint(2, 4)}
    spec, players = ",".join(["shape-wars:bare", *edits(on, options)]), random_players(rng, on)

    lacks = any(name in on and needed not in on for name, needed in NEEDS.items())
    if lacks or any(pair <= names for pair in CONFLICTS) or ("walls" in on and options["size"] == 4):
        with pytest.raises(RulesError, match=r"conflicts with|requires|players|pairs|walls"):
            played(spec, players=players, plugins=PLUGINS)
        return set()

    play_both(played(spec, players=players, plugins=PLUGINS), NaiveGame(players, on, **options), rng, spec)
    return names


def test_every_variant_plays_by_its_rule_beside_any_others():
    assert set().union(*map(compare, range(200))) == set(PLUGINS.variants(PLUGINS.game("shape-wars")))
