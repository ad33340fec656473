from functools import cache
from random import Random

import pytest

import gridwright
from gridwright import IllegalAction
from gridwright.engine import Replay
from gridwright.lab.review.other_rules import ForbiddenMove, judge
from tests.support.everything import every_plugin

PLUGINS = every_plugin()
SECOND = "shape-wars:session-2"
# Red runs down the diagonal, and then rings Blue's only piece.
BLOCK = ["roll 6", "place a1 b2 c3 d4 e5 f6", "roll 1", "place h8", "roll 4", "place g6 g7 h7 g8"]
RESPUN = ["roll 2", "respin", *BLOCK]


@cache
def load_rules(spec):
    return gridwright.load_rules(spec, PLUGINS)


def judged(played, other, actions, players=2):
    return judge(load_rules(played), load_rules(other), players, actions, ["Red", "Blue", "Green", "Gold"][:players])


def plays_the_same(judgement):
    return judgement.outcome == "allowed" and judgement.course is None


def random_game(spec, seed, players=2):
    rules, rng = load_rules(spec), Random(seed)
    game = Replay(rules, players)
    while not rules.is_over(game.state):
        game.play(rules.random_action(game.state, rng))
    return game


def test_the_final_rules_stop_the_two_turn_block_at_its_first_shape():
    assert plays_the_same(judged(SECOND, SECOND, BLOCK))
    found = judged(SECOND, "shape-wars:session-3", BLOCK)
    assert found.forbidden == ForbiddenMove(1, BLOCK[1], "the cells of a shape must be linked edge to edge", 0)
    assert found.dice is None


def test_corner_contact_alone_stops_the_block_at_its_second_shape():
    found = judged(SECOND, f"{SECOND},corner-contact", BLOCK)
    assert (found.outcome, found.forbidden.step) == ("forbidden", 5)


@pytest.mark.parametrize("dice", ["no-respin", "no-respin,coin-toss", "two-dice", "die=4", "respin.threshold=1"])
def test_other_dice_do_not_hide_a_forbidden_placement(dice):
    found = judged(SECOND, f"{SECOND},corner-contact,{dice}", RESPUN)
    assert (found.forbidden.step, found.forbidden.action) == (7, "place g6 g7 h7 g8")
    assert found.dice


@pytest.mark.parametrize("dice", ["no-respin", "coin-toss", "two-dice", "coin-toss.before_roll=true"])
def test_other_dice_forbid_nothing_by_themselves(dice):
    found = judged(SECOND, f"{SECOND},{dice}", RESPUN)
    assert plays_the_same(found)
    assert found.dice


def test_a_shape_that_no_roll_gives_is_forbidden():
    found = judged(SECOND, f"{SECOND},die=4", BLOCK)
    assert found.forbidden == ForbiddenMove(1, BLOCK[1], "no roll of the dice lets a player place 6 cells here", 0)


def test_a_turn_lost_to_a_respin_does_not_put_the_seats_out_of_step():
    actions = ["roll 2", "respin", "roll 2", "roll 1", "place h8", "roll 1", "place a1"]
    assert plays_the_same(judged(SECOND, f"{SECOND},no-respin", actions))


def test_a_placement_is_judged_on_the_board_that_a_toss_left():
    tossed = ["roll 2", "place a1 b1", "roll 2", "place g8 h8", "end", "roll 1", "toss", "coin heads", "convert g8"]
    found = judged("shape-wars:session-1", "shape-wars:bare", [*tossed, "place g7"])
    assert found.outcome == "unknown"
    assert "allow every placement" in found.summary
    assert "move 9 (convert g8)" in found.summary


def test_a_toss_that_takes_a_last_piece_before_the_roll_does_not_stop_the_judging():
    rules = "shape-wars:bare,size=4,coin-toss.before_roll=true"
    actions = ["roll 1", "place a1", "roll 1", "place d4", "end", "toss", "coin heads", "convert d4"]
    actions += ["roll 1", "respin", "roll 2", "place b1 c1"]
    assert plays_the_same(judged(f"{rules},respin", rules, actions))


def test_a_shut_out_that_is_no_longer_one_is_told():
    ringed = ["roll 6", "place a1 b2 c3 d4 e5 f6", "roll 1", "place h8", "roll 4", "place g6 h6 h7 f7"]
    ringed += ["roll 2", "respin", "roll 2", "roll 2", "place f8 g8"]
    for actions in (ringed, [*ringed, "roll 1", "place b1"]):
        found = judged(SECOND, f"{SECOND},diagonal-contact", actions)
        assert (found.outcome, plays_the_same(found)) == ("allowed", False)
        assert found.course.text == "Blue would not have been blocked after move 11."


def test_an_earlier_end_and_another_winner_are_told():
    assert judged(SECOND, f"{SECOND},first-to.points=6", BLOCK).course.text == (
        "The game would have ended after 2 moves: Red wins."
    )
    actions = ["roll 2", "place a1 b1", "roll 2", "place g8 h8"]
    found = judged("shape-wars:bare,pieces=2", "shape-wars:bare,pieces=2,handicap", actions)
    assert found.course.text == "The result would have been another: Blue wins."


def test_a_swap_is_forbidden_without_the_pie_rule():
    assert judged("shape-wars:bare,pie", "shape-wars:bare", ["roll 1", "place a1", "swap"]).forbidden.step == 2


def test_another_first_player_is_told():
    actions = ["tear 20", "tear 10", "tape a4 E 20", "tape a16 E 10"]
    found = judged("tape-worm:bare,segments=1", "tape-worm,segments=1", actions)
    assert (found.outcome, found.course.text) == ("allowed", "It would have been Blue's turn at move 3.")


@pytest.mark.parametrize(
    ("other", "because"),
    [
        ("tape-worm", "another game"),
        (f"{SECOND},size=10", "10 × 10, not 8 × 8"),
        (f"{SECOND},wrap", "another shape"),
        (f"{SECOND},walls", '"walls"'),
        (f"{SECOND},more-players,teams", "for 4 players, not 2"),
    ],
)
def test_it_says_why_it_cannot_tell(other, because):
    found = judged(SECOND, other, BLOCK)
    assert (found.outcome, found.forbidden) == ("unknown", None)
    assert because in found.summary


def test_wider_tape_is_not_taken_for_the_same_move():
    actions = ["tear 20", "tear 10", "tape a4 E 20"]
    assert judged("tape-worm:bare,segments=1", "tape-worm:bare,segments=1,tape=4", actions).outcome == "unknown"


@pytest.mark.parametrize(
    ("spec", "players"),
    [
        ("shape-wars:session-1,size=5,coin-toss.before_roll=true,pie,two-dice", 2),
        ("shape-wars:session-3,size=6,walls,trailer-first,first-to.points=9", 2),
        ("shape-wars:session-1,size=5,more-players,teams", 4),
        ("tape-worm:digital,width=14,height=14,segments=2,rough-tear", 3),
        ("reversi,size=4", 2),
        ("hex,size=3", 2),
    ],
)
def test_a_game_and_any_start_of_it_is_allowed_by_its_own_rules(spec, players):
    for seed in range(12):
        actions = random_game(spec, seed, players).actions
        for played in (actions, actions[: Random(seed).randrange(len(actions))]):
            found = judged(spec, spec, played, players)
            assert (plays_the_same(found), found.dice) == (True, None), (seed, found)


def first_refused(spec, actions):
    """Simply play the actions. It is right only while the seats keep their turns."""
    game = Replay(load_rules(spec), 2)
    for action in actions:
        try:
            game.play(action)
        except IllegalAction:
            break
    return game


BOARD_RULES = ["diagonal", "opposite-corners", "corner-contact", "pass-if-short", "bent-shapes", "pieces=7"]


def test_with_the_same_dice_it_agrees_with_simply_playing_the_moves():
    rng, compared = Random(1), 0
    for seed in range(150):
        played, other = (",".join(["shape-wars:bare,size=5", *rng.sample(BOARD_RULES, 1)]) for _ in range(2))
        record = random_game(played, seed)
        found, plain = judged(played, other, record.actions), first_refused(other, record.actions)
        stop = len(plain.moves)
        turns = [*(move.before.owner for move in plain.moves), plain.state.owner]
        if any(turn != move.before.owner for turn, move in zip(turns, record.moves, strict=False)):
            assert not plays_the_same(found) or record.actions[-1] == "pass", (played, other, seed)
        elif stop == len(record.moves):
            assert found.outcome == "allowed", (played, other, seed)
        else:
            compared += 1
            assert found.forbidden.step == stop, (played, other, seed)
    assert compared > 50


def test_under_any_dice_the_first_shape_that_breaks_corner_contact_is_the_one_reported():
    def cells(grid, held):
        return {grid.position(cell) for cell in grid.each(held)}

    def is_legal(move):
        mine = cells(move.before.grid, move.before.pieces[move.seat])
        gaps = {(abs(x - a), abs(y - b)) for x, y in cells(move.before.grid, move.action.choice) for a, b in mine}
        return not mine or ((1, 1) in gaps and not gaps & {(0, 1), (1, 0)})

    rng = Random(2)
    dice = ["respin", "coin-toss", "two-dice", "respin.keep_better=true", "free-fill", "die=8"]
    for seed in range(100):
        played, other = (",".join(["shape-wars:bare,size=6,diagonal", *rng.sample(dice, 2)]) for _ in range(2))
        record = random_game(played.replace("die=8", "die=3"), seed)
        broken = [n for n, move in enumerate(record.moves) if move.action.verb == "place" and not is_legal(move)]
        found = judged(record.rules.spec, f"{other},corner-contact", record.actions)
        assert found.forbidden.step == broken[0], (played, other, seed)
