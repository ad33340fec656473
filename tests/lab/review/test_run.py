from functools import cache
from random import Random

import pytest

from gridwright import load_rules
from gridwright.engine import Replay
from gridwright.lab.review import playouts, run, tasks
from gridwright.lab.simulation.plan import plan_for
from gridwright.lab.simulation.workers import Workers
from tests.support.everything import every_plugin

PLUGINS = every_plugin()
SMALL_WORM = "tape-worm:bare,width=12,height=12,tape=4,segments=2"
RACE = "shape-wars:bare,size=6,die=2,first-to.points=2"


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(run, "_WORK_FOR_THE_LINE", 2000)
    monkeypatch.setattr(run, "_WORK_FOR_A_RETEST", 1000)


def reviewed(spec, actions, players=2):
    rules = load_rules(spec, PLUGINS)
    plan = plan_for(rules, ["greedy"], 1, players)
    return run.Reviewer(rules, plan, actions, Workers(PLUGINS), lambda done, planned: None).review()


def random_game(spec, seed, players=2, start=()):
    game, rng = Replay(load_rules(spec, PLUGINS), players, start), Random(seed)
    while not game.rules.is_over(game.state):
        game.play(game.rules.random_action(game.state, rng))
    return game


@cache
def domineering_winner(empty, seat):
    """By brute force, in plain coordinates."""
    dominoes = [{(x, y), (x + seat, y + 1 - seat)} for x, y in empty]
    wins = any(it <= empty and domineering_winner(empty - it, 1 - seat) == seat for it in dominoes)
    return seat if wins else 1 - seat


def cells(action):
    return {(ord(name[0]) - ord("a"), int(name[1:]) - 1) for name in action.split()[1:]}


def test_a_solved_game_has_the_chances_and_the_blunders_that_brute_force_finds():
    blunders = 0
    for seed in range(8):
        actions = random_game("domineering,width=4,height=4", seed).actions
        boards = [frozenset((x, y) for x in range(4) for y in range(4))]
        for action in actions:
            boards.append(boards[-1] - cells(action))
        winners = [domineering_winner(board, step % 2) for step, board in enumerate(boards)]
        found = reviewed("domineering,width=4,height=4", actions)
        assert [(it.wins, it.exact) for it in found.chances] == [([1 - won, won], True) for won in winners]
        assert [it.step for it in found.turning_points] == [
            step for step in range(len(actions)) if winners[step] != winners[step + 1]
        ]
        for point in found.turning_points:
            blunders += 1
            assert (point.cause, point.seat, point.swing) == ("choice", point.step % 2, 1)
            assert domineering_winner(boards[point.step] - cells(point.better), 1 - point.seat) == point.seat
        assert "opinion" not in " ".join(found.summary)
    assert blunders > 3


def test_tape_worm_is_exact_once_the_hands_are_shown_and_an_opinion_before():
    game = random_game(SMALL_WORM, 3, start=["tear 5 9", "tear 6 8"])
    rules = game.rules

    def value(state):
        if rules.is_over(state):
            return (0 in rules.winners(state)) / len(rules.winners(state))
        best = min if rules.to_move(state) else max
        return best(value(rules.apply(state, it)) for it in rules.legal_actions(state))

    found = reviewed(SMALL_WORM, game.actions)
    assert [it.exact for it in found.chances] == [False, False] + [True] * (len(game.moves) - 1)
    assert [it.wins[0] for it in found.chances[3:-1]] == [value(it.before) for it in game.moves[3:]]
    assert "a bot's opinion" in found.summary[1]


def test_a_roll_that_settles_a_race_is_luck_and_the_placements_are_no_turning_points(monkeypatch):
    # Red wins at once with a 2. After a 1, Blue wins with a 2 and otherwise loses: so 3/4, and then 1/2.
    monkeypatch.setattr(run, "_WORK_FOR_THE_LINE", 10_000)
    found = reviewed(RACE, ["roll 1", "place a1", "roll 2", "place e6 f6"])
    assert [it.wins[0] for it in found.chances] == pytest.approx([0.75, 0.5, 0.5, 0, 0], abs=0.1)
    assert [(it.step, it.seat, it.cause, it.better) for it in found.turning_points] == [
        (0, 0, "luck", None),
        (2, 1, "luck", None),
    ]


def test_a_blunder_in_a_game_of_dice_is_a_choice_and_has_a_better_move():
    # Red is one piece from winning, and re-spins a roll that would have done it.
    found = reviewed(f"{RACE},respin", ["roll 2", "respin"])
    (blunder,) = [it for it in found.turning_points if it.step == 1]
    assert (blunder.cause, blunder.seat, blunder.exact) == ("choice", 0, False)
    assert blunder.better.startswith("place")
    assert blunder.board["changed"]


def test_noise_makes_no_turning_point(monkeypatch):
    """Nobody can be blocked before the race is won, so by the rules alone no placement changes anything."""
    monkeypatch.setattr(run, "_WORK_FOR_THE_LINE", 0)
    spec, jumps = "shape-wars:bare,size=16,die=3,first-to.points=6", 0
    for seed in range(10):
        game = random_game(spec, seed)
        found = reviewed(spec, game.actions)
        assert {it.cause for it in found.turning_points} <= {"luck"}
        for point in found.turning_points:
            jumps += 1
            before, after = (race(game, step)[point.seat] for step in (point.step, point.step + 1))
            assert (after - before) * (point.after - point.before) > 0
            assert abs(after - before) > 0.08
    assert jumps > 5


def race(game, step):
    """Each seat's chance of reaching 6 first with a three-sided die, by arithmetic."""

    def chance(mine, theirs):
        return 0 if theirs >= 6 else sum(1 - chance(theirs, mine + roll) for roll in (1, 2, 3)) / 3

    totals, rolls = [0, 0], [int(it.split()[1]) for it in game.actions[:step:2]]
    for turn, roll in enumerate(rolls):
        totals[turn % 2] += roll
    mover = len(rolls) % 2
    share = chance(totals[mover], totals[1 - mover])
    return {mover: share, 1 - mover: 1 - share}


def test_a_hand_that_is_still_secret_changes_nothing_that_is_shown():
    one, other = (reviewed(SMALL_WORM, [hand]) for hand in ("tear 5 5", "tear 12 12"))
    assert one == other
    assert [it.step for it in one.chances] == [0]
    assert "still a secret" in one.summary[-1]


@pytest.mark.parametrize(("edits", "players"), [("more-players", 3), ("more-players,teams", 4)])
def test_the_sides_chances_add_up_and_are_the_same_each_time(edits, players):
    spec = f"shape-wars:bare,size=4,{edits}"
    actions = random_game(spec, 1, players).actions
    found = reviewed(spec, actions, players)
    assert found == reviewed(spec, actions, players)
    for it in found.chances:
        assert sum(it.wins[side[0]] for side in found.sides) == pytest.approx(1)
        assert all(it.wins[side[0]] == it.wins[side[-1]] for side in found.sides)


def test_a_playout_that_goes_on_too_long_is_called_by_the_leads(monkeypatch):
    monkeypatch.setattr(playouts, "_HORIZON", 2)
    rules = load_rules("shape-wars", PLUGINS)
    playout = next(playouts.Playouts(rules, 2).after(rules.start(2), "any"))
    assert 0 < playout.wins[0] < 1
    assert sum(playout.wins) == pytest.approx(1)
    assert playout.work < 10


def test_a_game_too_large_to_solve_is_exact_only_near_its_end(monkeypatch):
    monkeypatch.setattr(tasks, "_POSITIONS_IN_A_SHORT_GAME", 200)
    exact = [it.exact for it in reviewed("hex,size=4", random_game("hex,size=4", 0).actions).chances]
    assert exact == sorted(exact)
    assert (exact[0], exact[-2]) == (False, True)
