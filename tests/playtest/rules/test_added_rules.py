import pytest

from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.rules.added_rules import fill_in
from gridwright.playtest.rules.switchboard import switchboard


def test_blanks_give_a_sentence_edits_and_the_area_with_its_reach(bench):
    filling = fill_in(bench, "shape-wars,keep-out.until=2", "keep-out", {"where": "c3+d3-d3", "within": "1"})
    assert filling.sentence.startswith("In rounds 1 to 2, you may not cover any cell within 1 of c3 to d3")
    assert filling.edits == ["no-keep-out", "keep-out.until=2", "keep-out.where=c3-d3", "keep-out.within=1"]
    (area,) = filling.areas
    assert (area.cells, area.grown) == ([(2, 2, 2, 1)], [(1, 1, 4, 3)])


@pytest.mark.parametrize(
    ("blanks", "problem"),
    [
        ({"within": "999999999"}, 'Within must be a whole number from 0 to 9, not "999999999"'),
        ({"starting": "3", "until": "2"}, "Keep out: its last round, 2, comes before its first, 3"),
        ({"where": "z9"}, "Keep out: z9 is off the board, which runs from a1 to h8"),
        ({"where": "mine"}, "Keep out cannot take effect: nothing can be put on your pieces"),
    ],
)
def test_a_refused_value_gives_its_reason_and_still_the_board(bench, blanks, problem):
    filling = fill_in(bench, "shape-wars", "keep-out", blanks)
    assert filling.problem.startswith(problem)
    assert (filling.sentence, filling.board["width"]) == (None, 8)


@pytest.mark.parametrize(("name", "blanks"), [("respin", {}), ("keep-out", {"until": "2,size=5"})])
def test_only_a_patterns_own_blanks_can_be_filled_in(bench, name, blanks):
    with pytest.raises(Invalid):
        fill_in(bench, "shape-wars", name, blanks)


def test_a_pattern_reads_as_one_change_in_labels_and_on_the_switchboard(bench):
    spec = "shape-wars:session-3,coin-toss,worth.where=their-home,worth.points=-1,worth.who=first"
    changes = ["coin-toss", "Worth (an opponent's home, points -1, the first mover)"]
    assert switchboard(bench, spec).changes == changes
    assert Labels(bench)(bench.snapshot(spec)) == " + ".join(["Shape Wars session-3", *changes])
