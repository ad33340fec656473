import pickle
from random import Random

import pytest

from gridwright import IllegalAction
from tests.support.everything import legal, played

TORN = "tear 9 14; tear 9 14"


def game_of(script, edits="", players=2):
    return played(f"tape-worm:bare,segments=2,{edits}", script, players)


@pytest.mark.parametrize(("strip", "points"), [("a5 E 14", 4), ("a4 E 14", 8)])
def test_a_small_shift_doubles_a_score(strip, points):
    game = game_of(f"{TORN}; tape {strip}")
    assert game.rules.scores(game.state) == [points, 0]


def test_a_crossing_between_two_worms_counts_for_both():
    game = game_of(f"{TORN}; tape a4 E 14; tape a7 E 14")
    assert game.rules.scores(game.state) == [8, 8]


def test_there_are_four_joints():
    joints = {"tape l7 N 9", "tape l19 S 9", "tape o10 N 9", "tape o16 S 9"}
    assert legal(game_of(f"{TORN}; tape a16 E 14; stop")) == {*joints, "stop"}


@pytest.mark.parametrize(
    ("edits", "script", "action", "reason"),
    [
        ("", "", "tear 9", "give 2 lengths, not 1"),
        ("", "", "tear 3 9", "from 4 to 44"),
        ("", "", "tear 9 x", "not a whole number"),
        ("", "", "stop", "call for tear"),
        ("", TORN, "tape a4 E 10", "no unused segment of length 10"),
        ("", TORN, "tape b4 E 9", "short end on the sheet's border"),
        ("", TORN, "tape a4 W 9", "head inward"),
        ("", TORN, "tape a43 E 9", "wholly on the sheet"),
        ("", TORN, "tape a4 NE 9", "its heading"),
        ("", f"{TORN}; tape a4 E 14", "tape a5 E 9", "only empty cells"),
        ("", f"{TORN}; tape a16 E 14; stop", "tape o16 E 9", "turn left or right"),
        ("", f"{TORN}; tape a16 E 14; stop", "tape k19 S 9", "flush L"),
        ("pennies.count=2", "", "pennies a1 c3", "may not overlap"),
        ("pennies.count=2", "", "pennies a1 ah1", "wholly on the sheet"),
        ("pennies.count=2", "", "pennies a1", "2 pennies, not 1"),
        ("random-grid,width=12,height=12", "", "grid 2,8 4,8", "each gap must be from 2 to 5"),
        ("random-grid,width=12,height=12", "", "grid 2,4 4,8", "must go on"),
        ("shortest-longest", TORN, "first 2", "expected 0 or 1"),
    ],
)
def test_an_illegal_action_is_refused_with_its_rule(edits, script, action, reason):
    with pytest.raises(IllegalAction, match=reason):
        game_of(script, edits).play(action)


def test_a_hand_is_secret_until_everyone_has_torn():
    one, other = game_of("tear 9 14; tear 20 30", players=3), game_of("tear 5 6; tear 20 30", players=3)
    assert one.actions_seen_by(1) == ["tear ?", "tear 20 30"]
    assert one.actions_seen_by(None) == ["tear ?", "tear ?"]
    for seat in (1, 2, None):
        assert pickle.dumps(one.rules.view(one.state, seat)) == pickle.dumps(other.rules.view(other.state, seat))
    assert one.rules.view(one.state, 0) != other.rules.view(other.state, 0)
    one.play("tear 4 4")
    assert one.actions_seen_by(None) == one.actions
    assert one.rules.view(one.state, 2) == one.state


def test_a_seat_can_choose_from_its_view():
    game = game_of("tear 9 14")
    game.play(game.rules.random_action(game.rules.view(game.state, 1), Random(0)))
    assert game.rules.to_move(game.state) == 0


def test_the_shortest_longest_segment_starts_and_chance_breaks_a_tie():
    assert game_of("tear 4 20; tear 19 19; tear 4 30", "shortest-longest", 3).state.first == 1
    assert legal(game_of("tear 4 20; tear 19 21; tear 9 20", "shortest-longest", 3)) == {"first 0", "first 2"}


def test_the_first_strip_over_a_penny_eats_it():
    game = game_of(f"pennies a3 t30; {TORN}; tape a1 E 9; tape a4 E 9", "pennies.count=2")
    assert game.rules.scores(game.state) == [1, 0]


def test_the_most_pennies_allowed_always_fit():
    game, rng = game_of("", "pennies.count=53"), Random(0)
    assert all(len(str(game.rules.random_action(game.state, rng)).split()) == 54 for _ in range(20))
