from random import Random

import pytest

from gridwright import Avoid, Variant, load_rules, make_bot
from gridwright.bots import ladder
from gridwright.bots.likely_moves import blocking_moves
from gridwright.engine import bot_action
from tests.support.everything import played, plugin, with_variants

HANDS = "tear 10 14 18 22 26; tear 10 14 18 22 26"


def choices(bot, game, seeds=10):
    return [str(bot_action(make_bot(bot), game.rules, game.state, Random(seed))) for seed in range(seeds)]


def game_between(bots, rules, seed):
    """The actions and the winners. The first bot takes the first seat."""
    state, rng, actions = rules.start(len(bots)), Random(seed), []
    while not rules.is_over(state):
        seat = rules.to_move(state)
        action = (
            rules.random_action(state, rng) if seat is None else bot_action(make_bot(bots[seat]), rules, state, rng)
        )
        actions.append(str(action))
        state = rules.apply(state, action)
    return tuple(actions), rules.winners(state)


def test_it_beats_greedy_in_tape_worm(plugins):
    rules, seats = load_rules("tape-worm:bare", plugins), [["steady", "greedy"], ["greedy", "steady"]]
    assert sum(game_between(seats[seed % 2], rules, seed)[1] == [seed % 2] for seed in range(80)) >= 50


@pytest.mark.parametrize("spec", ["shape-wars:session-1", "shape-wars:session-3"])
def test_it_plays_as_greedy_does_where_dice_come_before_every_reply_until_it_can_pack(spec, plugins):
    rules = load_rules(spec, plugins)
    for seed in range(3):
        (ours, our_winners), (theirs, their_winners) = (
            game_between([bot] * 2, rules, seed) for bot in ("steady", "greedy")
        )
        state, contested = rules.start(2), 0
        while contested < len(ours) and not (state.turn and any(rules.is_blocked(state, seat) for seat in (0, 1))):
            state, contested = rules.apply(state, ours[contested]), contested + 1
        assert (ours[:contested], our_winners) == (theirs[:contested], their_winners)
        assert contested > 6


@pytest.mark.parametrize(
    ("spec", "bots"),
    [("tape-worm", ("random", "greedy", "steady", "mcts")), ("shape-wars", ("random", "steady", "mcts"))],
)
def test_greedy_is_on_the_ladder_only_where_it_plays_differently(spec, bots, plugins):
    assert ladder(load_rules(spec, plugins), 2) == bots


def test_it_blocks_a_worm_that_one_strip_can_end():
    game = played("tape-worm:bare", f"{HANDS}; tape a1 S 26")
    for choice in choices("steady", game):
        assert game.rules.is_blocked(played("tape-worm:bare", f"{HANDS}; tape a1 S 26; {choice}").state, 0)


def test_it_opens_with_its_longest_strip_down_the_middle():
    # Columns p to r are the middle of 34, and touch two lines. From the bottom it meets 13 rows, and from the top 12.
    game = played("tape-worm:bare", "tear 8 11 17 26 38; tear 8 11 17 25 39")
    assert set(choices("steady", game)) == {"tape p7 N 38"}


def test_a_seat_with_hundreds_of_placements_is_not_worth_blocking():
    game = played("tape-worm:bare", HANDS)
    assert blocking_moves(game.rules, game.state, 0, 4) == []


def test_its_games_vary_where_there_is_no_chance_at_all(plugins):
    rules = load_rules("reversi", plugins)
    assert len({game_between(["steady"] * 2, rules, seed)[0] for seed in range(6)}) == 6


def test_a_secret_that_lasts_into_play_does_not_change_its_search():
    def placement_rules(state, seat):
        yield Avoid(state.get("barred", 0, seat=seat), "must keep off your barred cells")

    plugins = with_variants(plugin(Variant("barred", rule="Some cells are barred."), placement_rules=placement_rules))
    game = played("tape-worm:bare,barred", f"{HANDS}; tape p1 S 26", plugins=plugins)
    rules, grid = game.rules, game.state.grid

    def choices_given(barred, secret):
        state = game.state.put("barred", barred, seat=0, secret=secret)
        return [str(bot_action(make_bot("steady"), rules, state, Random(seed))) for seed in range(5)]

    left, right = grid.box(0, 0, 15, grid.height), grid.box(18, 0, 16, grid.height)
    assert choices_given(left, secret=True) == choices_given(right, secret=True)
    assert choices_given(left, secret=False) != choices_given(right, secret=False)
