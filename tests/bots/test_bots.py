from random import Random

import pytest

from gridwright import Bot, GridwrightError, Registry, Variant, load_rules, make_bot
from gridwright.engine.play.bot_names import bot_action
from gridwright.lab.simulation.plan import plan_for, play, record_of
from tests.support.everything import every_module, played, plugin


def choices(bot, game, seeds=20):
    return [str(bot_action(make_bot(bot), game.rules, game.state, Random(seed))) for seed in range(seeds)]


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "greedy", "steady", "mcts:5", "expert:1"])
@pytest.mark.parametrize(
    ("spec", "players"),
    [
        ("shape-wars:session-1,walls,bent-shapes", 2),
        ("shape-wars:session-3,coin-toss,trailer-first", 2),
        ("tape-worm:digital,rough-tear", 4),
        ("tape-worm:pennies,handicap", 3),
        ("duo", 2),
    ],
)
def test_a_bot_finishes_any_game_and_its_games_vary(bot, spec, players, plugins):
    rules = load_rules(spec, plugins)
    games = [play(plan_for(rules, [bot], 2, players), rules, game) for game in (0, 1)]
    assert all(rules.is_over(game.state) for game in games)
    assert games[0].state.pieces != games[1].state.pieces


@pytest.mark.slow
@pytest.mark.parametrize(("spec", "least"), [("shape-wars:session-1", 0.8), ("tape-worm", 0.85), ("duo", 0.8)])
def test_greedy_beats_random(spec, least, plugins):
    rules, games = load_rules(spec, plugins), 10 if spec == "duo" else 60
    plan = plan_for(rules, ["greedy", "random"], games)
    assert sum(record_of(plan, rules, game).wins[0] for game in range(games)) / games >= least


@pytest.mark.parametrize("bot", ["greedy", "steady", "mcts:50", "expert:2"])
def test_a_bot_finds_the_thin_shape_that_walls_an_opponent_in(bot):
    game = played("shape-wars:bare,size=6", "roll 4; place a1 a2 a3 a4; roll 1; place a6; roll 4")
    for action in choices(bot, game, 5):
        after = game.rules.apply(game.state, action)
        assert after.grid.count(after.grid.edge_neighbours(after.pieces[1]) & after.empty) <= 1


def test_greedy_respins_a_one_when_there_is_room():
    assert set(choices("greedy", played("shape-wars:session-2", "roll 1"))) == {"respin"}


@pytest.mark.parametrize("then", ["roll 1; place h8", "roll 2; place h8 h7"])
def test_greedy_places_its_last_piece_rather_than_hold_on_to_its_room(then):
    game = played("shape-wars:session-3,pieces=2,no-free-fill", f"roll 1; place a1; {then}; roll 1")
    assert set(choices("greedy", game)) == {"place b2"}


def test_greedy_does_not_stop_while_a_strip_would_score():
    assert "stop" not in choices("greedy", played("tape-worm:bare,segments=1", "tear 14; tear 14"))


@pytest.mark.parametrize("bot", ["greedy", "steady", "mcts:20", "expert:1"])
def test_another_seats_secret_hand_changes_nothing(bot):
    short, long = (played("tape-worm", f"tear {hand}") for hand in ("4 4 4 4 4", "40 41 42 43 44"))
    assert choices(bot, short, 3) == choices(bot, long, 3)


def with_bot(choose):
    kind = type("Mine", (Bot,), {"name": "mine", "choose": choose})
    return Registry([*every_module(), plugin(Variant("my-bots", rule=""), bots=lambda: [kind])])


def test_a_plugins_bot_is_shown_only_its_own_view():
    seen = []
    plugins = with_bot(lambda _, rules, state, rng: seen.append(repr(state)) or "tear 5")
    game = played("tape-worm,segments=1", "tear 37", plugins=plugins)
    assert str(bot_action(make_bot("mine", plugins), game.rules, game.state, Random(0))) == "tear 5"
    assert "(37,)" in repr(game.state)
    assert "(37,)" not in seen[0]


def test_a_bot_that_cheats_is_named():
    plugins = with_bot(lambda *_: "place d4")
    game = played("shape-wars", "roll 1", plugins=plugins)
    with pytest.raises(GridwrightError, match='the bot mine chose "place d4", but the shape must cover your home'):
        bot_action(make_bot("mine", plugins), game.rules, game.state, Random(0))


@pytest.mark.parametrize(
    ("name", "message"),
    [("gredy", 'did you mean "greedy"'), ("greedy:3", "takes no number"), ("mcts:0", "from 1 to"), ("mcts:x", "whole")],
)
def test_a_wrong_bot_name_says_what_would_be_right(name, message):
    with pytest.raises(GridwrightError, match=message):
        make_bot(name)
