import pytest

from gridwright import load_rules
from gridwright.engine import Replay
from gridwright.lab.review.other_rules import judge
from gridwright.lab.shut_outs import shut_outs
from gridwright.lab.simulation.workers import Workers
from gridwright.playtest.answers import pins
from gridwright.playtest.answers.similar_lines import hunted_standings
from gridwright.playtest.reports.pins import reported_pins
from tests.playtest.answers.test_pins import BLOCK, SECOND, pin
from tests.support.ways_out import ALWAYS, with_ways_out

SMALL = "shape-wars:bare,size=4"
# The victim starts in a corner that `opposite-corners` does not give them.
WALLED = ["roll 1", "place a1", "roll 1", "place d1", "roll 4", "place b1 c1 c2 d2"]


def hunted(bench, rules):
    [standing] = hunted_standings(bench, Workers(bench.plugins), lambda: None, rules)
    return standing


def test_forbidding_the_victims_move_is_not_stopping_it_and_a_similar_line_is_shown(bench):
    pins.pin_line(bench, SMALL, 2, WALLED, "hunt", "Wall")
    [at_once] = pins.standings(bench, rules := f"{SMALL},opposite-corners")
    assert (at_once.status, at_once.similar) == ("changed", None)
    assert "move 4 (place d1) by Player 2" in at_once.text
    assert "the victim's move" in at_once.text
    standing = hunted(bench, rules)
    assert standing.label == "A similar line works"
    assert len(shut_outs(Replay(bench.rules(rules), 2, standing.similar.actions))) == 1
    [reported] = reported_pins(bench, Workers(bench.plugins), lambda: None, [SMALL, rules])
    assert list(reported.similar_lines) == [1]


def test_it_stays_stopped_where_no_similar_line_is_found(bench):
    pin(bench)
    standing = hunted(bench, f"{SECOND},die=2")
    assert (standing.status, standing.similar.actions) == ("stopped", None)
    assert standing.similar.sentence == "A brief hunt found no shut-out within 3 turns. A longer one may."


def test_a_move_that_is_forbidden_after_the_shut_out_stops_nothing(bench):
    pin(bench, [*BLOCK, "roll 6", "place a2 a3 a4 a5 a6 a7"])
    standing = hunted(bench, f"{SECOND},pieces=12")
    assert (standing.status, standing.similar) == ("allowed", None)
    assert standing.text.endswith("Player 2 is still shut out by move 6.")


def test_an_exploit_that_is_no_shut_out_is_not_hunted_and_says_so(bench):
    pin(bench, BLOCK[:2])
    standing = hunted(bench, f"{SECOND},die=4")
    assert (standing.status, standing.similar) == ("stopped", None)
    assert standing.text.endswith("Only these exact moves were tried.")


@pytest.mark.parametrize("way", ALWAYS)
def test_a_way_out_spoils_a_pinned_shut_out(way):
    played, other = (load_rules(spec, with_ways_out()) for spec in (SMALL, f"{SMALL},{way}"))
    line = ["roll 1", "place a1", "roll 5", "place d1 c1 b1 b2 a2"]
    assert judge(played, played, 2, line).fate.kind == "holds"
    assert judge(played, other, 2, line).fate.kind == (
        "missed" if way in ("again-by-yielding", "again-by-effect") else "escapable"
    )
