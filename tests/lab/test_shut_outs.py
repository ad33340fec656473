import pytest

from gridwright import load_rules
from gridwright.engine import Replay
from gridwright.lab.shut_outs import shut_outs, standing_blocks, way_out
from gridwright.lab.simulation.plan import plan_for, play
from tests.support.everything import played
from tests.support.ways_out import ALWAYS, can_place_again, with_ways_out

SMALL = "shape-wars:bare,size=4"
WALLED = "roll 1; place a1; roll 5; place d1 c1 b1 b2 a2"


def after(script, edits=""):
    return played(f"{SMALL},{edits}", script, plugins=with_ways_out())


def test_a_block_with_no_way_out_is_a_shut_out_before_the_game_ends():
    assert shut_outs(after(WALLED)) == [(0, 1, 1, 4)]


@pytest.mark.parametrize("way", [*ALWAYS, "again-once", "coin-toss"])
def test_a_block_that_the_victim_can_undo_is_no_shut_out(way):
    assert shut_outs(after(WALLED, way)) == []


def test_an_early_deadlock_of_both_players_is_no_shut_out():
    script = (
        "roll 5; place a1 a2 a3 a4 a5; roll 6; place d7 e7 f7 g7 h7 h8;"
        "roll 4; place b6 b7 b8 c8; roll 6; place c1 c2 c3 c4 c5 c6"
    )
    game = played("shape-wars", script)
    assert (game.rules.is_over(game.state), shut_outs(game)) == (True, [])


def test_a_way_out_is_the_victims_own_actions_and_luck():
    game = after(WALLED, "again-by-luck")
    roll, restart = way_out(game.rules, game.state, 0)
    assert (roll, restart.split()[0]) == ("try 6", "restart")


@pytest.mark.parametrize(("way", "verb", "victims"), [("again-by-extra", "wait", []), ("again-by-luck", "try 1", [0])])
def test_a_way_out_that_was_passed_up_is_no_shut_out_but_one_that_failed_is(way, verb, victims):
    game = after(f"{WALLED}; {verb}; roll 6; place c2 d2 a3 b3 c3 d3; {verb}; roll 4; place a4 b4 c4 d4", way)
    assert game.rules.is_over(game.state)
    assert [block.victim for block in shut_outs(game)] == victims


@pytest.mark.parametrize(("first", "victims"), [("roll 3; place a1 b1 c1", [0]), ("roll 4; place a1 b1 c1 d1", [])])
def test_a_small_board_is_judged_by_a_seats_share_of_it_and_not_by_the_pieces(first, victims):
    wall = "roll 6; place a4 a3 a2 b2 c2 d2" if not victims else "roll 5; place d1 d2 c2 b2 a2"
    game = after(f"{first}; {wall}")
    assert game.rules.is_blocked(game.state, 0)
    assert [block.victim for block in shut_outs(game)] == victims


@pytest.mark.parametrize("way", ["coin-toss,coin-toss.uses=1", "again-once", "again-by-extra", "again-by-luck"])
def test_the_search_for_a_way_out_agrees_with_trying_everything(way):
    rules, answers = load_rules(f"{SMALL},{way}", with_ways_out()), []
    for number in range(150):
        line = Replay(rules, 2)
        for action in play(plan_for(rules, ["random"], 1), rules, number).actions:
            line.play(action)
            for block in standing_blocks(line):
                if block.actions == len(line.moves):
                    answers.append(way_out(rules, line.state, block.victim) is not None)
                    assert answers[-1] == can_place_again(rules, line.state, block.victim), line.actions
    assert len(answers) >= 10
