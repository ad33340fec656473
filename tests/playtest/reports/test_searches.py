import pytest

from gridwright.engine import Replay, scene
from gridwright.lab.simulation.workers import Workers
from gridwright.playtest.answers import simulate
from gridwright.playtest.reports.lines import Turn, line_of_play
from gridwright.playtest.reports.searches import searches
from tests.api.test_comparisons import play_moles

SMALL = "shape-wars:bare,size=4,pieces=8"


@pytest.fixture
def search(bench):
    def search(kind, *rules, players=2, seconds=0.3, progress=lambda *_: None):
        simulator = simulate.simulator(bench, Workers(bench.plugins))
        (found,) = searches(bench, simulator, progress, rules, players, [kind], seconds)
        return found.results

    return search


def test_a_hunts_line_is_drawn_as_its_moves_leave_the_board(bench, search):
    (found,) = search("hunt", SMALL)
    line, rules = found.lines[0], bench.rules(SMALL)
    game = Replay(rules, 2, [action for turn in line.turns for action in turn.actions])
    assert line.board == scene(game)["board"]
    assert any(rules.is_blocked(game.state, seat) for seat in (0, 1))
    assert (found.certainty, found.in_play["shuts_out"].n) == (None, 200)


def test_a_roll_is_listed_with_the_turn_that_it_belongs_to(bench):
    line = line_of_play("", bench.rules(SMALL), 2, ["roll 1", "place a1", "roll 2"])
    assert line.turns == [Turn(0, 1, ["roll 1", "place a1"]), Turn(1, 3, ["roll 2"])]


def test_a_solve_is_exact_with_a_line_or_an_estimate_with_none(search):
    done = []
    exact, estimate = search("solve", "hex,size=2", SMALL, seconds=1, progress=lambda it, of: done.append(it / of))
    assert (exact.certainty, exact.summary[0]) == ("exact", "With best play, Player 1 wins.")
    assert [it.seat for it in exact.lines[0].turns] == [0, 1, 0]
    assert (estimate.certainty, estimate.lines) == ("estimate", [])
    assert done == sorted(done)
    assert 0.5 < done[-1] <= 1


@pytest.mark.parametrize(
    ("kind", "rules", "players", "why"),
    [
        ("hunt", "moles", 2, "Moles exists only on paper"),
        ("solve", "shape-wars,tweak=0123456789ab", 2, "exist only in words"),
        ("hunt", "hex", 2, "This game has no shut-outs: it has no scores"),
        ("hunt", "hex", 3, "is for 2 players, not 3"),
        ("solve", "hex", 3, "is for 2 players, not 3"),
    ],
)
def test_a_search_that_means_nothing_says_why(bench, search, kind, rules, players, why):
    play_moles(bench, 0)
    (found,) = search(kind, rules, players=players)
    assert why in found.summary[1]
    assert (found.certainty, found.lines, found.in_play) == (None, [], {})
