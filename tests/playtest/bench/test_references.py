"""A saved rule set can be named without its `@`, which PowerShell drops with the word."""

from dataclasses import replace

import pytest

from gridwright import Registry, RulesError
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.rules import diary, paper_games, rule_sets
from gridwright_shape_wars import game as shape_wars

BIG = "shape-wars:bare,size=10"


@pytest.mark.parametrize("typed", ["big-board", "Big board", " BIG  BOARD ", "roomy", "@roomy"])
def test_a_saved_rule_set_answers_to_its_name_and_every_slug_with_any_edits(bench, typed):
    rule_sets.save(bench, "Roomy", BIG)
    diary.write(bench, "roomy", name="Big board")
    assert bench.rules(typed).spec == BIG
    assert bench.snapshot(f"{typed}, coin-toss") == bench.snapshot(f"{BIG},coin-toss")


def test_a_name_may_have_a_comma_or_be_a_variants(bench):
    rule_sets.save(bench, "Big, no frills", BIG)
    rule_sets.save(bench, "Diagonal", "tape-worm")
    assert bench.with_at_sign("big, no frills,respin") == "@big-no-frills,respin"
    assert bench.snapshot("diagonal").game == "tape-worm"


def test_a_game_keeps_its_name_and_the_other_meaning_is_given(bench):
    paper_games.add(bench, "Harbour")
    for game in ("tape-worm", "harbour"):
        saved = rule_sets.save(bench, game, BIG)
        assert (bench.snapshot(game).game, bench.in_commands(saved)) == (game, f'"@{game}"')
        assert f'write "@{game}"' in bench.other_meaning(game)
        assert bench.other_meaning(f"{game}:bare") is None


def test_a_game_keeps_its_name_after_its_plugin_has_gone(bench):
    rule_sets.save(bench, "Worms", "tape-worm")
    rule_sets.save(bench, "Tape worm", BIG)
    without = Bench(bench.journal, Registry([shape_wars]))
    with pytest.raises(RulesError):
        without.rules("tape-worm")
    assert 'write "@tape-worm"' in without.other_meaning("tape-worm")


def test_a_rules_id_keeps_its_meaning(bench):
    rules_id = rule_sets.save(bench, "Worms", "tape-worm").snapshot.rules_id
    rule_sets.save(bench, rules_id, BIG)
    assert bench.snapshot(rules_id).game == "tape-worm"


def test_a_name_that_two_have_after_a_merge_is_refused_with_both(bench):
    mine = rule_sets.save(bench, "v2", BIG)
    theirs = replace(mine, slug="v2-2", uid="0" * 12, snapshot=bench.snapshot("tape-worm:bare"))
    bench.journal.add_rule_set(theirs)
    with pytest.raises(RulesError, match=rf'"@v2" \({BIG}\) or "@v2-2" \(tape-worm:bare\)'):
        bench.snapshot("v2")
    assert [bench.in_commands(it) for it in (mine, theirs)] == ['"@v2"', "v2-2"]


def test_a_name_that_reads_as_another_with_an_edit_is_refused(bench):
    rule_sets.save(bench, "Big", BIG)
    rule_sets.save(bench, "Big, diagonal", "shape-wars,size=12,diagonal")
    with pytest.raises(RulesError, match=r'"@big,diagonal" .* or "@big-diagonal"'):
        bench.snapshot("Big, diagonal")
