"""Each ruling on the patterns, shown in a short game."""

import pytest

from gridwright import IllegalAction
from gridwright.engine import scene
from tests.support.everything import legal, played

SMALL = "shape-wars:bare,size=4"
WALLED_IN = "roll 1; place a1; roll 5; place d1 c1 b1 b2 a2"
"""On the small board, this leaves the first player blocked."""
BEFORE_THE_WALL = WALLED_IN.rpartition(";")[0]


def refusal(game, action):
    with pytest.raises(IllegalAction) as refused:
        game.rules.apply(game.state, action)
    return str(refused.value)


def sizes(game):
    return {len(action.split()) - 1 for action in legal(game) if action.startswith("place")}


def area(spec, where, within=0, script="", players=2):
    game = played(spec, script, players)
    return game.state.grid.names(game.rules.area(where, within).cells(game.state, 0))


def shades(game):
    return {shade["label"]: [tuple(box) for box in shade["cells"]] for shade in scene(game)["board"]["shades"]}


def test_the_named_areas():
    assert area(SMALL, "centre") == "b2 c2 b3 c3"
    assert area("shape-wars:bare,size=5", "centre") == "c3"
    assert area("domineering,width=3,height=4", "centre") == "b2 b3"
    assert area("domineering,width=3,height=3", "edge") == "a1 b1 c1 a2 c2 a3 b3 c3"
    assert area("domineering,width=2,height=2", "edge") == area("domineering,width=2,height=2", "anywhere")
    assert area(SMALL, "corners") == "a1 d1 a4 d4"
    assert area(SMALL, "mine", script=WALLED_IN) == "a1"
    assert area(SMALL, "theirs", script=WALLED_IN) == "b1 c1 d1 a2 b2"
    assert area(f"{SMALL},opposite-corners", "my-home") == "a1"
    assert area(f"{SMALL},opposite-corners,wrap", "their-home") == "c3"
    assert area(f"{SMALL},opposite-corners,more-players,teams", "their-home", players=4) == "a4 d4"


def test_an_area_grows_by_edges_and_corners_as_the_board_has_them():
    assert area(SMALL, "a1", 1) == "a1 b1 a2 b2"
    assert area(f"{SMALL},wrap", "a1", 1) == "a1 b1 d1 a2 b2 d2 a4 b4 d4"
    assert area("hex,size=3", "centre", 1) == "b1 c1 a2 b2 c2 a3 b3"


def test_keep_out_refuses_in_its_own_words_and_only_in_its_rounds():
    spec, start = f"{SMALL},keep-out.starting=2,keep-out.until=2", "roll 3; place a1 a2 b2; roll 1; place d4"
    game = played(spec, f"{start}; roll 1")
    assert refusal(game, "place c2") == "the shape may not cover the centre in round 2"
    assert shades(game) == {"Keep out in round 2": [(1, 1, 2, 2)]}
    later = played(spec, f"{start}; roll 1; place b1; roll 1; place d3; roll 1")
    assert "place c2" in legal(later)
    assert shades(later) == shades(played(spec)) == {}


def test_keep_out_yields_only_if_it_does_not_last_the_whole_game():
    spec = f"{SMALL},keep-out.where=corners,keep-out.who=first"
    assert played(spec).state.owner == 1
    for rounds in ("until=99", "until=1"):
        assert "place a1" in legal(played(f"{spec},keep-out.{rounds}", "roll 1"))


def test_a_rule_does_not_yield_because_another_has_to():
    closed = f"{SMALL},keep-out.where=corners,keep-out.until=1"
    assert sizes(played(f"{closed},sized.most=2,sized.until=1", "roll 4")) == {2}
    game = played(f"{closed},keep-out:2.where=b1-d4+a4,keep-out:2.until=1", "roll 2")
    assert legal(game) == {"place a1 a2"}


def test_rules_that_block_only_together_yield_together():
    spec = f"{SMALL},keep-out.where=a1+d1,keep-out.until=1,keep-out:2.where=a4+d4,keep-out:2.until=1"
    assert legal(played(spec, "roll 1")) == {"place a1", "place d1", "place a4", "place d4"}


@pytest.mark.parametrize(
    ("who", "bound"),
    [("everyone", [0, 1]), ("first", [0]), ("others", [1]), ("leader", [1]), ("trailer", [0])],
)
def test_who_a_rule_binds(who, bound):
    game = played(f"{SMALL},keep-out.who={who}", "roll 1; place a1; roll 2; place d4 d3")
    centre = game.state.grid.named("b2")
    assert [seat for seat in (0, 1) if not game.rules.room(game.state, seat).free & centre] == bound


def test_nobody_leads_or_trails_in_a_tie_and_a_team_leads_together():
    assert "place a1 b1 b2" in legal(played(f"{SMALL},keep-out.who=leader,keep-out:2.who=trailer", "roll 3"))
    game = played(f"{SMALL},more-players,teams,keep-out.who=leader", "roll 2; place a1 a2; roll 1; place d4; roll 3", 4)
    assert refusal(game, "place d1 c1 c2") == "the shape may not cover the centre, if you are alone in the lead"


def test_the_leader_is_known_when_a_score_asks_who_is_blocked():
    game = played(
        f"{SMALL},more-players,territory,keep-out.who=trailer", "roll 1; place a1; roll 1; place d4; roll 3", 3
    )
    assert "may not cover the centre" in refusal(game, "place d1 c1 c2")


def test_the_first_mover_is_whoever_starts():
    script = "tear 9 9 9 9 9; tear 5 5 5 5 5"
    game = played("tape-worm,head-start.points=7", script)
    assert (game.state.first, game.rules.scores(game.state)) == (1, [7, 0])
    game = played("tape-worm,head-start.who=first", script)
    assert game.rules.scores(game.state) == [0, 2]


def test_reach_for_binds_only_when_a_shape_of_the_size_due_can_reach():
    spec = f"{SMALL},opposite-corners,reach-for"
    assert legal(played(spec, "roll 2")) == {"place a1 b1", "place a1 a2"}
    game = played(spec, "roll 3")
    assert legal(game) == {"place a1 b1 b2", "place a1 a2 b2"}
    assert refusal(game, "place a1 b1 c1") == "the shape must cover some of the centre"


def test_reach_for_never_makes_a_shape_smaller_or_a_seat_pass():
    spec = "shape-wars:bare,size=4,opposite-corners,reach-for.where=a2,keep-out.where=a3+b2,keep-out.who=first"
    start = "roll 2; place a1 a2; roll 1; place d4"
    assert sizes(played(spec, f"{start}; roll 4")) == sizes(played(f"{spec},pass-if-short", f"{start}; roll 4")) == {4}


def test_two_areas_to_reach_are_both_covered_if_they_can_be_and_otherwise_either():
    spec = f"{SMALL},opposite-corners,reach-for.where=b1,reach-for:2.where=a2"
    assert legal(played(spec, "roll 3")) == {"place a1 b1 a2"}
    assert legal(played(spec, "roll 2")) == {"place a1 b1", "place a1 a2"}


def test_reach_for_in_a_game_of_listed_pieces():
    assert legal(played("domineering,width=3,height=3,reach-for")) == {"place b1 b2", "place b2 b3"}
    assert len(legal(played("domineering,width=3,height=3,reach-for", "place b1 b2"))) == 2


def test_worth_is_judged_on_the_board_as_it_stands():
    game = played(f"{SMALL},worth.points=3,worth:2.where=edge,worth:2.points=-1", WALLED_IN)
    assert game.rules.scores(game.state) == [0, 4]
    assert sorted(numeral["number"] for numeral in scene(game)["board"]["numerals"]) == [-1, 3]
    labels = {numeral["label"] for numeral in scene(game)["board"]["numerals"]}
    assert labels == {"Scores 3 points more", "Scores 1 point less"}
    spec = f"{SMALL},worth.where=theirs,worth.within=1,worth.who=first"
    before, after = played(spec, BEFORE_THE_WALL), played(spec, WALLED_IN)
    assert (before.rules.scores(before.state), after.rules.scores(after.state)) == ([1, 0], [2, 5])
    assert shades(after) == {}


@pytest.mark.parametrize(("roll", "size"), [(1, 2), (2, 2), (3, 3), (4, 4), (6, 4)])
def test_a_roll_becomes_the_nearest_size_that_is_allowed(roll, size):
    assert sizes(played(f"{SMALL},sized.most=4", f"roll {roll}")) == {size}


def test_a_size_may_be_beyond_the_die():
    assert sizes(played(f"{SMALL},die=2,sized.least=4", "roll 1")) == {4}


def test_a_respin_goes_by_the_roll_and_not_the_size():
    assert "respin" in legal(played(f"{SMALL},respin,sized.least=5", "roll 3"))
    assert "respin" not in legal(played(f"{SMALL},respin,sized.most=2", "roll 4"))


def test_sized_bounds_a_free_fill_and_a_smaller_shape():
    assert sizes(played(f"{SMALL},free-fill,sized.most=3,sized.starting=2,sized.who=others", WALLED_IN)) == {2, 3}
    game = played(f"{SMALL},pieces=3,sized", "roll 6")
    assert sizes(game) == {3}
    assert refusal(game, "place a1") == "the shape must have at least 2 cells"


def test_a_seat_with_no_allowed_size_is_blocked_unless_the_rule_has_rounds():
    start = "roll 2; place a1 a2; roll 2; place d4 d3"
    game = played(f"{SMALL},pieces=3,sized", start)
    assert game.rules.is_over(game.state)
    assert sizes(played(f"{SMALL},pieces=3,sized.until=9", f"{start}; roll 2")) == {1}


def test_listed_pieces_of_other_sizes_cannot_be_placed():
    game = played("duo,sized.most=3")
    assert sizes(game) == {2, 3}
    assert refusal(game, "place e5") == "the piece must have 2 to 3 cells"
    assert legal(played("tape-worm:bare,segments=1,sized.least=15", "tear 4; tear 5")) > {"stop", "tape a1 E 5"}


def test_leave_a_move_forbids_a_wall_in_during_its_rounds():
    wall = "place d1 c1 b1 b2 a2"
    game = played(f"{SMALL},leave-a-move", BEFORE_THE_WALL)
    assert refusal(game, wall) == "the shape may not block an opponent in rounds 1 to 4"
    for spec in ("leave-a-move.starting=2", "leave-a-move.who=first"):
        assert "place b1 c1 d1 a2 b2" in legal(played(f"{SMALL},{spec}", BEFORE_THE_WALL))


def test_leave_a_move_never_yields_so_seats_are_skipped_until_it_ends():
    game = played("shape-wars:bare,size=4,leave-a-move,keep-out.where=a2-d4+d1", "roll 1")
    assert game.state.round == 5


def test_leave_a_move_does_not_protect_a_seat_that_was_blocked_already():
    assert sizes(played(f"{SMALL},leave-a-move.starting=2", f"{WALLED_IN}; roll 1")) == {1}


def test_leave_a_move_sees_what_a_placement_takes():
    script = "place d3; place c3; place b3; place d2; place e1; place d6; place d7; place e3"
    assert "place f4" in legal(played("reversi", script))  # It takes every piece.
    assert "may not block" in refusal(played("reversi,leave-a-move.until=9", script), "place f4")


def test_a_fresh_start_takes_the_place_of_a_turn_and_cannot_be_declined():
    game = played(f"{SMALL},fresh-start.where=a4-b4", WALLED_IN)
    assert legal(game) == {"restart a4", "restart b4"}
    assert refusal(game, "restart d4") == "you must start again on an empty cell of a4 to b4"
    game.play("restart a4")
    assert (game.state.owner, game.rules.scores(game.state)) == (1, [2, 5])
    assert legal(played(f"{SMALL},coin-toss,fresh-start.where=a4", f"{WALLED_IN}; end")) == {"restart a4"}


def test_each_fresh_start_is_used_up():
    again = f"{WALLED_IN}; restart a4; roll 3; place a3 b3 b4"
    assert played(f"{SMALL},fresh-start", again).state.owner == 1
    assert "restart d4" in legal(played(f"{SMALL},fresh-start.times=2", again))
    assert legal(played(f"{SMALL},fresh-start.where=a4,fresh-start:2.where=d4", again)) == {"restart d4"}


def test_the_restarted_piece_is_the_latest_shape():
    spec = f"{SMALL},fresh-start,corner-contact.anchor=last,keep-out.where=b2,keep-out.who=first"
    game = played(spec, "roll 1; place a1; roll 1; place d4; restart a4; roll 1; place c3; roll 1")
    assert legal(game) == {"place b3"}


def test_a_fresh_start_keeps_the_game_open_and_a_toss_does_not():
    spec, script = f"{SMALL},coin-toss,keep-out.where=b1-c4+a2-d3+d1+a4", "roll 1; place a1; roll 1; place d4; end"
    assert played(spec, script).rules.is_over(played(spec, script).state)
    game = played(f"{spec},fresh-start.where=b2", script)
    assert legal(game) == {"restart b2"}
    game.play("restart b2")
    assert game.rules.is_over(game.state)


def test_the_swap_is_offered_before_a_fresh_start():
    spec = f"{SMALL},pie,fresh-start,keep-out.where=corners,keep-out.who=others"
    assert legal(played(spec, "roll 1; place a1")) == {"swap", "keep"}
    assert played(spec, "roll 1; place a1; keep; restart c3").state.owner == 0
    assert played(spec, "roll 1; place a1; swap").state.owner == 0


def test_several_fresh_starts_offer_all_their_areas_and_the_smallest_is_used_up():
    spec = f"{SMALL},fresh-start.where=a4+d4,fresh-start:2.where=a4+c4+d3"
    assert legal(played(spec, WALLED_IN)) == {"restart a4", "restart c4", "restart d3", "restart d4"}
    assert legal(played(spec, f"{WALLED_IN}; restart a4; roll 3; place a3 b3 b4")) == {"restart c4", "restart d3"}


def test_a_seat_with_no_piece_left_gets_no_fresh_start():
    game = played(f"{SMALL},pieces=1,fresh-start", "roll 1; place a1; roll 1; place d4")
    assert game.rules.is_over(game.state)


def test_go_again_gives_one_more_turn_in_the_same_round():
    for spec in ("go-again", "go-again,go-again:2.where=a1"):
        game = played(f"{SMALL},{spec}", "roll 3; place a1 b1 b2")
        assert (game.state.owner, game.state.round, game.state.turn) == (0, 1, 2)
        game.play("roll 1"), game.play("place c1")
        assert (game.state.owner, game.state.round, game.state.turn) == (1, 1, 3)


def test_an_extra_turn_does_not_take_the_swap_away():
    game = played(f"{SMALL},pie,go-again", "roll 3; place a1 b1 b2; roll 1; place c1")
    assert legal(game) == {"swap", "keep"}
    game.play("swap")
    assert game.rules.scores(game.state) == [0, 4]


def test_the_extra_turn_waits_for_the_end_of_this_one():
    game = played(f"{SMALL},coin-toss,go-again", "roll 1; place a1; roll 3; place d4 d3 c3")
    assert legal(game) == {"toss", "end"}
    game.play("end")
    assert (game.state.owner, game.state.round) == (1, 1)


def test_there_is_no_extra_turn_for_a_blocked_seat_or_in_a_game_that_has_ended():
    assert played(f"{SMALL},pieces=3,go-again", "roll 3; place a1 b1 b2").state.owner == 1
    game = played(f"{SMALL},go-again,first-to.points=3", "roll 3; place a1 b1 b2")
    assert game.rules.winners(game.state) == [0]
    assert (
        played(
            "domineering,width=3,height=2,go-again,keep-out.where=b1-c1,keep-out.who=first,go-again.where=a1",
            "place a1 a2",
        ).state.owner
        == 1
    )


def test_go_again_judges_the_area_before_the_shape_is_down():
    assert played(f"{SMALL},go-again.where=mine,go-again.within=1", "roll 1; place a1").state.owner == 1


def test_a_goal_wins_whatever_the_scores_and_otherwise_they_decide():
    script = "roll 6; place a1 b1 c1 d1 a2 a3; roll 3; place d4 d3 c3"
    game = played(f"{SMALL},goal.cells=1", script)
    assert game.rules.winners(game.state) == [1]
    game = played(f"{SMALL},goal,last-round.round=1", script)
    assert game.rules.winners(game.state) == [0]


@pytest.mark.parametrize(
    ("last_steps", "winner"),
    [("roll 1; place b1", 0), ("roll 1; toss; coin heads; convert d4", 0), ("roll 1; toss; coin tails; convert a1", 1)],
)
def test_a_goal_wins_before_a_toss_can_take_it_back(last_steps, winner):
    game = played(
        f"{SMALL},coin-toss,goal.where=edge,goal.cells=2", f"roll 1; place a1; roll 1; place d4; end; {last_steps}"
    )
    assert game.rules.winners(game.state) == [winner]


def test_goals_that_are_reached_together_share_the_win():
    spec = f"{SMALL},goal.cells=1,goal:2.where=theirs,goal:2.within=1,goal:2.cells=1"
    game = played(spec, WALLED_IN)
    assert game.rules.winners(game.state) == [0, 1]


def test_a_goal_in_a_game_with_its_own_winner():
    game = played("hex,size=3,goal.cells=1", "place a1; place b2")
    assert game.rules.winners(game.state) == [1]
    game = played("hex,size=3,goal.cells=1", "place a1; place c1; place a2; place c2; place a3")
    assert game.rules.winners(game.state) == [0]


def test_the_last_round_is_played_to_its_end():
    game = played(f"{SMALL},last-round.round=1,go-again", "roll 1; place a1; roll 3; place d4 d3 c3; roll 1")
    game.play("place c4")
    assert (game.rules.winners(game.state), game.state.round) == ([1], 1)
