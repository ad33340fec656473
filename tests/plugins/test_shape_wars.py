from collections import Counter
from random import Random

import pytest

from gridwright import IllegalAction
from tests.support.everything import legal, played

OPENED = "roll 2; place a1 a2; roll 2; place h7 h8"


@pytest.mark.parametrize(
    ("edits", "script", "action", "reason"),
    [
        ("", "", "roll 7", "expected 1, 2, 3, 4, 5 or 6"),
        ("", "", "place a1", "call for roll"),
        ("", "roll 2", "place b1 b2", "must cover a free corner"),
        ("", "roll 2", "place a1", "must have 2 cells, not 1"),
        ("", "roll 2", "place a1 b2", "linked edge to edge"),
        ("", "roll 2", "pass", "only when you cannot place"),
        ("", "roll 2", "respin", "not allowed now"),
        ("", f"{OPENED}; roll 1", "place a2", "only empty cells"),
        ("", f"{OPENED}; roll 1", "place b3", "must share an edge"),
        ("pieces=3", "roll 5", "place a1 a2", "must be of 3, the largest size that fits"),
        ("pieces=3", "roll 4", "place a1 a2 a3 a4", "the supply has 3"),
        ("pieces=3,pass-if-short", "roll 5", "place a1 a2 a3", "no shape of 5 fits, so pass"),
        ("diagonal", "roll 2", "place a1 c3", "by an edge or a corner"),
        ("diagonal-contact", f"{OPENED}; roll 1", "place c3", "by an edge or a corner"),
        ("opposite-corners", "roll 1", "place h1", "your home corner"),
        ("opposite-corners,size=4,diagonal", "roll 4", "place a1 b2 c3 d4", "your opponent's home"),
        ("corner-contact", f"{OPENED}; roll 2", "place b2 b3", "may not share an edge with your pieces"),
        ("corner-contact", f"{OPENED}; roll 1", "place d4", "must touch a corner"),
        ("respin", "roll 4", "respin", "not allowed now"),
        ("respin", "roll 1; respin; roll 2", "respin", "not allowed now"),
        ("respin", "roll 1", "respin now", "nothing may follow"),
        ("coin-toss", "roll 1", "toss", "not allowed now"),
        ("coin-toss", f"{OPENED}; toss; coin heads", "convert h8", "your opponent's pieces"),
        ("bent-shapes", "roll 3", "place a1 a2 a3", "one row or one column"),
    ],
)
def test_an_illegal_action_is_refused_with_its_rule_and_changes_nothing(edits, script, action, reason):
    game = played(f"shape-wars:bare,{edits}", script)
    state, choices = game.state, legal(game)
    with pytest.raises(IllegalAction, match=reason):
        game.play(action)
    assert game.state is state
    assert legal(game) == choices


def test_input_may_use_any_order_and_case():
    assert played("shape-wars", "ROLL 3;  Place B2  a1 A2").actions == ["roll 3", "place a1 a2 b2"]


def test_the_die_is_fair():
    game, rng = played("shape-wars"), Random(1)
    rolls = Counter(str(game.rules.random_action(game.state, rng)) for _ in range(6000))
    assert len(rolls) == 6
    assert all(900 < count < 1100 for count in rolls.values())


def test_the_same_number_on_a_respin_ends_the_turn_with_no_toss():
    game = played("shape-wars:session-1,respin.keep_better=true", f"{OPENED}; end; roll 2; respin; roll 2")
    assert (game.state.owner, game.rules.step(game.state).verb) == (1, "roll")


def test_tails_hands_the_move_to_the_opponent_and_then_returns_with_the_same_roll():
    game = played("shape-wars:session-1", f"{OPENED}; end; roll 1; toss; coin tails")
    assert (game.state.owner, game.rules.to_move(game.state)) == (0, 1)
    game.play("convert a2")
    assert legal(game) == {"place b1", "respin", "toss"}
    assert game.rules.scores(game.state) == [1, 3]


def test_a_free_fill_has_no_roll_and_any_size():
    game = played("shape-wars:bare,free-fill.max_size=2", "roll 1; place a1; roll 1; place h1")
    assert game.rules.step(game.state).verb == "roll"
    game = played("shape-wars:bare,free-fill.max_size=2,pieces=4", "roll 4; place a1 a2 a3 a4")
    assert {len(action.split()) - 1 for action in legal(game)} == {1, 2}


def test_nothing_is_legal_once_the_game_is_over():
    game = played("shape-wars:bare,pieces=1", "roll 1; place a1; roll 3; place h8")
    assert (legal(game), game.rules.to_move(game.state), game.rules.winners(game.state)) == (set(), None, [0, 1])
    with pytest.raises(IllegalAction, match="the game is over"):
        game.play("roll 1")
