"""Fill-up and Bazaar, against naive versions and counts by hand, and with patterns."""

from random import Random

import pytest

from gridwright import IllegalAction, RulesError, load_rules
from gridwright.engine import Replay, picture
from tests.support import naive_puzzles
from tests.support.everything import every_plugin

PLUGINS = every_plugin()


def played(spec, *actions, players=2):
    return Replay(load_rules(spec, PLUGINS), players, actions)


def play_both(name, naive, players, rng, **options):
    game = played(",".join([name, *(f"{key}={value}" for key, value in options.items())]), players=players)
    rules, second, action = game.rules, naive(players, **options), None
    while True:
        try:
            seat, legal = second.send(action)
        except StopIteration as end:
            scores = end.value
            break
        assert (rules.to_move(game.state), sorted(map(str, rules.legal_actions(game.state)))) == (seat, sorted(legal))
        game.play(action := rng.choice(sorted(legal)))
    assert rules.scores(game.state) == scores
    assert rules.winners(game.state) == [seat for seat, score in enumerate(scores) if score == max(scores)]
    return game


def test_the_naive_pieces_lie_in_as_many_ways_as_there_are_fixed_polyominoes():
    """2, 6, 19 and 63: sequence A001168 of the OEIS."""
    shapes = {shape for piece in naive_puzzles.PIECES for shape in naive_puzzles.placements(piece, 5)}
    in_corner = [shape for shape in shapes if min(x for x, _ in shape) == min(y for _, y in shape) == 0]
    assert [sum(len(shape) == size for shape in in_corner) for size in (2, 3, 4, 5)] == [2, 6, 19, 63]


def test_fill_up_plays_as_its_naive_version_does():
    missed_by_all = 0
    for seed in range(30):
        rng = Random(seed)
        options = {"size": rng.choice([5, 5, 6, 7, 10]), "blots": rng.randint(0, 2), "line": rng.randint(0, 9)}
        game = play_both("fill-up", naive_puzzles.fill_up, 1 + seed % 6, rng, **options)
        rounds = sorted({move.before.round for move in game.moves if move.seat is not None})
        missed_by_all += len(rounds) < rounds[-1]
    assert missed_by_all


def test_bazaar_plays_as_its_naive_version_does():
    games = [
        play_both("bazaar", naive_puzzles.bazaar, 2 + seed % 3, rng, size=rng.randint(4, 9), coins=rng.randint(0, 9))
        for seed in range(30)
        for rng in [Random(seed)]
    ]
    assert any("#" in action for game in games for action in game.actions)
    assert any(sum(action.startswith("draw") for action in game.actions) == 40 for game in games)


def test_in_fill_up_a_blot_helps_to_complete_a_line():
    game = played("fill-up,size=5,blots=1", "blot e1", "blot a5", "draw I4", "draw I5", "place a1 b1 c1 d1")
    game.play("place a1 b1 c1 d1")
    assert game.rules.scores(game.state) == [4 + 2, 4]


def test_in_bazaar_coins_are_left_on_the_pieces_passed_over_and_kept_by_whoever_takes_those():
    game = played("bazaar", "draw I2", "draw I3", "draw I2", "draw O4", "place a1 a2 #3", "draw X5", "place a1 a2 a3")
    assert game.rules.scores(game.state) == [2 + 1, 3 + 3]
    game.play("draw I5")
    assert picture(game.rules, game.state)["holdings"][0]["labels"] == ["Free, get 2", "Pay 1", "Pay 2", "Pay 3"]
    with pytest.raises(IllegalAction, match="it costs 3, and you have 1"):
        game.play("place c1 c2 c3 c4 c5")


def test_an_area_is_on_every_board():
    game = played("fill-up,blots=0,keep-out.where=centre,worth.where=a1-b1", "draw I2", "draw I3", "place a1 b1")
    with pytest.raises(IllegalAction, match="may not cover the centre"):
        game.play("place d4 d5")
    game.play("place a1 a2")
    assert game.rules.scores(game.state) == [2 + 2, 2 + 1]


def test_a_rule_for_the_leader_goes_by_the_scores_that_everyone_has_seen():
    opening = ["draw I2", "draw I5", "place a1 a2", "place a1 a2 a3 a4 a5", "draw L5", "draw I3"]
    game = played("fill-up,blots=0,go-again.where=centre,go-again.who=leader", *opening, "place c1 c2 c3 c4 b4")
    game.play("place d3 d4 d5")
    assert (game.rules.to_move(game.state), game.state.round) == (1, 2)


def test_two_seats_that_reach_a_goal_in_one_round_share_the_win():
    game = played("fill-up,blots=0,goal.where=centre,goal.cells=1", "draw I2", "draw I3", "place d4 d5", "place d3 d4")
    assert game.rules.winners(game.state) == [0, 1]


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("fill-up,head-start", "no first mover"),
        ("fill-up,keep-out.who=first", "no first mover"),
        ("fill-up,handicap", "everyone plays at once"),
        ("fill-up,trailer-first", "everyone plays at once"),
        ("bazaar,leave-a-move", "a board of their own"),
        ("bazaar,keep-out.where=theirs,keep-out.within=1", "no opponent's piece is ever on your board"),
        ("bazaar,worth.where=theirs,worth.within=1", "no opponent's piece is ever on your board"),
        ("fill-up,goal.where=corners,goal.cells=5", "its area has only 4"),
        ("fill-up,sized.least=2", "every shape in this game has 2 to 5 cells"),
    ],
)
def test_a_rule_that_could_do_nothing_is_refused(spec, reason):
    with pytest.raises(RulesError, match=reason):
        load_rules(spec, PLUGINS)
