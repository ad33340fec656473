import pytest

from gridwright import Variant, load_rules
from gridwright.lab.distributions import DistributionCounts, distributions_of, trace_of
from gridwright.lab.metrics import measure_play
from gridwright.lab.shut_outs import shut_outs
from gridwright.lab.simulation.plan import plan_for, play, record_from
from tests.support.everything import played, plugin, variant, with_variants

ALWAYS = {"turns", "first_mover"}
PLACING = {"coverage", "dead_turns"}
TEAMS = "shape-wars:bare,size=4,pieces=4,more-players,teams"
SOLO = plugin(Variant("solo", rule="Play alone.", games=["shape-wars"], players=[1], replaces={"players"}))


@pytest.mark.parametrize(
    ("spec", "names"),
    [
        ("amazons", ALWAYS),
        ("hex,size=4", ALWAYS | {"coverage"}),
        ("domineering", ALWAYS | {"coverage"}),
        (
            "reversi,size=4",
            ALWAYS | PLACING | {"draws", "mean_score", "margin", "lead_changes", "comebacks", "shut_out"},
        ),
    ],
)
def test_a_game_gives_only_the_metrics_that_mean_something_in_it(spec, names, plugins):
    rules = load_rules(spec, plugins)
    assert set(measure_play(play(plan_for(rules, ["random"], 1), rules, 0))) == names


def test_losing_nearly_every_piece_late_in_a_game_is_no_shut_out(plugins):
    rules = load_rules("reversi,size=4", plugins)
    games = [play(plan_for(rules, ["random"], 1), rules, game) for game in range(300)]
    routs = [it for it in games if min(rules.scores(it.state)) < it.state.empty.bit_count()]
    assert not all(map(shut_outs, routs))
    empty_at_each = [game.moves[it.actions - 1].after.empty.bit_count() for game in games for it in shut_outs(game)]
    assert min(empty_at_each) > 12 / 2


def test_where_winners_play_keeps_the_shape_of_the_board_and_has_no_lead_without_scores():
    game, counts = played("hex,size=2", "place b1; place a1; place a2"), DistributionCounts()
    counts.add(7, measure_play(game), trace_of(game))
    found = distributions_of(counts)
    assert (found.shape, found.heat, found.lead, found.margins) == ("hex", [[0, 1], [1, 0]], [], [])
    assert found.examples == {"typical": 7, "shortest": 7}


def test_a_swap_is_no_dead_turn():
    game = played("shape-wars:bare,size=4,pieces=2,pie", "roll 2; place a1 b1; swap; roll 2; place a1 a2")
    assert measure_play(game).items() >= {"turns": 3, "dead_turns": 0}.items()


def test_a_team_wins_by_its_sum_and_a_bot_takes_a_whole_side():
    script = "roll 4; place a1 b1 a2 b2; roll 4; place c1 d1 c2 d2"
    game = played(f"{TEAMS},first-to.points=5,handicap.points=1", script, players=4)
    assert game.rules.scores(game.state) == [4, 5, 1, 1]
    plan = plan_for(game.rules, ["greedy", "random"], 2)
    assert [plan.names(0), plan.names(1)] == [["greedy", "random"] * 2, ["random", "greedy"] * 2]
    record = record_from(plan, 1, game)
    assert record.measures.items() >= {"draws": 0, "first_mover": 0, "margin": 1}.items()
    assert (record.wins, record.trace.leads[-1]) == ([1, 0], 1)


def test_being_walled_in_by_a_partner_is_no_shut_out():
    script = "roll 1; place a1; roll 1; place d4; roll 5; place d1 c1 b1 b2 a2"
    alone, partners = (played(f"shape-wars:bare,size=4,more-players{it}", script, 4) for it in ("", ",teams"))
    assert [[(it.victim, it.blocker) for it in shut_outs(game)] for game in (alone, partners)] == [[(0, 2)], []]


def test_a_game_that_ends_before_its_first_turn_is_measured():
    game = played("shape-wars,handicap.points=30,first-to")
    assert measure_play(game).items() >= {"turns": 0, "first_mover": 0, "margin": 30}.items()
    assert trace_of(game) is None


def test_a_solo_game_is_won_only_where_a_rule_says_so():
    goal = variant("goal", replaces={"winners"}, winners=lambda state: [0] if state.turn == 1 else [])
    plugins, spec = with_variants(SOLO, goal), "shape-wars:bare,size=4,pieces=2,solo"
    quick, slow = "roll 2; place a1 a2", "roll 1; place a1; roll 1; place a2"
    assert set(measure_play(played(spec, quick, 1, plugins))) == PLACING | {"turns", "players_score"}
    assert [measure_play(played(f"{spec},goal", it, 1, plugins))["players_win"] for it in (quick, slow)] == [1, 0]


def test_a_variant_may_bring_draws_to_a_game_that_has_none():
    plugins = with_variants(variant("short", end=lambda state: state.turn > 1))
    assert measure_play(played("hex,short", "place a1", plugins=plugins))["draws"] == 1
