from dataclasses import replace

import pytest

from gridwright.lab.metrics import METRICS
from gridwright.lab.statistics import Tally
from gridwright.lab.study.answers import judge_hunt, measure, overall
from gridwright.lab.study.claims import BadStudy, read_study

FIRST = METRICS["first_mover"]
CLAIM = '[[claim]]\nrules = "shape-wars"\nmetric = "first_mover"\n'


def expected(words):
    return replace(read_study(CLAIM + words)[0].checks[0].expected, metric=FIRST)


def wins(count, games):
    return Tally(games, count, count)


@pytest.mark.parametrize(
    ("words", "tally", "answer"),
    [
        ("above = 0.55", wins(650, 1000), "supported"),
        ("above = 0.55", wins(560, 1000), "unclear"),
        ("above = 0.55", wins(500, 1000), "refuted"),
        ("between = [0.45, 0.55]", wins(500, 1000), "supported"),
        ("between = [0.45, 0.55]", wins(50, 100), "unclear"),
        ("below = 0.9", wins(0, 9), "unclear"),
    ],
)
def test_a_range_needs_the_whole_interval(words, tally, answer):
    assert expected(words).judge(measure(FIRST, [tally], 0.05)) == answer


@pytest.mark.parametrize(
    ("way", "count", "answer"),
    [
        ("higher", 3000, "supported"),
        ("lower", 3000, "refuted"),
        ("higher", 2510, "refuted"),
        ("same", 2510, "supported"),
    ],
)
def test_a_direction_follows_the_verdict_of_a_comparison(way, count, answer):
    asked = expected(f'expect = "{way}"\nthan = {{ rules = "shape-wars:bare" }}')
    assert asked.judge(measure(FIRST, [wins(count, 5000), wins(2500, 5000)], 0.05)) == answer


def test_a_hunt_can_show_that_a_shut_out_exists_but_never_that_none_does():
    assert [judge_hunt(expected("below = 3"), turns) for turns in (2, 3, None)] == ["supported", "unclear", "unclear"]
    assert [judge_hunt(expected("above = 2"), turns) for turns in (2, 3, None)] == ["refuted", "unclear", "unclear"]


def test_a_claim_needs_all_its_checks():
    assert [overall(["supported", it]) for it in ("supported", "unclear", "refuted")] == [
        "supported",
        "unclear",
        "refuted",
    ]


def test_a_check_takes_what_it_lacks_from_its_claim_and_the_file():
    (claim,) = read_study(f"games = 7\n{CLAIM}above = 0.5\ncheck = [{{}}, {{ bots = ['mcts'], games = 3 }}]")
    assert [(it.setting.bots, it.games, it.expected.above) for it in claim.checks] == [
        (("steady",), 7, 0.5),
        (("mcts",), 3, 0.5),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "claim: Missing"),
        ("[[claim]\n", "not valid TOML.*line 1"),
        ("a = " + "[" * 5000, "not valid TOML"),
        (CLAIM + "abov = 1", 'claim 1, abov: .*did you mean "above"'),
        (CLAIM + "check = [{ above = 'x' }]", "claim 1, check 1, above: Not a valid number"),
        (CLAIM, "needs either"),
        (CLAIM + "expect = 'lower'", "both `expect` and `than`"),
        (CLAIM + "between = [0.6, 0.4]", "which none is"),
        ("[[claim]]\nname = 'Mine'\nabove = 1", "Mine needs `metric`"),
    ],
)
def test_a_mistake_in_a_study_says_where_it_is(text, message):
    with pytest.raises(BadStudy, match=message):
        read_study(text)
