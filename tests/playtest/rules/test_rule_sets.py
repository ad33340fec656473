import pytest

from gridwright import RulesError
from gridwright.journal.records import Player, SavedRuleSet
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.rules import catalogue, diary, rule_sets
from gridwright.playtest.rules.switchboard import switchboard
from gridwright.playtest.sessions import sessions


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
        rule_sets.save(bench, "mine", "shape-wars:bare")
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


def test_a_saved_preset_keeps_its_name(bench):
    rule_sets.save(bench, "Mine", "shape-wars")
    assert catalogue.sheet(bench, "shape-wars").label == "Mine (session-3)"


def test_a_renamed_rule_set_answers_to_every_slug_that_it_has_had(bench):
    rule_sets.save(bench, "One", "shape-wars,size=10", "More room.")
    rule_sets.save(bench, "Child", "@one,coin-toss")
    for old, name in [("one", "Two"), ("one", "Three"), ("two", "One")]:
        diary.write(bench, old, name=name)
    assert {(bench.saved(slug).slug, bench.saved(slug).note) for slug in ("one", "two", "three")} == {
        ("one", "More room.")
    }
    assert bench.saved("child").parent == "one"
    with pytest.raises(Invalid, match="@two is taken"):
        diary.write(bench, "child", name="Two")


def test_an_archived_rule_set_goes_to_the_end_of_the_menu_with_its_sessions(bench):
    rule_sets.save(bench, "Big", "shape-wars,size=10")
    sessions.log(bench, "@big", [Player("Red", score=1), Player("Blue", score=2)])
    diary.write(bench, "big", archived=True)
    *others, last = rule_sets.known(bench)
    assert (last.reference, last.group, last.label, last.sessions) == ("@big", "Archived", "Big (Shape Wars)", 1)
    assert {it.group for it in others} == {"Presets"}


def test_a_second_name_for_the_same_rules_hides_nothing(bench):
    for name in ("Big", "Roomy"):
        rule_sets.save(bench, name, "shape-wars,size=10")
    assert rule_sets.known(bench)[0].label == "Big / Roomy (Shape Wars)"
    assert catalogue.sheet(bench, "@big").label == "Big / Roomy"
    assert [(it.saved.name, it.other_names) for it in diary.entries(bench)] == [("Big", ["Roomy"]), ("Roomy", ["Big"])]


def test_rule_sets_that_share_a_name_are_told_apart_by_their_rules(bench):
    rule_sets.save(bench, "v2", "shape-wars:bare,size=10")
    bench.journal.add_rule_set(SavedRuleSet("v2-2", "v2", bench.snapshot("shape-wars:bare,size=9")))
    labels = [catalogue.sheet(bench, it).label for it in ("@v2", "@v2-2")]
    assert labels == ["v2 (Shape Wars bare + size=10)", "v2 (Shape Wars bare + size=9)"]


def test_the_diary_names_the_preset_that_was_edited_and_not_the_nearest(bench):
    rule_sets.save(bench, "Plain", "shape-wars:bare")
    rule_sets.save(bench, "Again", "shape-wars:bare,respin")
    entry = diary.entries(bench)[1]
    assert (entry.base, entry.base_label) == ("shape-wars:bare", "Shape Wars bare")
    assert [(line.key, line.change) for line in entry.changes] == [("respin", "added")]


def test_adding_the_same_words_again_keeps_both_reasons(bench):
    for why in ("Ones feel bad.", "", "Blue asked.", "Blue asked."):
        rule_sets.save(bench, None, "shape-wars:bare", why, tweaks=["Spin again"])
    assert [saved.note for saved in bench.journal.rule_sets()] == ["Ones feel bad.\n\nBlue asked."]
