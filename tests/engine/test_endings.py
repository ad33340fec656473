"""The ending, the winners, the sides and the number of players, as rules."""

import pytest

from gridwright import PluginError, Registry, RulesError, Variant, load_rules
from gridwright.engine.play.idle import watched_rules
from tests.support.everything import every_plugin, played, plugin, variant, with_variants

TINY = "shape-wars:bare,size=4,pieces=2"
BOTH_SPENT = "roll 2; place a1 a2; roll 2; place d3 d4"


def result(game):
    return game.rules.is_over(game.state), game.rules.winners(game.state)


def test_a_variant_adds_an_ending_and_the_usual_one_stays():
    plugins = with_variants(variant("short", end=lambda state: state.round > 1))
    assert result(played("shape-wars:bare,short", "roll 1; place a1", plugins=plugins)) == (False, [])
    assert result(played("shape-wars:bare,short", "roll 1; place a1; roll 2; place h7 h8", plugins=plugins)) == (
        True,
        [1],
    )
    plugins = with_variants(variant("never", end=lambda: False))
    assert result(played(f"{TINY},never", BOTH_SPENT, plugins=plugins)) == (True, [0, 1])


def test_under_a_replaced_ending_blocked_seats_play_on_until_they_have_nothing_to_do():
    spec = "shape-wars:bare,size=4,die=8,coin-toss.uses=1"
    full = "roll 8; place a1 b1 c1 d1 a2 b2 c2 d2; roll 8; place a3 b3 c3 d3 a4 b4 c4 d4; end"
    assert result(played(spec, full)) == (True, [0, 1])
    game = played(f"{spec},long", full, plugins=with_variants(variant("long", {"end"}, end=lambda: False)))
    for action in ["toss", "coin heads", "convert a3", "toss", "coin tails", "convert b3"]:
        game.play(action)
    assert result(game) == (True, [0])
    assert "end" not in [line.key for line in game.rules.rule_set.sheet]


def test_a_variant_that_names_no_winner_leaves_it_to_the_usual_rule_unless_it_replaces_that():
    def holder_of_a2(state):
        return [seat for seat in state.seats if state.pieces[seat] & state.grid.named("a2")]

    other = BOTH_SPENT.replace("a2", "b1")
    for replaces, without in [((), [0, 1]), ({"winners"}, [])]:
        plugins = with_variants(variant("key", replaces, winners=holder_of_a2))
        assert result(played(f"{TINY},key", BOTH_SPENT, plugins=plugins)) == (True, [0])
        assert result(played(f"{TINY},key", other, plugins=plugins)) == (True, without)


def test_a_variant_can_turn_a_games_own_winner_round():
    plugins = with_variants(variant("misere", {"winners"}, winners=lambda seat: [seat]))
    assert result(played("domineering,width=2,height=2", "place a1 a2")) == (True, [0])
    assert result(played("domineering,width=2,height=2,misere", "place a1 a2", plugins=plugins)) == (True, [1])


def test_two_rules_that_name_different_winners_are_both_named():
    plugins = with_variants(variant("one", winners=lambda: [0]), variant("two", winners=lambda: [1]))
    with pytest.raises(PluginError, match=r"one.*two.*another winner"):
        result(played(f"{TINY},one,two", BOTH_SPENT, plugins=plugins))


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"winners": lambda: [2]}, "seats from 0 to 1"),
        ({"winners": lambda: [True]}, "seats from 0 to 1"),
        ({"winners": lambda: 0}, "should `yield`"),
        ({"winners": lambda: 1}, "should `yield`"),
    ],
)
def test_a_winner_that_is_no_seat_is_refused(hooks, message):
    with pytest.raises(PluginError, match=message):
        result(played(f"{TINY},odd", BOTH_SPENT, plugins=with_variants(variant("odd", **hooks))))


def test_an_end_that_yields_is_refused_since_it_would_always_be_true():
    def end():
        yield False

    with pytest.raises(PluginError, match="must `return`"):
        played(f"{TINY},odd", plugins=with_variants(variant("odd", end=end)))


def test_points_that_could_decide_nothing_are_refused():
    with pytest.raises(RulesError, match="handicap gives points, but Hex is not won on points"):
        load_rules("hex,handicap", every_plugin())


@pytest.mark.parametrize("name", ["first-to", "trailer-first"])
def test_a_rule_that_goes_by_the_scores_is_refused_where_there_are_none(name):
    with pytest.raises(RulesError, match=f"{name} goes by the scores, but Amazons has none"):
        load_rules(f"amazons,{name}", every_plugin())


def test_a_side_wins_by_its_sum_and_a_partner_is_no_opponent():
    turns = "roll 3; place a1 a2 a3; roll 2; place h7 h8; roll 1; place h1; roll 3; place a6 a7 a8"
    plugins = with_variants(variant("short", end=lambda state: state.round > 1))
    game = played("shape-wars:bare,more-players,teams,short", turns, players=4, plugins=plugins)
    assert (game.rules.scores(game.state), result(game)) == ([3, 2, 1, 3], (True, [1, 3]))
    assert (game.state.sides, game.state.opponents(2)) == (((0, 2), (1, 3)), (3, 1))


def test_a_named_winner_wins_for_its_whole_side():
    plugins = with_variants(variant("at-once", end=lambda: True, winners=lambda: [2]))
    assert result(played("shape-wars:bare,more-players,teams,at-once", players=4, plugins=plugins)) == (True, [0, 2])


def test_a_variant_that_seats_the_players_in_another_way_is_never_idle():
    alone = plugin(Variant("alone", rule="Play alone.", games=["shape-wars"], players=[1]), end=lambda: False)
    assert "alone" not in watched_rules(load_rules(f"{TINY},alone", with_variants(alone)))
    assert "pie" in watched_rules(load_rules(f"{TINY},pie", every_plugin()))


def test_one_seat_can_play_alone():
    plugins = with_variants(plugin(Variant("solo", rule="Play alone.", games=["shape-wars"], players=[1])))
    assert result(played(f"{TINY},solo", "roll 2; place a1 a2", players=1, plugins=plugins)) == (True, [0])


def test_a_lone_side_loses_if_the_rule_for_winning_names_nobody():
    solo = Variant("solo", rule="Cover a2.", games=["shape-wars"], players=[1])
    plugins = with_variants(plugin(solo, winners=lambda state: [0] * bool(state.pieces[0] & state.grid.named("a2"))))
    assert result(played(f"{TINY},solo", "roll 2; place a1 a2", players=1, plugins=plugins)) == (True, [0])
    assert result(played(f"{TINY},solo", "roll 2; place a1 b1", players=1, plugins=plugins)) == (True, [])


@pytest.mark.parametrize(
    ("spec", "counts"),
    [("shape-wars,more-players", (2, 3, 4)), ("shape-wars,more-players,pie", (2,)), ("tape-worm,teams", (4,))],
)
def test_the_player_counts_are_those_that_every_variant_allows(spec, counts):
    assert load_rules(spec, every_plugin()).player_counts == counts


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("shape-wars,teams", "teams is for 4 players and shape-wars is for 2 players; turn on more-players too"),
        ("hex,teams", "so no number of players fits"),
        ("shape-wars,teams,more-players,pie", "pie is for 2 players and teams is for 4 players, so no number"),
    ],
)
def test_rules_that_no_number_can_play_are_refused(spec, message):
    with pytest.raises(RulesError, match=message):
        load_rules(spec, every_plugin())


def test_a_plain_function_may_be_called_winners_but_a_forgotten_hook_is_refused(tmp_path):
    head = "from gridwright import Variant, hookimpl\ndef winners(state): return []\n"
    (tmp_path / "forgot.py").write_text(f"{head}VARIANT = Variant('forgot', rule='.')")
    uses = "@hookimpl\ndef score(state): return len(winners(state))\n"
    (tmp_path / "uses.py").write_text(f"{head}{uses}VARIANT = Variant('uses', rule='.')")
    plugins = Registry.installed(tmp_path)
    assert plugins.plugin("uses").error is None
    with pytest.raises(RulesError, match="winners would never be called"):
        plugins.plugin("forgot")
