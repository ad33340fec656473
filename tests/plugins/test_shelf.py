"""The house rules that a designer tries next, and tossing before the roll. Each result is counted by hand."""

import pytest

from gridwright import IllegalAction, RulesError, load_rules
from tests.support.everything import every_plugin, legal, played

BARE = "shape-wars:bare"


def held(game):
    return [game.state.grid.names(cells) for cells in game.state.pieces]


def test_two_dice_give_a_pick_unless_they_agree_and_a_respin_rolls_one():
    assert legal(played(f"{BARE},two-dice", "roll 5; roll 2")) == {"pick 2", "pick 5"}
    assert "place a1" in legal(played(f"{BARE},two-dice", "roll 1; roll 1"))
    game = played(f"{BARE},two-dice,respin", "roll 5; roll 2; pick 2; respin; roll 1")
    assert legal(game) == {"place a1", "place h1", "place a8", "place h8"}


def test_a_free_fill_rolls_neither_die():
    game = played(f"{BARE},two-dice,free-fill,pieces=2", "roll 2; roll 2; place a1 a2")
    assert "place h8" in legal(game)


def test_a_swap_takes_the_first_shape_through_the_centre_and_ends_the_turn():
    game = played(f"{BARE},pie,corner-contact.anchor=last", "roll 3; place a1 b1 a2")
    assert legal(game) == {"swap", "keep"}
    game.play("swap")
    assert (held(game), game.state.owner) == (["", "h7 g8 h8"], 0)
    for action in ["roll 1", "place a1", "roll 1"]:
        game.play(action)
    assert legal(game) == {"place g6", "place f7"}


def test_a_swapped_shape_is_the_latest_even_after_a_conversion():
    script = "roll 1; place a1; swap; roll 2; place a1 b1; toss; coin tails; convert b1; end; roll 1"
    assert legal(played(f"{BARE},pie,coin-toss,corner-contact.anchor=last", script)) == {"toss", "place g7"}


def test_there_is_no_swap_after_a_first_turn_that_placed_nothing_nor_after_a_keep():
    assert "roll 1" in legal(played(f"{BARE},pie,respin", "roll 2; respin; roll 2"))
    assert "roll 1" in legal(played(f"{BARE},pie", "roll 1; place a1; keep; roll 1; place h8"))


def test_territory_counts_regions_that_border_one_seat_once_both_have_pieces():
    game = played(f"{BARE},territory,size=4", "roll 5; place a1 b1 b2 b3 b4")
    assert game.rules.scores(game.state) == [5, 0]
    game.play("roll 1")
    game.play("place d4")
    assert game.rules.scores(game.state) == [5 + 3, 1]


def test_bonus_cells_come_after_the_walls_and_score_for_their_holder():
    game = played(f"{BARE},size=5,walls.pairs=1,bonus-cells.pairs=1,bonus-cells.points=3", "walls c1 c5")
    assert len(legal(game)) == 11
    for action in ["bonus a2 e4", "roll 2", "place a1 a2"]:
        game.play(action)
    assert game.rules.scores(game.state) == [2 + 3, 0]


def test_bonus_cells_and_walls_that_cannot_both_fit_are_refused():
    assert load_rules(f"{BARE},size=5,walls.pairs=4,bonus-cells.pairs=8", every_plugin())
    with pytest.raises(RulesError, match="room for only 8 pairs"):
        load_rules(f"{BARE},size=5,walls.pairs=4,bonus-cells.pairs=9", every_plugin())


def test_a_home_quarter_is_safe_for_the_first_rounds_only():
    game = played(f"{BARE},opposite-corners,safe-home.rounds=1,size=4", "roll 5")
    with pytest.raises(IllegalAction, match="home quarter"):
        game.play("place a1 b1 c1 c2 c3")
    for action in ["place a1 b1 c1 c2 b2", "roll 1", "place d4", "roll 1"]:
        game.play(action)
    assert "place c3" in legal(game)


def test_a_safe_home_does_not_bind_a_seat_that_could_place_nothing_else():
    script = "roll 8; place a1 b1 c1 d1 a2 b2 c2 d2; roll 6; place a3 b3 a4 b4 c4 d4; roll 1"
    assert legal(played(f"{BARE},opposite-corners,safe-home,size=4,die=8", script)) == {"place c3", "place d3"}


def test_first_to_ends_the_game_as_the_next_turn_would_begin():
    game = played(f"{BARE},first-to.points=3", "roll 2; place a1 a2; roll 3; place h6 h7 h8")
    assert game.rules.winners(game.state) == [1]


def test_four_seats_have_their_homes_in_order_with_and_without_a_wrap():
    for edits, homes in [("", ["a1", "h8", "h1", "a8"]), (",wrap", ["a1", "e5", "e1", "a5"])]:
        game = played(f"{BARE},more-players,opposite-corners{edits}", players=4)
        for home in homes:
            game.play("roll 1")
            assert legal(game) == {f"place {home}"}
            game.play(f"place {home}")


def test_a_shape_links_across_a_wrapped_edge():
    game = played(f"{BARE},wrap,opposite-corners", "roll 2")
    assert legal(game) == {"place a1 b1", "place a1 h1", "place a1 a2", "place a1 a8"}


FOUR_CORNERS = "roll 1; place a1; roll 1; place h8; roll 1; place h1; roll 1; place a8; toss"


@pytest.mark.parametrize(
    ("edits", "coin", "seat", "cells"),
    [("", "heads", 3, "a1 h8 h1"), (",teams", "heads", 3, "a1 h1"), ("", "tails", 0, "a8")],
)
def test_among_four_heads_takes_any_opponents_piece_and_tails_goes_to_the_next_seat(edits, coin, seat, cells):
    game = played(f"{BARE},more-players,coin-toss{edits}", f"{FOUR_CORNERS}; coin {coin}", players=4)
    assert (game.rules.to_move(game.state), legal(game)) == (seat, {f"convert {it}" for it in cells.split()})


def test_among_three_a_blocked_seat_with_no_piece_does_not_stop_the_tossing():
    script = "roll 4; place a1 b1 c1 d1; roll 4; place a4 b4 c4 d4"
    assert legal(played(f"{BARE},more-players,coin-toss,size=4", script, players=3)) == {"toss", "end"}


BEFORE_ROLL, BOTH_PLACED = f"{BARE},coin-toss.before_roll=true", "roll 1; place a1; roll 2; place h7 h8; end"


def test_a_seat_may_toss_before_its_roll_and_again_after_each_toss():
    game = played(BEFORE_ROLL, BOTH_PLACED)
    for action in ["toss", "coin heads", "convert h7"]:
        game.play(action)
    assert legal(game) == {"toss", "go"}
    game.play("go")
    assert "roll 1" in legal(game)


def test_a_seat_that_its_own_toss_leaves_blocked_gets_no_roll():
    script = "roll 5; place a1 b1 c1 d1 a2; roll 7; place b2 c2 d2 a3 b3 a4 b4; end"
    game = played(
        f"{BEFORE_ROLL},size=4,die=8", f"{script}; toss; coin heads; convert d2; end; go; roll 1; place c4; end"
    )
    assert legal(game) == {"toss", "go"}
    for action in ["toss", "coin tails", "convert d2"]:
        game.play(action)
    assert legal(game) == {"toss", "end"}
    game.play("end")
    assert game.state.owner == 1


def test_a_free_fill_has_no_roll_to_toss_before():
    game = played(f"{BEFORE_ROLL},free-fill,pieces=2", BOTH_PLACED.removesuffix("; end"))
    assert legal(game) == {"toss", "place a2", "place b1"}
