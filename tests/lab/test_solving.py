import json
from dataclasses import dataclass

import pytest
from click.testing import CliRunner

from gridwright import Board, Decision, Effect, Game, Grown, OneOf, Place, load_rules
from gridwright.engine import Replay
from gridwright.lab.simulation.plan import plan_for
from gridwright.lab.simulation.workers import Workers
from gridwright.lab.solving import run
from gridwright_api.cli import main
from tests.support.everything import plugin, with_variants

LATE = "tear 5 13 15 27 33; tear 8 10 20 22 35; tape a31 E 33; tape o22 W 20"


def solve(*arguments):
    result = CliRunner().invoke(main, ["solve", *arguments, "--jobs", "1", "--json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_an_exact_answer_comes_with_a_line_that_ends_as_it_says():
    found = solve("tape-worm:bare", "--after", LATE)
    assert (found["exact"], found["wins"], found["best"], found["opening"]) == (True, [1, 0], "tape ae26 N 5", None)
    game = Replay(load_rules("tape-worm:bare"), 2, found["line"])
    assert game.rules.winners(game.state) == [0]
    ended = solve("tape-worm:bare", "--after", ";".join(found["line"]))
    assert (ended["exact"], ended["best"], ended["summary"]) == (True, None, ["The game is over: Player 1 wins."])


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["shape-wars", "--after", "roll 1"], "chance lies ahead"),
        (["tape-worm:bare", "--after", "tear 5 6 7 8 9"], "a secret lies ahead"),
        (["tape-worm:bare,segments=1", "--players", "3", "--after", "tear 9; tear 9; tear 9"], "more than two sides"),
        (["tape-worm:bare", "--after", "tear 10 14 18 22 26; tear 10 14 18 22 26"], "needs more time"),
    ],
)
def test_an_estimate_is_never_called_exact_and_says_why(arguments, why):
    found = solve(*arguments, "--seconds", "0.1")
    assert (found["exact"], found["best"]) == (False, None)
    assert why in found["summary"][1]
    assert sum(found["wins"]) == pytest.approx(1)


def solved(players, sides=(), **hooks):
    """In a row of four cells, each seat places one, and only a1 scores."""
    hooks |= {
        "setup": lambda: [Board(4, 1)],
        "turn_steps": lambda seat: [Place(seat)],
        "placement_rules": lambda state, seat: [Grown(range(1, 2), int(not state.pieces[seat]))],
        "score": lambda state, seat: int(state.pieces[seat] == state.grid.at(0, 0)),
    }
    rules = load_rules("row", with_variants(plugin(Game("row", sheet={}, players=[players], sides=sides), **hooks)))
    plan = plan_for(rules, ["greedy"], 1, players)
    return run.Solve(rules, "", plan, [], 0.2).run(Workers(rules.registry), lambda *_: None)


def test_two_teams_are_solved_exactly_and_partners_win_whole():
    found = solved(4, [(0, 2), (1, 3)])
    assert (found.exact, found.wins, found.best) == (True, [1, 0, 1, 0], "place a1")
    assert found.summary[0] == "With best play, Players 1 and 3 win."


def test_one_side_that_plays_for_points_has_nothing_to_solve():
    assert solved(1).summary[0].startswith("There is nothing to solve")


def test_one_side_that_can_lose_gets_an_estimate_with_no_draws():
    found = solved(1, winners=lambda seat: [])
    assert (found.exact, found.wins) == (False, [0])
    assert found.summary[0].startswith(("An estimate: Player 1 wins 0", "A rough guess: Player 1 wins 0"))
    assert "there is only one" in found.summary[1]


def test_an_illegal_action_is_named():
    result = CliRunner().invoke(main, ["solve", "shape-wars", "--after", "roll 1; place d4"])
    assert 'action 2, "place d4", cannot be played: the shape must cover your home corner' in result.output


class Bid(Decision):
    """A secret that no bot can see into: 7 beats every other bid, and otherwise the first seat loses."""

    verb = "bid"

    def choices(self, state):
        return OneOf(range(10))

    def play(self, state, choice):
        return state.put("bid", choice, seat=self.seat, secret=True)

    def secret_to(self):
        return self.seat


@dataclass(frozen=True)
class Show(Effect):
    def play(self, state):
        return state.reveal("bid")


def test_a_dominant_secret_opening_is_found_and_measured_on_fresh_games(monkeypatch):
    def score(state, seat):
        return len(state.placed) == 2 and (state.get("bid", seat=0) == 7) == (seat == 0)

    hooks = {"setup": lambda: [Board(2, 1), Bid(0), Bid(1), Show()], "turn_steps": lambda seat: [Place(seat)]}
    game = plugin(Game("bids", sheet={}), placement_rules=lambda: [Grown(range(1, 2), 1)], score=score, **hooks)
    rules = load_rules("bids", with_variants(game))
    monkeypatch.setattr(run, "_MOST_GAMES", 300)  # So that games end the search, and not the clock.
    found = run.Solve(rules, "", plan_for(rules, ["greedy"], 1), [], 3600).run(Workers(rules.registry), lambda *_: None)
    assert (found.exact, found.opening.seat, found.opening.actions) == (False, 0, ["bid 7"])
    assert (found.opening.wins.value, found.opening.wins.n) == (1, 300)
    assert found.wins[0] == pytest.approx(0.1, abs=0.07)
    assert found.summary[-1].startswith('One opening looks dominant. Player 1 opening with "bid 7" won 100%')


def test_a_game_that_is_nearly_always_drawn_is_not_called_balanced():
    found = solve(
        "shape-wars:bare,size=5,die=3,pieces=3", "--after", "roll 3; place a1 a2 a3; roll 2", "--seconds", "0.1"
    )
    assert "most games are drawn" in found["summary"][0]
