"""Names of rule sets belong to their game."""

import pytest

from gridwright.engine import RulesError
from gridwright.exchange import imports
from gridwright.journal.records import SavedRuleSet
from gridwright.playtest.bench.errors import AmbiguousName, Invalid
from gridwright.playtest.rules import diary, paper_games, rule_sets
from tests.support.laptops import opening, send


def save_for_moles(bench, name="v2"):
    if not bench.journal.paper_games():
        paper_games.add(bench, "Moles")
    return rule_sets.save(bench, name, "moles", tweaks=[f"Dig as in {name}"])


def slugs(bench):
    return sorted(saved.slug for saved in bench.journal.rule_sets())


def test_a_name_that_one_game_has_works_with_or_without_the_game(bench):
    saved = rule_sets.save(bench, "Big, bold", "shape-wars:bare,size=9")
    assert saved.slug == "big-bold"
    for reference in ("big-bold", "@big-bold", "shape-wars:big-bold", "@shape-wars:big-bold", "Shape-Wars: Big, bold"):
        assert bench.snapshot(reference) == saved.snapshot
        assert bench.snapshot(f"{reference},size=8") == bench.snapshot("shape-wars:bare,size=8")
    with pytest.raises(RulesError, match="preset"):
        bench.snapshot("tape-worm:big-bold")


def test_two_games_can_each_have_a_v2(bench):
    first = rule_sets.save(bench, "v2", "shape-wars:bare,size=9")
    rule_sets.save(bench, "v3", "v2,size=8")
    second = save_for_moles(bench)
    assert slugs(bench) == ["moles:v2", "shape-wars:v2", "v3"]
    assert bench.saved("v3").parent == "shape-wars:v2"
    assert bench.snapshot("shape-wars:v2") == first.snapshot
    assert bench.snapshot("moles:v2") == bench.snapshot(f"@{second.slug}") == second.snapshot
    assert bench.in_commands(second) == "moles:v2"
    with pytest.raises(Invalid, match="taken"):
        rule_sets.save(bench, "V2", "shape-wars:bare,size=7")


@pytest.mark.parametrize("reference", ["v2", "@v2", "V2,size=8"])
def test_a_name_that_two_games_have_is_asked_about(bench, reference):
    rule_sets.save(bench, "v2", "shape-wars:bare,size=9")
    save_for_moles(bench)
    with pytest.raises(AmbiguousName, match=r'write "shape-wars:v2.* or "moles:v2'):
        bench.snapshot(reference)


def test_a_rename_may_take_another_games_name_and_old_slugs_stay_with_their_game(bench):
    first = rule_sets.save(bench, "v2", "shape-wars:bare,size=9")
    second = save_for_moles(bench, "Draft")
    assert diary.write(bench, "draft", name="v2").slug == "moles:v2"
    assert diary.write(bench, "shape-wars:v2", name="Final").slug == "final"
    assert bench.snapshot("shape-wars:v2") == first.snapshot
    assert bench.snapshot("draft") == bench.snapshot("moles:v2") == second.snapshot
    with pytest.raises(AmbiguousName):
        bench.snapshot("v2")


def test_the_api_gives_each_a_slug_that_means_only_it(bench, client):
    rule_sets.save(bench, "v2", "shape-wars:bare,size=9")
    assert client.patch("/api/rule-sets/v2", json={"note": "Alone"}).json["slug"] == "v2"
    save_for_moles(bench)
    refused = client.patch("/api/rule-sets/v2", json={"note": "Which?"})
    assert refused.status_code == 422
    assert "moles:v2" in refused.text
    for listed in client.get("/api/rule-sets").json:
        assert client.patch(f"/api/rule-sets/{listed['slug']}", json={}).json == listed


@pytest.mark.parametrize("name", ["Bare", "Session 3"])
def test_a_presets_name_is_refused_in_its_game_alone(bench, name):
    rule_sets.save(bench, "Big", "shape-wars:bare,size=9")
    with pytest.raises(Invalid, match="one of the game's presets"):
        rule_sets.save(bench, name, "shape-wars:bare,size=8")
    with pytest.raises(Invalid, match="one of the game's presets"):
        diary.write(bench, "big", name=name)
    assert save_for_moles(bench, name).name == name
    with pytest.raises(Invalid, match="one of the game's presets"):
        save_for_moles(bench, "On paper")


def test_a_preset_comes_before_a_rule_set_that_already_had_its_name(bench):
    saved = bench.journal.add_rule_set(SavedRuleSet("bare", "Bare", bench.snapshot("shape-wars:bare,size=9")))
    assert bench.snapshot("shape-wars:bare").short_spec == "shape-wars:bare"
    assert bench.snapshot("@shape-wars:bare") == bench.snapshot("bare") == saved.snapshot
    assert "taken to be the preset" in bench.other_meaning("shape-wars:bare")
    assert diary.write(bench, "bare", name="BARE").slug == "bare"


def test_a_swap_keeps_each_games_name_and_an_undo_frees_it(tmp_path, plugins):
    with opening(tmp_path, plugins) as laptop:
        mine, theirs, third = map(laptop, ("mine", "theirs", "third"))
        own = rule_sets.save(mine, "v2", "shape-wars:bare,size=9")
        save_for_moles(theirs)
        rule_sets.save(theirs, "v3", "v2", tweaks=["No digging"])
        assert send(theirs, mine).problems == []
        send(mine, third)
        for bench in (mine, third):
            assert slugs(bench) == ["moles:v2", "shape-wars:v2", "v3"]
            assert bench.saved("v3").parent == "moles:v2"
        imports.undo(mine)
        assert mine.snapshot("v2") == mine.snapshot("@v2") == own.snapshot
