import pytest

from gridwright import Metric, PluginError, load_rules
from gridwright.lab.metrics import RESERVED_NAMES, measure_play, measure_result, own_metrics
from gridwright.lab.probes import PROBES
from gridwright.lab.sample import WINS, Sample
from gridwright.lab.shut_outs import shut_outs
from gridwright.lab.study.claims import HUNT
from gridwright.playtest.sessions.feedback import add_ratings
from tests.support.everything import played, variant, with_variants


def test_a_whole_game_is_measured():
    script = (
        "roll 1; place a1; roll 3; place d2 d3 d4;"
        "roll 2; respin; roll 2; roll 1; place d1;"
        "roll 4; place a2 a3 a4 b2; roll 1; respin; roll 1;"
        "roll 1; place b1; roll 1; place c1;"
        "roll 1; place c2"
    )
    game = played("shape-wars:bare,size=4,pieces=6,respin", script)
    assert measure_play(game) == pytest.approx(
        {
            "first_mover": 0.5,
            "draws": 1,
            "margin": 0,
            "mean_score": 6,
            "shut_out": 0,
            "turns": 9,
            "dead_turns": 2 / 9,
            "lead_changes": 1,
            "comebacks": 0,
            "coverage": 12 / 16,
        }
    )


def test_a_winner_who_trailed_at_half_time_is_a_comeback():
    script = "roll 1; place a1; roll 3; place b1 c1 d1; roll 4; place a2 b2 c2 d2"
    game = played("shape-wars:bare,size=4,pieces=5", script)
    assert measure_play(game).items() >= {"comebacks": 1, "first_mover": 1, "margin": 2}.items()


@pytest.mark.parametrize(("pieces", "shut_out"), [(7, [1]), (6, [])])
def test_a_shut_out_needs_over_half_the_material_unplayed(pieces, shut_out):
    script = "roll 1; place a1; roll 3; place b1 c1 d1; roll 4; place a2 b2 c2 d2; roll 2; place a3"
    game = played(f"shape-wars:bare,size=4,pieces={pieces}", script + " a4" * (pieces == 7))
    assert game.rules.is_over(game.state)
    assert [it.victim for it in shut_outs(game)] == shut_out


def test_a_block_that_a_toss_undoes_is_no_shut_out():
    walled = "roll 1; place a1; roll 5; place d1 c1 b1 b2 a2; end; toss; coin heads; convert a2; end"
    assert shut_outs(played("shape-wars:bare,size=4,coin-toss", walled)) == []


def test_stopping_or_laying_oneself_into_a_corner_is_no_shut_out():
    game = played("tape-worm:bare,segments=2", "tear 4 44; tear 9 9; tape a20 E 4; stop")
    assert game.rules.is_over(game.state)
    assert shut_outs(game) == []


def test_the_first_mover_need_not_be_seat_0():
    game = played("tape-worm,segments=1", "tear 9; tear 8; tape a4 E 8; stop")
    assert (game.first, measure_play(game)["first_mover"], measure_play(game)["turns"]) == (1, 1, 2)


def test_what_is_not_known_of_a_paper_game_is_left_out():
    assert measure_result([None, 3], [0], None) == {"draws": 0}
    assert measure_result([5, 5, 1], [0, 1], 1) == {"draws": 1, "first_mover": 0.5, "margin": 0}
    assert measure_result([None, None], [], 0) == {}


def test_no_plugin_can_take_the_name_of_a_figure_that_the_core_reports():
    ratings = Sample("", "", "", 2)
    add_ratings(ratings, [])
    assert {*ratings.metrics, *PROBES, WINS.name, HUNT.name} == RESERVED_NAMES
    mine = variant("mine", metrics=lambda: [Metric("wins", "Wins", measure=lambda state: 7)])
    with pytest.raises(PluginError, match='the plugin mine failed: Gridwright has a metric "wins" already'):
        own_metrics(load_rules("shape-wars,mine", with_variants(mine)))


def test_a_game_that_the_scores_did_not_decide_has_no_winning_margin():
    assert "margin" not in measure_result([3, 10], [0], None)
    assert "margin" not in measure_result([3, 10], [0, 1], None)
    assert "margin" not in measure_result([3, 10], [1], None, lowest_wins=True)
    assert measure_result([3, 10], [0], None, lowest_wins=True)["margin"] == 7
    assert measure_result([10, 10], [1], None)["margin"] == 0
