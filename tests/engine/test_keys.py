"""What `replaces` takes away, from play and from the sheet alike."""

import pytest

from gridwright import RulesError, hookimpl, load_rules
from gridwright_shape_wars.game import coverage
from tests.support.everything import legal, played, variant, with_variants


def scoring(points):
    return hookimpl(specname="score")(lambda: points)


@pytest.mark.parametrize("preset", ["bare", "session-3"])
@pytest.mark.parametrize("name", ["contact", "fallback", "start"])
def test_a_variants_function_may_share_a_name_with_a_rule_that_is_replaced(preset, name):
    game = played(f"shape-wars:{preset},mine", plugins=with_variants(variant("mine", **{name: scoring(5)})))
    assert game.rules.scores(game.state) == [5, 5]


def test_a_variant_may_share_its_name_with_a_rule_that_is_replaced():
    game = played("shape-wars:session-3,contact", plugins=with_variants(variant("contact", score=lambda: 5)))
    assert game.rules.scores(game.state) == [5, 5]


def test_a_rule_that_is_imported_to_be_called_does_not_count_again():
    module = variant("double", replaces={"coverage"}, score=lambda state, seat: 2 * coverage(state, seat))
    module.coverage = coverage
    game = played("shape-wars:bare,double", "roll 2; place a1 a2", plugins=with_variants(module))
    assert game.rules.scores(game.state) == [4, 0]


def test_a_variant_that_is_replaced_leaves_both_play_and_the_sheet():
    game = played("shape-wars:bare,respin,stuck", "roll 1", plugins=with_variants(variant("stuck", {"respin"})))
    assert "respin" not in legal(game)
    assert [line.key for line in game.rules.rule_set.sheet if line.title] == ["stuck"]


def test_another_variants_function_can_be_replaced_if_only_one_has_that_name():
    modules = [variant("one", bonus=scoring(1)), variant("two", bonus=scoring(2)), variant("none", {"bonus"})]
    game = played("shape-wars:bare,one,none", plugins=with_variants(*modules))
    assert game.rules.scores(game.state) == [0, 0]
    with pytest.raises(RulesError, match="one and two each have a rule of that name"):
        load_rules("shape-wars:bare,one,two,none", with_variants(*modules))


@pytest.mark.parametrize(
    ("game", "key", "message"),
    [
        ("shape-wars", "contacts", 'has no such rule; did you mean "contact"'),
        ("shape-wars", "end", "has no end hook"),
        ("shape-wars", "players", "only a sentence on the sheet"),
        ("tape-worm", "first", "has no seat_order hook"),
        ("tape-worm", "round", "has no seat_order hook"),
    ],
)
def test_a_key_that_would_take_nothing_away_is_refused(game, key, message):
    with pytest.raises(RulesError, match=f'mine replaces "{key}", but .*{message}'):
        load_rules(f"{game}:bare,mine", with_variants(variant("mine", {key}, score=lambda: 1)))
