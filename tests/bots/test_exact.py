import json
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import Board, Decision, Game, Grown, OneOf, Place, Registry, Touch, load_rules, make_bot
from gridwright.bots import exact
from gridwright.bots.exact import WIN, OutOfReach, Solver
from gridwright.engine import bot_action
from tests.support.everything import played, plugin
from tests.support.paths import DATA

ROWS = [json.loads(line) for line in (DATA / "solved.jsonl").read_text().splitlines()]
TAPE_WORM = [row for row in ROWS if row["rules"].startswith("tape-worm")]
QUICK = [row for row in TAPE_WORM if len(row["actions"]) > 2]
"""`tox -e bench -- solving` checks the rest, which take seconds each."""
SLOW_CLASSICS = ("hex,size=4", "domineering,width=5,height=5")
CLASSICS = [row for row in ROWS if not row["actions"] and row["rules"] not in SLOW_CLASSICS]


@pytest.mark.parametrize("row", QUICK + CLASSICS, ids=lambda row: (row["actions"] or [row["rules"]])[-1])
def test_solved_positions(row):
    game = played(row["rules"], ";".join(row["actions"]))
    seat, solution = game.rules.to_move(game.state), Solver(game.rules).solve(game.state)
    assert solution.result / WIN == row["wins"][seat]
    if solution.result and row["best"]:
        assert str(solution.action) in row["best"]


def minimax(rules):
    """The even seats' share of the win, by trying everything."""

    @cache
    def value(state):
        if rules.is_over(state):
            winners = rules.winners(state)
            return (1 + (0 in winners) - (1 in winners)) / 2
        best = min if rules.to_move(state) % 2 else max
        return best(value(rules.apply(state, action)) for action in rules.legal_actions(state))

    return value


class Again(Decision):
    verb = "again"

    def choices(self, state):
        return OneOf(["yes", "no"]) if len(state.placed) == 1 else None

    def play(self, state, choice):
        return state.then(Place(self.seat)) if choice == "yes" else state


def small_game(width, height, sizes, goal, touches, order_matters, **declared):
    def placement_rules(state, seat):
        yield Grown(sizes, 99)
        if touches and state.pieces[seat]:
            yield Touch(state.grid.neighbours(state.pieces[seat]), "must touch")

    hooks = {
        "setup": lambda: [Board(width, height)],
        "turn_steps": lambda seat: [Place(seat), Again(seat)],
        "score": lambda state, seat: goal * state.grid.count(state.pieces[seat] & ~state.grid.at(0, 0)),
    }
    game = plugin(
        Game("small", sheet={}, order_matters=order_matters, **declared), placement_rules=placement_rules, **hooks
    )
    return load_rules("small", Registry([game]))


SMALL_GAMES = st.builds(
    small_game,
    st.integers(2, 3),
    st.integers(2, 3),
    st.sampled_from([range(2, 3), range(2, 4), range(3, 4)]),
    st.sampled_from([1, -1]),
    st.booleans(),
    st.booleans(),
)


def check_against_minimax(rules, state):
    if not rules.is_over(state):
        value, seat, solution = minimax(rules), rules.to_move(state), Solver(rules).solve(state)
        assert solution.result / WIN == abs(seat % 2 - value(state))
        assert value(rules.apply(state, solution.action)) == value(state)


@given(SMALL_GAMES, st.integers(0, 2), st.randoms(use_true_random=False))
def test_the_solver_agrees_with_plain_minimax(rules, moves, rng):
    state = rules.start()
    for _ in range(moves):
        state = state if rules.is_over(state) else rules.apply(state, rules.random_action(state, rng))
    check_against_minimax(rules, state)


@pytest.mark.parametrize("seed", range(12))
def test_the_solver_agrees_with_plain_minimax_in_a_small_tape_worm(seed):
    rules, rng = load_rules("tape-worm:bare,width=12,height=12,tape=2,segments=3"), Random(seed)
    state = rules.start()
    for _ in range(3):
        state = rules.apply(state, rules.random_action(state, rng))
    check_against_minimax(rules, state)


@pytest.mark.parametrize("goal", [1, -1])
@pytest.mark.parametrize("moves", range(3))
def test_the_solver_agrees_with_plain_minimax_between_two_teams(goal, moves):
    rules = small_game(3, 3, range(2, 4), goal, True, False, players=[4], sides=[(0, 2), (1, 3)])
    state, rng = rules.start(4), Random(moves)
    for _ in range(1 + moves):
        state = rules.apply(state, rules.random_action(state, rng))
    check_against_minimax(rules, state)


def test_forgetting_positions_changes_no_result(monkeypatch):
    monkeypatch.setattr(exact, "MOST_REMEMBERED", 5)
    rules = small_game(3, 3, range(2, 4), 1, False, False)
    check_against_minimax(rules, rules.start())


def test_merging_positions_saves_work():
    def work(order_matters):
        solver = Solver(rules := small_game(4, 4, range(2, 3), 1, False, order_matters), work=10**6)
        return solver.solve(rules.start()).result, 10**6 - solver.work

    (merged, less), (plain, more) = work(False), work(True)
    assert merged == plain
    assert less < more


@pytest.mark.parametrize(
    ("spec", "script", "players", "reason"),
    [
        ("shape-wars", "roll 1", 2, "chance"),
        ("tape-worm:bare,segments=1", "tear 9", 2, "secret"),
        ("tape-worm:bare,segments=1", "tear 9; tear 9; tear 9", 3, "sides"),
        ("duo", "", 2, "size"),
    ],
)
def test_there_is_no_exact_answer_where_none_can_be_had(spec, script, players, reason):
    game = played(spec, script, players)
    with pytest.raises(OutOfReach) as error:
        Solver(game.rules, work=300).solve(game.state)
    assert error.value.reason == reason


@pytest.mark.parametrize("row", [row for row in QUICK if len(row["actions"]) > 3], ids=lambda row: row["actions"][-1])
def test_the_expert_keeps_a_result_that_it_can_see(row):
    game = played(row["rules"], ";".join(row["actions"]))
    action = str(bot_action(make_bot("expert"), game.rules, game.state, Random(0)))
    assert action in row["best"] or row["wins"][game.rules.to_move(game.state)] == 0


def test_the_expert_repeats_its_move_from_a_seed():
    game = played("shape-wars:session-1", "roll 5; place a1 a2 a3 b3 c3; roll 4")
    assert len({str(bot_action(make_bot("expert:1"), game.rules, game.state, Random(7))) for _ in range(3)}) == 1
