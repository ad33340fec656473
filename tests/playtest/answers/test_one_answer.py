"""The strong bot's games count wherever they were played, and nothing weaker replaces their verdict."""

import time
from dataclasses import replace

import pytest

from gridwright.lab.simulation import plan
from gridwright.lab.study.claims import read_study
from gridwright.playtest.answers import beliefs, questions, simulate
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.reports.report import bot_sections, report
from gridwright_api.report import render
from gridwright_api.rest import create_app
from tests.lab.test_simulation import Counting
from tests.support.few_games import UPHILL, play_few_games, with_sharp_bot


@pytest.fixture(scope="module")
def plugins():
    return with_sharp_bot()


@pytest.fixture
def simulator(bench, monkeypatch):
    play_few_games(monkeypatch, "sharp")
    return simulate.simulator(bench, Counting(bench.plugins))


def unreported(*_):
    pass


def played(bench, simulator, *rules, bot="steady"):
    asked = simulate.simulation(bench, 40, rules=rules, bots=[bot])
    return bench, simulator, asked, simulate.run(bench, simulator, asked, unreported)


@pytest.fixture
def checked(bench, simulator):
    return simulate.check_stronger(*played(bench, simulator, UPHILL), unreported)


def have_tested(bench, simulator, note="", **how):
    belief = beliefs.keep(bench, UPHILL, "first_mover", above=0.55, note=note)
    finding, _ = beliefs.BeliefTester(bench, belief, **how).run(simulator, unreported)
    return finding, beliefs.find(bench, belief.uid).test


def test_a_check_is_found_again_after_a_restart_with_no_game_played(bench, checked):
    restarted = simulate.simulator(bench, Counting(bench.plugins))
    found = simulate.kept_stronger_play(*played(bench, restarted, UPHILL))
    assert (found.findings, found.summary, restarted.workers.played) == (checked.findings, checked.summary, 0)


def test_games_of_changed_code_are_not_used(bench, simulator, checked, monkeypatch):
    monkeypatch.setattr(plan, "_CORE", "changed")
    assert simulate.kept_stronger_play(*played(bench, simulator, UPHILL)) is None


def test_a_named_bot_gets_only_its_own_games(bench, simulator, checked):
    assert simulate.kept_stronger_play(*played(bench, simulator, UPHILL, bot="greedy")) is None
    assert [figure.bot for figure in have_tested(bench, simulator, bot="greedy", games=20)[1].figures] == ["greedy"]


def test_a_report_and_a_study_use_a_check_that_they_did_not_ask_for(bench, simulator, checked):
    rules = [UPHILL, f"{UPHILL},coin-toss"]
    sections = bot_sections(bench, simulator, simulate.simulation(bench, 40, rules=rules), False, unreported)
    made = report(bench, simulator, compare_sessions(bench, rules), sections)
    assert "With good play, going first is an edge" in render(made)
    claims = read_study(f"[[claim]]\nrules = '{UPHILL}'\nmetric = 'first_mover'\nabove = 0.55\ngames = 40")
    (finding,) = questions.study(bench, claims).run(simulator, unreported)
    assert (finding.verdict, finding.checks[1].figure.n) == ("depends-on-skill", checked.comparison.arms[0].n)


@pytest.mark.parametrize("how", [{"games": 40}, {"games": 400}, {"games": 20}, {"games": 400, "bot": "greedy"}])
def test_a_weaker_or_smaller_test_replaces_no_verdict_even_if_the_kept_games_are_deleted(bench, simulator, how):
    _, standing = have_tested(bench, simulator, games=40, stronger=True)
    simulator.results.path.unlink()
    finding, after = have_tested(bench, simulator, "A note", stronger=False, **how)
    assert (standing.verdict, finding.verdict, after) == ("depends-on-skill", "refuted", standing)
    assert finding.notes[-1].startswith("The belief keeps the verdict that it had")


@pytest.mark.parametrize(("games", "stored"), [(3, "steady"), (20, "sharp")])
def test_a_stronger_bots_smaller_test_counts_only_if_it_has_a_verdict(bench, simulator, games, stored):
    have_tested(bench, simulator, games=40)
    assert have_tested(bench, simulator, bot="sharp", games=games)[1].figures[0].bot == stored


def test_a_stale_verdict_gives_way_to_any_test_and_a_weak_bots_is_tested_again_by_the_default(bench, simulator):
    have_tested(bench, simulator, bot="greedy", games=40)
    (belief,) = bench.journal.beliefs()
    bench.journal.put_belief(replace(belief, test=replace(belief.test, code="of an earlier release")))
    assert [(figure.bot, figure.games) for figure in have_tested(bench, simulator, games=12)[1].figures] == [
        ("steady", 12)
    ]


@pytest.mark.parametrize(("disagree", "bots"), [(False, 1), (True, 2)])
def test_rules_starts_the_long_check_only_where_weaker_play_disagrees(bench, simulator, monkeypatch, disagree, bots):
    if disagree:
        monkeypatch.setattr(simulate, "Greedy", bench.plugins.bot("sharp"))
    client = create_app(bench).test_client()
    job = client.post("/_/jobs/effect-stronger", json={"rules": [UPHILL], "if_skill_matters": True}).json
    while job["status"] == "running":
        time.sleep(0.02)
        job = client.get(f"/_/jobs/{job['id']}").json
    assert (job["result"]["games"].count(" bot: "), job["result"]["can_check_stronger"]) == (bots, not disagree)
