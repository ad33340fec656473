"""A seat with room of its own weighs placing against whatever else it may do."""

from random import Random

import pytest

from gridwright import Bot, load_rules, make_bot, play_game
from gridwright.engine import RestrictedBot, bot_action
from tests.support.declining_games import BuildOrRest, hand_game, priced_game, redraw, sell, stop, tip
from tests.support.everything import played

BOTS = ["steady", "greedy", "blocker", "mcts:5", "expert:1"]
at_once_or_in_turns = pytest.mark.parametrize("at_once", [True, False], ids=["at once", "in turns"])


def choice(plugins, cards, bots=("steady",)):
    """The first action, on which the bots must agree, if each of two seats holds these cards."""
    draws = [f"draw {card}" for card in 2 * cards.split()]
    game = played("hands", "; ".join(draws), 2, plugins)
    (action,) = {bot_action(make_bot(bot), game.rules, game.state, Random(0)) for bot in bots}
    return action


@at_once_or_in_turns
def test_no_bot_saves_its_coins_in_a_game_where_buying_scores_more(at_once):
    rules = load_rules("hands", priced_game(at_once=at_once))
    actions = play_game(rules, BOTS, players=len(BOTS), seed=1).actions
    assert "extra" not in actions
    assert sum(action.startswith("place") for action in actions) >= 4 * len(BOTS)


@at_once_or_in_turns
@pytest.mark.parametrize(("points", "verb"), [(4, "place"), (5, "extra")])
def test_it_sells_its_turn_only_for_more_than_its_best_piece_scores(points, verb, at_once):
    assert choice(hand_game(sell(points), at_once=at_once), "I2 L4").verb == verb


@at_once_or_in_turns
def test_it_takes_a_bonus_that_still_lets_it_place(at_once):
    assert choice(hand_game(tip, at_once=at_once), "I2 L4").verb == "extra"


@at_once_or_in_turns
@pytest.mark.parametrize(("card", "verb"), [("I2", "extra"), ("P5", "place")])
def test_it_draws_again_only_if_its_card_is_a_poor_one(card, verb, at_once):
    assert choice(hand_game(redraw, at_once=at_once, hand=1), card).verb == verb


@at_once_or_in_turns
@pytest.mark.parametrize(("side", "cards", "verb"), [(6, "I2 I2", "place"), (2, "I5 I5", "extra")])
def test_it_stops_for_a_bonus_only_when_it_has_no_room_to_lose(side, cards, verb, at_once):
    plugins = hand_game(stop, at_once=at_once, side=side)
    assert choice(plugins, cards).verb == verb


@pytest.mark.parametrize(("extra", "verb"), [(redraw, "extra"), (sell(1), "extra"), (sell(-1), "pass")])
def test_with_nothing_that_fits_it_takes_an_extra_action_that_gains_anything(extra, verb):
    assert choice(hand_game(extra, hand=1, side=4), "I5").verb == verb


@at_once_or_in_turns
@pytest.mark.parametrize(("points", "answer"), [(1, "build"), (6, "rest")])
def test_a_decision_between_a_bonus_and_a_placement_goes_to_the_one_that_scores_more(points, answer, at_once):
    plugins = hand_game(at_once=at_once, first_step=lambda seat: BuildOrRest(seat, points))
    assert choice(plugins, "I2 L4", BOTS).choice == answer


@pytest.mark.parametrize(("points", "verb"), [(2, "choose"), (6, "extra")])
def test_an_extra_action_before_the_placement_is_weighed_against_the_placement(points, verb):
    plugins = hand_game(sell(points), first_step=lambda seat: BuildOrRest(seat, 0))
    assert choice(plugins, "I2 L4").verb == verb


def test_a_placement_that_scores_nothing_yet_beats_doing_nothing():
    plugins = hand_game(first_step=lambda seat: BuildOrRest(seat, 0), score=lambda: 0)
    assert choice(plugins, "I2 L4").choice == "build"


def test_a_bot_that_never_takes_an_extra_action_thinks_under_the_same_rules_at_each_move():
    """Otherwise it would play its trial games again every time."""
    seen_under = []

    class Watcher(Bot):
        name = "watcher"

        def choose(self, rules, seen, rng):
            seen_under.append(rules)
            return rules.random_action(seen, rng)

    game, bot = played("hands", "draw I2; draw L4", 1, hand_game(tip)), RestrictedBot(Watcher(), ["extra"], ())
    assert {bot.choose(game.rules, game.state, Random(seed)).verb for seed in range(2)} == {"place"}
    assert seen_under[0] is seen_under[1]
