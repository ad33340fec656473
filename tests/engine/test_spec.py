from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import Number, Registry, RulesError, Variant, load_rules
from gridwright.engine.loading.spec import read_spec, shortest_spec
from tests.support.everything import every_module, plugin


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("shape-wars", "shape-wars:session-3"),
        ("shape-wars:session-1", " Shape-Wars:BARE, coin-toss , respin,"),
        ("shape-wars:session-1,no-coin-toss,size=8", "shape-wars:bare,respin.threshold=3"),
        ("shape-wars:bare,respin.keep_better=yes", "shape-wars:bare,respin,respin.keep_better=true"),
        ("tape-worm:pennies,shortest-longest", "tape-worm,pennies"),
    ],
)
def test_two_spellings_are_one_rule_set(one, other):
    assert (load_rules(one).spec, load_rules(one).rules_id) == (load_rules(other).spec, load_rules(other).rules_id)


def test_the_canonical_spec_expands_from_bare_and_the_short_one_from_the_nearest_preset(plugins):
    rule_set = read_spec("shape-wars:session-3,size=10,no-respin,coin-toss.uses=2", plugins)
    assert (
        rule_set.spec
        == "shape-wars:bare,coin-toss.uses=2,corner-contact,free-fill,opposite-corners,pass-if-short,size=10"
    )
    assert shortest_spec(rule_set, plugins) == "shape-wars:session-3,coin-toss.uses=2,size=10,no-respin"


def test_rules_ids_never_change():
    """Journals group their sessions by these."""
    assert load_rules("shape-wars").rules_id == "b45ac1623536"
    assert load_rules("tape-worm:digital,width=20,random-grid.max_gap=7").rules_id == "7422c4a7497f"


def test_a_new_option_keeps_the_rules_id_and_a_new_revision_changes_it():
    def rules_id(variant):
        return load_rules("shape-wars,extra", Registry([*every_module(), plugin(variant)])).rules_id

    first = Variant("extra", rule="Nothing.")
    assert rules_id(replace(first, options=[Number("n", "N", 1, 1, 2)])) == rules_id(first)
    assert rules_id(replace(first, revision=2)) != rules_id(first)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("", "name a game"),
        ("shapewars", 'did you mean "shape-wars"'),
        ("shape-wars:session3", 'did you mean "session-3"'),
        ("shape-wars,cointoss", 'shape-wars has no variant "cointoss"; did you mean "coin-toss"'),
        ("shape-wars,no-respn", 'did you mean "respin"'),
        ("shape-wars,session-1", "is a preset"),
        ("shape-wars,pennies", "does not fit shape-wars"),
        ("shape-wars,uses=2", 'did you mean "coin-toss.uses"'),
        ("shape-wars,size", "needs a value"),
        ("shape-wars,size=17", r"Board size \(size\) must be a whole number from 4 to 16"),
        ("shape-wars,size=1.5", "from 4 to 16"),
        ("shape-wars,size=" + "9" * 5000, "from 4 to 16"),
        ("shape-wars,respin.keep_better=2", "true or false"),
        ("shape-wars,corner-contact.avoid=some", "all or last"),
        ("shape-wars,diagonal-contact", "corner-contact conflicts with diagonal-contact"),
        ("shape-wars,walls,size=4", "walls does not fit"),
        ("shape-wars,walls.pairs=5,size=5", "from 1 to 4"),
        ("tape-worm:digital,pennies", "pennies conflicts with random-grid"),
        ("tape-worm:pennies,width=12,height=12", r"\(pennies.count\) must be a whole number from 1 to 4"),
        ("tape-worm,random-grid.min_gap=6", r"Smallest gap \(random-grid.min_gap\) may not be more than Largest"),
        ("shape-wars,pie,wrap", "pie conflicts with wrap: .* has no centre"),
        ("shape-wars,opposite-corners,safe-home,wrap", "safe-home conflicts with wrap: .* has no corners"),
        ("shape-wars,more-players,pie,teams", "^pie is for 2 players and teams is for 4 players, so"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_spec_is_refused_with_what_to_do(spec, message, plugins):
    with pytest.raises(RulesError, match=message):
        load_rules(spec, plugins)


def test_declared_conflicts_and_requirements_are_held():
    needy = plugin(Variant("needy", rule="Nothing.", requires=["diagonal"], conflicts=["coin-toss"]))
    plugins = Registry([*every_module(), needy])
    assert "needy" in load_rules("shape-wars:session-2,needy", plugins).spec
    with pytest.raises(RulesError, match="needy requires diagonal"):
        load_rules("shape-wars,needy", plugins)
    with pytest.raises(RulesError, match="coin-toss conflicts with needy"):
        load_rules("shape-wars:session-2,needy,coin-toss", plugins)


def test_a_variant_takes_the_place_of_the_sentence_that_it_replaces(plugins):
    bare = [line.key for line in read_spec("shape-wars:bare", plugins).sheet]
    changed = [line.key for line in read_spec("shape-wars:bare,diagonal,respin", plugins).sheet]
    assert changed == [key.replace("link", "diagonal") for key in bare] + ["respin"]


def test_a_wrong_player_count_is_refused():
    with pytest.raises(RulesError, match="for 2, 3 or 4 players, not 5"):
        load_rules("tape-worm").start(5)


WORDS = [
    "shape-wars",
    "tape-worm",
    "session-1",
    "bare",
    "coin-toss",
    "no-",
    "respin",
    "size",
    "uses",
    "pennies",
    "count",
]
EDITS = ["coin-toss", "no-respin", "size=5", "size=9", "coin-toss.uses=2", "diagonal", "no-coin-toss", "walls", "die=3"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*WORDS, *":,.=@ ", "7", "-1", "9" * 30]) | st.text(max_size=2), max_size=9))
def test_any_text_is_a_rule_set_or_is_refused(plugins, parts):
    for start in ("", "shape-wars,", "tape-worm:"):
        with suppress(RulesError):
            rules = load_rules(start + "".join(parts), plugins)
            assert not rules.is_over(rules.start())


@given(st.lists(st.sampled_from(EDITS), max_size=6))
def test_a_rule_sets_canonical_and_short_specs_mean_the_same_rules(plugins, edits):
    rule_set = read_spec(",".join(["shape-wars", *edits]), plugins)
    assert read_spec(rule_set.spec.upper(), plugins) == read_spec(shortest_spec(rule_set, plugins), plugins) == rule_set
