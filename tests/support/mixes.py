"""Random mixes of Shape Wars' variants, and a game that is played by the real rules and the naive ones in step."""

from contextlib import suppress

from tests.support.everything import every_plugin, legal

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


def random_options(rng, names):
    return {name: {key: rng.choice(values) for key, values in OPTIONS.get(name, {}).items()} for name in sorted(names)}


def random_players(rng, on):
    return 4 if "teams" in on else rng.randint(2, 4) if "more-players" in on and "pie" not in on else 2


def edits(on, options):
    variants = [f"{name}.{key}={value}" for name in on for key, value in on[name].items()]
    return [*on, *variants, *(f"{key}={value}" for key, value in options.items())]


def play_both(game, naive, rng, spec):
    """Plays at random to the end. The two must agree on who moves, the legal actions, the scores and the winners."""
    rules, steps, action = game.rules, naive.play(), None
    with suppress(StopIteration):
        while True:
            seat, actions = steps.send(action)
            expected = (seat, actions, [*map(naive.score, naive.seats)])
            found = (rules.to_move(game.state), legal(game), rules.scores(game.state))
            assert found == expected, (spec, game.actions, found, expected)
            verb = rng.choice(sorted({line.split()[0] for line in actions}))
            game.play(action := rng.choice(sorted(line for line in actions if line.split()[0] == verb)))
    assert rules.is_over(game.state), (spec, game.actions)
    expected = (naive.winners(), [*map(naive.score, naive.seats)])
    found = (rules.winners(game.state), rules.scores(game.state))
    assert found == expected, (spec, game.actions, found, expected)
