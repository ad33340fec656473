from contextlib import closing

import pytest

from gridwright import Registry, RulesError
from gridwright.journal.journal import Journal
from gridwright.journal.records import Player
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.rules import catalogue, paper_games, rule_sets, tweaks
from gridwright.playtest.sessions import sessions

PLAYERS = [Player("Red", score=3), Player("Blue", score=1)]
RULE = "The loser spins first."


def tweak(bench, *texts, rules="shape-wars:bare", name=None):
    return rule_sets.save(bench, name, rules, tweaks=texts)


def games(bench, *references):
    return [arm.n for arm in compare_sessions(bench, references).arms]


def test_a_tweak_has_its_own_sessions_and_leaves_the_plain_rules_their_name(bench):
    tweak(bench, RULE, name="v2")
    for rules in ("@v2", "@v2", "shape-wars:bare"):
        sessions.log(bench, rules, PLAYERS)
    comparison = compare_sessions(bench, ["shape-wars:bare", "@v2"])
    assert [(arm.label, arm.n) for arm in comparison.arms] == [("Shape Wars bare", 1), ("v2", 2)]
    assert [list(it.texts) for it in comparison.rule_differences] == [[None, RULE]]


@pytest.mark.parametrize("rules", ["shape-wars:bare,size=9", "harbour"])
def test_laptops_that_type_the_same_words_agree_on_the_rules(bench, tmp_path, plugins, rules):
    with closing(Bench(Journal(tmp_path / "other.db"), plugins)) as other:
        for it in (bench, other):
            paper_games.add(it, "Harbour")
        mine = tweak(bench, RULE, "No passing", rules=rules).snapshot
        first = tweak(other, "no  passing.", rules=rules)
        theirs = tweak(other, RULE.upper(), rules=f"@{first.slug}").snapshot
        assert (mine.rules_id, mine.spec) == (theirs.rules_id, theirs.spec)
        assert other.snapshot(mine.spec).rules_id == other.snapshot(mine.short_spec).rules_id == mine.rules_id
        assert len({mine.rules_id, first.snapshot.rules_id, bench.snapshot(rules).rules_id}) == 3


def test_a_spec_whose_tweak_is_unknown_never_means_the_plain_rules(bench):
    with pytest.raises(RulesError, match="no rule in words"):
        bench.snapshot("shape-wars:bare,tweak=0123456789ab")


def test_edits_keep_a_tweak_until_it_is_taken_off(bench):
    saved = tweak(bench, RULE, name="v2").snapshot
    edited = bench.snapshot("@v2,size=9")
    assert edited == tweak(bench, RULE, rules="shape-wars:bare,size=9").snapshot
    assert edited == bench.snapshot(f"{saved.rules_id},size=9")
    assert bench.snapshot(f"@v2,no-tweak={saved.tweaks[0].key}") == bench.snapshot("shape-wars:bare")


def test_tweaked_rules_outlive_their_plugins(bench):
    logged = sessions.log(bench, f"@{tweak(bench, RULE).slug}", PLAYERS).snapshot
    without = Bench(bench.journal, Registry())
    assert without.snapshot(logged.spec) == without.snapshot(logged.rules_id) == logged


def test_mending_a_wording_shows_everywhere_and_splits_no_history(bench):
    saved = tweak(bench, "The loser spnis first")
    logged = sessions.log(bench, f"@{saved.slug}", PLAYERS).snapshot
    rule_sets.mend(bench, logged.tweaks[0].key, RULE)
    again = tweak(bench, RULE)
    assert (again.uid, again.name) == (saved.uid, "Shape Wars bare + The loser spins first")
    sessions.log(bench, f"@{again.slug}", PLAYERS)
    assert games(bench, f"@{saved.slug}") == [2]
    assert Labels(bench)(logged) == again.name
    for reference in (logged.rules_id, logged.spec, f"@{saved.slug}"):
        assert catalogue.sheet(bench, reference).sheet[-1] == RULE


def test_a_wording_cannot_be_mended_into_another_rule(bench):
    one, _ = (tweak(bench, text).snapshot.tweaks[0] for text in (RULE, "No passing"))
    with pytest.raises(Invalid, match="another rule"):
        rule_sets.mend(bench, one.key, "no passing.")


def test_a_refused_save_leaves_no_tweak_behind(bench):
    with pytest.raises(Invalid):
        tweak(bench, RULE, "…")
    assert bench.journal.tweaks() == []


def test_words_that_are_declared_the_same_as_code_pool_and_play_until_that_is_undone(bench):
    tweak(bench, "You may spin again.", name="v2")
    coded = "shape-wars:bare,respin"
    for rules in ("@v2", "@v2", coded):
        sessions.log(bench, rules, PLAYERS)
    tweaks.declare_same(bench, "@v2", coded)
    assert games(bench, "@v2", coded) == [3, 3]
    assert bench.rules("@v2").spec == coded
    offered = rule_sets.known(bench)[0]
    assert (offered.label, offered.sessions, bench.written(offered.reference).spec) == ("v2 (Shape Wars)", 3, coded)
    assert bench.snapshot("@v2,size=9") == bench.snapshot(f"{coded},size=9")
    tweaks.declare_same(bench, "@v2", None)
    assert games(bench, "@v2", coded) == [2, 1]
    with pytest.raises(RulesError, match=r"You may spin again.*new-plugin"):
        bench.rules("@v2")


@pytest.mark.parametrize(
    ("words", "coded", "field"),
    [("shape-wars", "@v2", "rules"), ("@v2", "@v2", "coded"), ("@v2", "tape-worm", "coded"), ("@v2", None, "rules")],
)
def test_only_words_can_be_declared_the_same_and_only_as_their_own_game_in_code(bench, words, coded, field):
    tweak(bench, RULE, name="v2")
    with pytest.raises(Invalid) as refusal:
        tweaks.declare_same(bench, words, coded)
    assert refusal.value.field == field


def test_mending_a_wording_leaves_the_other_words_of_a_name_alone(bench):
    first = tweak(bench, "Spin twice", rules="tape-worm:bare")
    both = tweak(bench, "Spin", rules=f"@{first.slug}")
    rule_sets.mend(bench, tweaks.tweak_for(bench, "Spin").key, r"Tear \1")
    assert bench.saved(both.slug).name == r"Tape Worm bare + Spin twice + Tear \1"
