import pytest

from gridwright import RulesError
from gridwright.playtest import catalogue, rule_sets
from gridwright.playtest.errors import Invalid
from gridwright.playtest.switchboard import switchboard


def test_a_saved_rule_set_takes_edits_and_becomes_their_parent(bench):
    rule_sets.save(bench, "Big Café!", "shape-wars,size=10", "More room.")
    child = rule_sets.save(bench, "Tossed", "@BIG-cafe, coin-toss")
    assert child.parent == "big-cafe"
    assert (
        child.snapshot.rules_id
        == bench.rules("@tossed").rules_id
        == bench.rules("shape-wars,size=10,coin-toss").rules_id
    )
    assert catalogue.sheet(bench, child.snapshot.rules_id).label == "Tossed"


@pytest.mark.parametrize(("name", "slug"), [("Añil’s  v2", "anil-s-v2"), ("大きい 盤", "大きい-盤"), ("한글", "한글")])
def test_any_name_gets_a_slug_that_finds_it(bench, name, slug):
    assert rule_sets.save(bench, name, "tape-worm").slug == slug
    assert bench.saved(f"@{slug}").name == name


def test_a_name_is_never_overwritten(bench):
    first = rule_sets.save(bench, "Mine", "shape-wars")
    with pytest.raises(Invalid, match="@mine is taken"):
        rule_sets.save(bench, "mine", "tape-worm")
    assert bench.journal.rule_sets() == [first]
    with pytest.raises(RulesError, match='did you mean "@mine"'):
        bench.rules("@mnie")


def test_the_sheet_marks_what_differs_from_the_preset(bench):
    lines = catalogue.sheet(bench, "shape-wars:session-1,diagonal,no-respin,size=10").lines
    changes = {line.key: line.change for line in lines if line.change}
    assert changes == {"board": "changed", "link": "removed", "diagonal": "added", "respin": "removed"}


def test_the_switchboard_shows_a_conflict_instead_of_refusing(bench):
    board = switchboard(bench, "tape-worm:digital,pennies")
    assert (board.base, board.edits) == ("tape-worm:digital", ["pennies"])
    assert [problem.variants for problem in board.problems] == [("pennies", "random-grid")]


def test_a_slug_without_its_at_sign_is_suggested_and_a_saved_preset_keeps_its_name(bench):
    rule_sets.save(bench, "Mine", "shape-wars")
    assert catalogue.sheet(bench, "shape-wars").label == "Mine (session-3)"
    with pytest.raises(RulesError, match='did you mean "@mine"'):
        bench.snapshot("mine")
