from dataclasses import replace

import pytest

from gridwright import load_rules
from gridwright.lab.metrics import METRICS
from gridwright.lab.statistics import Tally
from gridwright.lab.study.answers import CheckResult, measure
from gridwright.lab.study.claims import read_study
from gridwright.lab.study.findings import finding
from gridwright.lab.study.skill import is_by_quick_bots, strong_repeat

FIRST = METRICS["first_mover"]
STEADY, EXPERT = "{}", "{ bots = 'expert' }"


def claim_of(*checks, expects="above = 0.55"):
    return read_study(f"[[claim]]\nrules = 'a'\nmetric = 'first_mover'\n{expects}\ncheck = [{', '.join(checks)}]")[0]


def wins(count, games):
    return Tally(games, count, count)


def found(claim, *tallies, repeats=0):
    measured = []
    for check, tally in zip(claim.checks, tallies, strict=True):
        figure = measure(FIRST, [tally, wins(500, 1000)] if check.than else [tally], 0.025)
        expected = replace(check.expected, metric=FIRST)
        verdict = expected.judge(figure)
        measured.append(CheckResult(replace(check, expected=expected), figure, verdict, None if check.than else tally))
    own = len(measured) - repeats
    return finding(claim, measured[:own], measured[own:])


@pytest.mark.parametrize(
    ("steady", "expert", "verdict"),
    [
        (280, 50, "depends-on-skill"),
        (800, 15, "depends-on-skill"),
        (280, 38, "depends-on-skill"),
        (280, 30, "refuted"),
        (500, 34, "refuted"),
        (990, 38, "unclear"),
        (990, 50, "supported"),
    ],
)
def test_a_claim_depends_on_skill_only_if_a_clear_gap_changes_the_answer(steady, expert, verdict):
    assert found(claim_of(STEADY, EXPERT), wins(steady, 1000), wins(expert, 60)).verdict == verdict


def test_both_figures_are_given():
    assert found(claim_of(STEADY, "{ exact = true }"), wins(280, 1000), wins(50, 60)).notes == [
        "First mover wins: it depends on skill. It is 28% (25% to 31%) in 1,000 games of steady, "
        "but 83% (70% to 91%) in 60 games of exact play after steady's set-up."
    ]


def test_a_direction_can_depend_on_skill():
    claim = claim_of(STEADY, EXPERT, expects="expect = 'lower'\nthan = 'b'")
    assert found(claim, wins(280, 1000), wins(50, 60)).verdict == "depends-on-skill"


@pytest.mark.parametrize(
    "other",
    ["{ bots = 'expert', rules = 'b' }", "{ bots = 'expert,no-toss' }", "{ bots = 'blocker' }", "{ seed = 1 }"],
)
def test_checks_that_differ_in_more_than_skill_are_not_set_against_each_other(other):
    assert found(claim_of(STEADY, other), wins(280, 1000), wins(50, 60)).verdict == "refuted"


def test_an_undisputed_refutation_outweighs_a_dispute():
    claim = claim_of(STEADY, EXPERT, "{ bots = 'expert', rules = 'b' }")
    assert found(claim, wins(280, 1000), wins(50, 60), wins(10, 60)).verdict == "refuted"


def test_a_verdict_says_when_it_rests_on_steady_alone():
    alone, both = "This verdict rests on steady alone.", claim_of(STEADY, EXPERT)
    assert found(claim_of(STEADY), wins(800, 1000)).notes == [alone]
    assert found(both, wins(800, 1000), wins(55, 60)).notes == []
    repeated = found(both, wins(800, 1000), wins(27, 40), repeats=1)
    assert (repeated.verdict, repeated.notes) == ("supported", [alone, "40 games of expert did not confirm it."])


def test_a_clear_repeat_settles_what_the_default_bot_left_unclear():
    settled = found(claim_of(STEADY, EXPERT), wins(570, 1000), wins(75, 100), repeats=1)
    assert ([result.verdict for result in settled.checks], settled.verdict) == (["unclear", "supported"], "supported")


@pytest.mark.parametrize(("games", "is_offered"), [(12, True), (40, False)])
def test_a_check_that_was_cut_short_is_offered_again(games, is_offered):
    claim = claim_of(STEADY, f"{{ bots = 'expert', games = {games} }}")
    assert found(claim, wins(570, 1000), wins(games // 2, games), repeats=1).can_check_stronger is is_offered


def test_a_verdict_of_a_weaker_bot_names_it():
    assert found(claim_of("{ bots = 'greedy' }"), wins(280, 1000)).notes == ["This verdict rests on greedy alone."]


@pytest.mark.parametrize(
    ("steady", "expert", "fails"), [(280, 50, [True] * 3), (900, 30, [False, True, True]), (900, 55, [False] * 3)]
)
def test_a_claim_that_any_bot_refutes_fails_at_every_level(steady, expert, fails):
    it = found(claim_of(STEADY, EXPERT), wins(steady, 1000), wins(expert, 60))
    assert [it.fails(level) for level in ("refuted", "depends-on-skill", "unclear")] == fails


def test_the_strong_bot_takes_only_steadys_seats_and_keeps_their_restrictions(plugins):
    checks = claim_of("{ bots = ['Steady,no-toss', 'blocker'] }", "{ bots = ['mcts:9', 'steady'] }", "{ exact = true }")
    assert [is_by_quick_bots(it) for it in checks.checks] == [True, False, False]
    repeat = strong_repeat(checks.checks[0], load_rules("shape-wars", plugins))
    assert (repeat.setting.bots, repeat.games) == (("expert,no-toss", "blocker"), 40)


def test_a_verdict_must_hold_however_the_unsolved_games_would_have_gone():
    (check,) = claim_of(STEADY).checks
    answers = [check.expected.judge(measure(FIRST, [wins(40, 45)], 0.05, [unsolved])) for unsolved in (0, 2, 15)]
    assert answers == ["supported", "supported", "unclear"]
    assert check.expected.judge(measure(METRICS["turns"], [Tally(50, 500, 5000)], 0.05, [1])) == "unclear"
