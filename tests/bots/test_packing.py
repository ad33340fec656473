"""Where nobody can contest its cells, the default bot packs them, with no `evaluate` hook to help."""

from random import Random
from statistics import fmean

import pytest

from gridwright import Extra, load_rules, make_bot
from gridwright.bots import DEFAULT_BOT
from gridwright.bots.lookahead import Lookahead
from gridwright.bots.packing import can_pack
from gridwright.engine import bot_action
from tests.support.everything import played, variant, with_variants
from tests.support.packing_games import GAMES, PLUGINS, Tight


def mean_score(game, bot, games):
    """The first seat's, while any other plays at random. Every bot is dealt the same cards."""
    rules, scores = load_rules(game, PLUGINS), []
    for seed in range(1000, 1000 + games):
        cards, rng, state = Random(seed), Random(-seed), rules.start(rules.player_counts[0])
        while not rules.is_over(state):
            seat = rules.to_move(state)
            luck = cards if seat is None else rng
            state = rules.apply(state, bot.choose(rules, state, rng) if seat == 0 else rules.random_action(state, luck))
        scores.append(rules.score(state, 0))
    return fmean(scores)


def test_the_default_bot_covers_as_much_of_a_sheet_as_a_bot_that_was_written_for_it():
    ours, tight, random = (
        mean_score("one-card", bot, 20) for bot in (make_bot(DEFAULT_BOT), Tight(), make_bot("random"))
    )
    assert ours >= tight >= random + 8


OTHER_GAMES = [
    "two-cards",
    "keep-one",
    "lines",
    "odd-ones",
    "hexagons",
    "touching",
    "cornered",
    "halves",
    "vetoed-halves",
]


@pytest.mark.slow
@pytest.mark.parametrize("game", OTHER_GAMES)
def test_in_other_packing_games_it_comes_within_a_point_of_that_bot_or_beats_it(game):
    assert mean_score(game, make_bot(DEFAULT_BOT), 40) > mean_score(game, Tight(), 40) - 1


@pytest.mark.parametrize("game", ["whole-tray", "rolled", "halves"])
def test_it_covers_a_tenth_more_than_random_play(game):
    assert mean_score(game, make_bot(DEFAULT_BOT), 6) > 1.1 * mean_score(game, make_bot("random"), 6)


@pytest.mark.parametrize("bot", ["mcts:10", "expert:1"])
def test_the_stronger_bots_pack_too(bot):
    assert mean_score("halves", make_bot(bot), 4) > mean_score("halves", make_bot("greedy"), 4) + 4


@pytest.mark.parametrize(
    ("spec", "script", "players", "packs"),
    [
        ("one-card", "deal L4", 1, True),
        ("halves", "deal L4", 2, True),
        ("vetoed-halves", "deal L4; deal I2", 2, True),
        ("shared", "deal L4", 2, False),
        ("one-card,advised", "deal L4", 1, False),
        ("shape-wars", "roll 3", 2, False),
        ("duo", "", 2, False),
    ],
)
def test_it_packs_only_cells_of_its_own_and_only_where_no_hook_says_what_is_good(spec, script, players, packs):
    game = played(spec, script, players, with_variants(*GAMES, variant("advised", evaluate=lambda: 0)))
    assert can_pack(Lookahead(game.rules, game.state, Random(0))) == packs


@pytest.mark.parametrize(("points", "verb"), [(20, "sell"), (0, "place")])
def test_it_takes_an_extra_action_that_is_worth_more_than_placing(points, verb):
    market = variant(
        "market",
        extra_actions=lambda step: [Extra("sell", "Sell", lambda state: state.put("sold", points - 10))],
        score=lambda state: state.get("sold", 0),
    )
    game = played("one-card,market", "deal L4", 1, with_variants(*GAMES, market))
    assert bot_action(make_bot(DEFAULT_BOT), game.rules, game.state, Random(0)).verb == verb
