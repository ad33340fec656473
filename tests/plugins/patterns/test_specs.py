"""How patterns are named, worded and refused."""

import pytest

from gridwright import Area, NamedArea, Pattern, PluginError, RulesError, Variant, load_rules
from tests.support.everything import plugin, with_variants


@pytest.mark.parametrize(
    "spellings",
    [
        ["worth,worth:2.where=edge", "worth:9,worth.where=edge", "worth:3.where=edge,worth:7.where=centre"],
        ["worth", "worth:2", "worth.where=d4-e5", "worth.where=E5+d4+d5+e4"],
        ["goal.where=a1-b2", "goal.where=b2-a1", "goal.where=a2-b1+a1", "goal.where=a1 b1 a2-b2"],
    ],
)
def test_spellings_of_the_same_rules_have_one_id(plugins, spellings):
    loaded = [load_rules(f"shape-wars,{edits}", plugins) for edits in spellings]
    assert len({rules.rules_id for rules in loaded}) == 1
    assert all(load_rules(rules.spec, plugins).spec == rules.spec for rules in loaded)


def test_different_blanks_and_more_copies_are_different_rules(plugins):
    edits = ["", "worth", "worth.points=2", "worth,worth:2.points=2", "worth.where=d4", "worth.within=1"]
    assert len({load_rules(f"shape-wars,{edit}", plugins).rules_id for edit in edits}) == len(edits)


def test_a_copy_keeps_its_number_so_that_later_edits_find_it(plugins):
    spec = load_rules("shape-wars:bare,worth.points=5,worth:2.where=edge", plugins).spec
    assert (
        load_rules(f"{spec},worth:2.points=-1,no-worth", plugins).spec
        == "shape-wars:bare,worth:2.points=-1,worth:2.where=edge"
    )


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("shape-wars,worth,worth:2", "worth and worth:2 say the same"),
        ("shape-wars,worth,worth:2.where=d4-e5", "worth and worth:2 say the same"),
        ("shape-wars,worth:10", "the copies of worth are worth:2 to worth:9"),
        ("shape-wars,worth:1", "the copies of worth are worth:2 to worth:9"),
        ("shape-wars,respin:2", "respin is not a pattern"),
        ("shape-wars,worth.points=0", "0 points would change no score"),
        ("shape-wars,worth.who=leader", "must be everyone, first or others"),
        ("shape-wars,worth.where=a1+i9", "i9 is off the board, which runs from a1 to h8"),
        ("shape-wars,worth.where=center", 'there is no area "center"; did you mean "centre"'),
        ("shape-wars,worth.where=a1+", "must be the name of an area, or cells and boxes"),
        ("shape-wars,worth.where=theirs", "never yours"),
        ("shape-wars:bare,keep-out.where=their-home", "needs opposite-corners for the area their-home"),
        ("shape-wars,keep-out.where=mine", "nothing can be put on your pieces"),
        ("shape-wars,keep-out.starting=3,keep-out.until=2", "its last round, 2, comes before its first, 3"),
        ("shape-wars,go-again.starting=9,last-round", "the game ends after round 8"),
        ("shape-wars,last-round,last-round:2.round=9", "already ends after round 8"),
        ("shape-wars,reach-for.within=3", "the whole board"),
        ("shape-wars,sized.least=1", "every shape in this game has 1 to 6 cells"),
        ("shape-wars,sized.most=1", "no shape has at least 2 cells and at most 1"),
        ("shape-wars,goal.cells=5", "its area has only 4"),
        ("shape-wars,leave-a-move.until=0", "from 1 to 30"),
        ("tape-worm,sized", "every shape in this game has 12 to 132 cells"),
        ("tape-worm,fresh-start", "does not fit tape-worm"),
        ("duo,sized.least=6", "every shape in this game has 1 to 5 cells"),
        ("hex,worth", "gives points, but Hex is not won on points"),
        ("hex,goal.cells=1,head-start", "gives points, but Hex is not won on points"),
        ("hex,last-round", "not won on points"),
        ("hex,sized", "every shape in this game has 1 cell"),
        ("hex,keep-out.who=leader", "no scores"),
        ("reversi,keep-out", "no cell of the centre is empty"),
        ("reversi,goal.cells=2", "before play begins"),
        ("amazons,go-again", "go-again is about shapes, but Amazons places none"),
        ("amazons,keep-out", "keep-out is about shapes, but Amazons places none"),
    ],
)
def test_a_pattern_that_cannot_take_effect_is_refused_with_the_reason(plugins, spec, reason):
    with pytest.raises(RulesError, match=reason):
        load_rules(spec, plugins)


@pytest.mark.parametrize(
    ("edits", "sentence"),
    [
        ("keep-out", "You may not cover any cell of the centre."),
        (
            "keep-out.where=their-home,keep-out.within=2,keep-out.until=3",
            "In rounds 1 to 3, you may not cover any cell within 2 of an opponent's home, "
            "unless you could otherwise place nothing.",
        ),
        ("worth:2.where=edge,worth:2.points=-1", "Each cell of the edge that you hold scores 1 point less."),
        ("head-start", "Everyone but the first mover scores 2 extra points."),
        (
            "go-again.where=a1+c3-f6,go-again.who=trailer,go-again.starting=2",
            "From round 2 on, if you are alone in last place, take another turn when your shape covers a cell of "
            "a1 and c3 to f6.",
        ),
    ],
)
def test_the_sheet_leaves_out_blanks_at_their_defaults(plugins, edits, sentence):
    assert load_rules(f"shape-wars,{edits}", plugins).rule_set.sheet[-1].text == sentence


def test_a_pattern_is_no_plain_switch_and_gives_its_form_to_fill_in(plugins):
    rules = load_rules("shape-wars,keep-out.where=their-home,keep-out.within=2", plugins)
    patterns = plugins.patterns(rules.rule_set.game)
    assert len(patterns) == 10
    assert patterns.keys().isdisjoint(plugins.variants(rules.rule_set.game))
    words = patterns["keep-out"].words(rules.options["keep-out"], rules.areas)
    assert patterns["keep-out"].form.format_map(vars(words)) == (
        "In rounds 1 to the end, everyone may not cover cells within 2 of an opponent's home."
    )


def test_a_strangers_pattern_and_area_work_with_the_bundled_ones():
    top = NamedArea("top-row", "the top row", lambda state, seat: state.grid.box(0, 0, state.grid.width, 1))
    vacant = Pattern("vacant", form="each empty cell of {where} scores.", options=[Area("where", "Where", "edge")])
    plugins = with_variants(
        plugin(Variant("rows", rule="Rows have names."), areas=lambda: [top]),
        plugin(
            vacant,
            score=lambda state, seat, options, rules: (
                rules.area(options.where).cells(state, seat) & state.empty
            ).bit_count(),
        ),
    )
    rules = load_rules("shape-wars:bare,rows,vacant.where=top-row,vacant:2.where=centre,goal.where=top-row", plugins)
    assert rules.scores(rules.start()) == [12, 12]
    assert "Each empty cell of the top row scores." in [line.text for line in rules.rule_set.sheet]


def test_a_form_must_have_a_blank_for_each_option():
    with pytest.raises(PluginError, match=r"one {blank} for each option"):
        Pattern("vague", form="Somewhere scores.", options=[Area("where", "Where", "edge")])
