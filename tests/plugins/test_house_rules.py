import pytest

from gridwright import IllegalAction
from tests.support.everything import legal, played


def test_walls_are_mirrored_pairs_outside_the_corner_blocks():
    game = played("shape-wars:bare,walls.pairs=1,size=5")
    assert legal(game) == {"walls c1 c5", "walls c2 c4", "walls a3 e3", "walls b3 d3"}
    for action, reason in [("walls c1 c4", "mirrored"), ("walls b2 d4", "corner"), ("walls c3", "name 2 cells")]:
        with pytest.raises(IllegalAction, match=reason):
            game.play(action)


def test_nobody_places_on_a_wall():
    game = played("shape-wars:bare,walls.pairs=1,size=5", "walls c1 c5; roll 3")
    assert not any("c1" in action or "c5" in action for action in legal(game))
    assert "place a1 a2 a3" in legal(game)


def test_the_trailer_goes_first_by_the_scores_when_the_round_began():
    game = played(
        "shape-wars:bare,trailer-first",
        "roll 2; place a1 a2; roll 1; place h8; roll 3; place h5 h6 h7; roll 2; place a3 a4",
    )
    assert [move.seat for move in game.moves if move.seat is not None] == [0, 1, 1, 0]
    assert game.state.owner == 0  # A tie keeps the first round's order.


def test_trailer_first_ties_keep_the_order_from_whoever_started():
    script = "tear 9 20; tear 9 9; tear 9 21; tape a5 E 9; tape a11 E 9; tape a17 E 9"
    assert played("tape-worm,segments=2,trailer-first", script, players=3).state.owner == 1


def test_a_straight_shape_does_not_fit_so_a_smaller_one_is_placed():
    corridor = "roll 1; place a1; roll 6; place b1 c1 d1 b2 b3 b4; roll 3"
    assert legal(played("shape-wars:bare,size=4", corridor)) == {"place a2 a3 a4"}
    assert legal(played("shape-wars:bare,size=4,bent-shapes", corridor)) == {"place a2 a3"}
    assert legal(played("shape-wars:bare,size=4,bent-shapes,pass-if-short", corridor)) == {"pass"}


def test_the_handicap_goes_to_all_but_the_first_mover():
    game = played("tape-worm,segments=1,handicap.points=5", "tear 9; tear 4; tear 9", players=3)
    assert game.rules.scores(game.state) == [5, 0, 5]


def test_a_rough_tear_stays_near_what_was_meant_and_within_the_legal_lengths():
    game = played("tape-worm:bare,segments=2,rough-tear", "tear 4 44")
    assert legal(game) == {"torn 4 43", "torn 4 44", "torn 5 43", "torn 5 44"}
    with pytest.raises(IllegalAction, match="within 1"):
        game.play("torn 6 44")


def test_a_rough_tear_is_as_secret_as_the_hand():
    game = played("tape-worm,segments=1,rough-tear", "tear 9; torn 10; tear 9")
    assert game.actions_seen_by(1) == ["tear ?", "torn ?", "tear 9"]
    with pytest.raises(IllegalAction, match="secret"):
        next(game.rules.legal_actions(game.rules.view(game.state, 0)))
    game.play("torn 8")
    assert (game.actions_seen_by(None), game.state.first) == (game.actions, 1)
