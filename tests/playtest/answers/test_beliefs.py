from dataclasses import replace

import pytest

from gridwright import Variant
from gridwright.journal.records import Player
from gridwright.lab.simulation.workers import Workers
from gridwright.playtest.answers import beliefs, simulate
from gridwright.playtest.answers.belief_standings import standings
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.rules import paper_games, rule_sets, tweaks
from gridwright.playtest.sessions import sessions
from tests.support.everything import plugin, with_variants
from tests.support.laptops import a_belief, a_test, opening, send

SMALL = "shape-wars:bare,size=4"
UNFAIR = f"{SMALL},handicap.points=50"
"""Whoever goes second gets more points than the board holds."""


def have_tested(bench, belief, progress=lambda *_: None, **how):
    simulator = simulate.simulator(bench, Workers(bench.plugins))
    return beliefs.BeliefTester(bench, beliefs.find(bench, belief.uid), **how).run(simulator, progress)


def only(bench, game="shape-wars"):
    (standing,) = standings(bench, game)
    return standing


def log(bench, rules, *first_movers_scores, **details):
    for score in first_movers_scores:
        players = [Player("Red", score=score), Player("Blue", score=5)]
        sessions.log(bench, rules, players, **{"first": 0} | details)


def test_the_same_belief_tested_twice_is_one_with_the_last_verdict(bench):
    rule_sets.save(bench, "Unfair", UNFAIR)
    have_tested(bench, beliefs.keep(bench, UNFAIR, "first_mover", below=0.3, note="Too many points"), games=3)
    assert only(bench).belief.test.verdict == "unclear"
    again = beliefs.keep(bench, "@unfair", "first_mover", players=2, below=0.1 + 0.2)
    have_tested(bench, again, games=20)
    have_tested(bench, again)
    it = only(bench)
    assert (it.statement, it.belief.note) == ("First mover wins: below 30% in Unfair (Shape Wars).", "Too many points")
    assert [(it.bot, it.n, it.value) for it in it.belief.test.figures] == [("steady", 20, 0)]
    assert (it.belief.test.verdict, it.is_stale, it.people) == ("supported", False, None)


def test_a_cancelled_test_stores_nothing_even_if_its_games_had_been_played(bench):
    def cancel(*_):
        raise KeyboardInterrupt

    have_tested(bench, beliefs.keep(bench, SMALL, "turns", above=1), games=2)
    belief = beliefs.keep(bench, SMALL, "turns", above=2)
    with pytest.raises(KeyboardInterrupt):
        have_tested(bench, belief, cancel, games=2)
    assert beliefs.find(bench, belief.uid).test is None


def test_a_belief_that_is_removed_during_its_test_stays_removed_until_it_is_written_again(bench):
    belief = beliefs.keep(bench, SMALL, "turns", above=1)
    have_tested(bench, belief, lambda *_: beliefs.edit(bench, belief.uid, removed=True), games=2)
    assert standings(bench, "shape-wars") == []
    assert beliefs.keep(bench, SMALL, "turns", above=1).test.figures[0].n == 2


def test_a_verdict_goes_stale_with_a_revision_and_is_tested_again_on_the_installed_code(bench):
    def with_mine(revision, points):
        def score(state, seat):
            return points if seat == state.first else 0

        mine = plugin(Variant("mine", rule="Going first counts.", revision=revision), score=score)
        mine.__name__ += str(revision)
        return Bench(bench.journal, with_variants(mine))

    before, after = with_mine(1, 100), with_mine(2, -100)
    belief = beliefs.keep(before, f"{SMALL},mine", "first_mover", above=0.5)
    assert have_tested(before, belief, bot="random", games=12)[1].verdict == "supported"
    assert (only(before).is_stale, only(after).is_stale, only(bench).is_stale) == (False, True, True)
    assert "Bots cannot play these rules here" in only(bench).why_untestable
    assert beliefs.keep(after, f"{SMALL},mine", "first_mover", above=0.5).uid == belief.uid
    have_tested(after, belief)
    assert (only(after).belief.test.verdict, only(after).is_stale) == ("refuted", False)


def test_a_belief_written_on_two_laptops_under_other_names_merges_into_one(tmp_path, plugins):
    with opening(tmp_path, plugins) as laptop:
        red, blue = laptop("red"), laptop("blue")
        rule_sets.save(red, "v2", UNFAIR)
        rule_sets.save(blue, "v2", SMALL)
        belief = beliefs.keep(red, "@v2", "first_mover", expect="lower", than=SMALL)
        beliefs.keep(blue, UNFAIR, "first_mover", expect="lower", than="@v2", note="Ask Green")
        _, test = have_tested(red, belief, bot="random", games=30)
        send(red, blue)
        it = only(blue)
        assert (it.belief.test, it.belief.note, it.is_stale) == (test, "Ask Green", False)
        assert (test.verdict, it.rules[0].rules_id) == ("supported", red.snapshot("@v2").rules_id)


def test_peoples_games_give_no_verdict_until_there_are_ten(bench):
    beliefs.keep(bench, SMALL, "first_mover", above=0.5)
    log(bench, SMALL, 9, first=None)
    assert only(bench).people.sentence == "Your 1 game did not record this measure."
    log(bench, SMALL, *[9] * 9)
    log(bench, SMALL, 9, practice=True)
    log(bench, UNFAIR, 1)
    people = only(bench).people
    assert (people.verdict, people.values) == (None, [1] * 9)
    assert people.sentence == "No verdict from 9 of your 10 games: it takes at least 10."
    log(bench, SMALL, 9)
    assert (only(bench).people.verdict, only(bench).people.figure.n) == ("supported", 10)


def test_people_alone_answer_a_belief_about_words_until_those_are_coded(bench):
    rule_sets.save(bench, "Words", SMALL, tweaks=["The second player gets 50 points."])
    belief = beliefs.keep(bench, "@words", "margin", expect="higher", than=SMALL)
    log(bench, "@words", 1, 2)
    log(bench, SMALL, *[6] * 10)
    assert only(bench).people.sentence == (
        "No verdict from your 12 games: it takes at least 10 of each. "
        "Words (Shape Wars): 3, 4 points. Shape Wars bare + size=4: 10 games."
    )
    with pytest.raises(Invalid, match="Rules in words have no code"):
        have_tested(bench, belief)
    tweaks.declare_same(bench, "@words", UNFAIR)
    assert beliefs.keep(bench, UNFAIR, "margin", expect="higher", than=SMALL).uid == belief.uid
    assert have_tested(bench, belief, bot="random", games=12)[1].verdict == "supported"


def test_a_paper_game_and_playing_time_are_left_to_people(bench):
    paper_games.add(bench, "Moles")
    beliefs.keep(bench, "moles", "draws", below=0.1)
    beliefs.keep(bench, SMALL, "minutes", below=20)
    log(bench, SMALL, 9, minutes=12)
    assert only(bench, "moles").why_untestable.startswith("A game on paper has no code")
    it = only(bench)
    assert (it.why_untestable[:19], it.people.values) == ("Bots cannot measure", [12])


def test_a_belief_about_a_measure_that_has_gone_is_still_listed(bench):
    test = replace(a_test(), metric_title="Towers", metric_kind="odd")
    bench.journal.put_belief(replace(a_belief(bench, SMALL, test=test), metric="towers"))
    it = only(bench)
    assert (it.statement[:17], it.is_stale) == ("Towers: above 0.5", True)
    assert "bots cannot test it" in it.why_untestable


@pytest.mark.parametrize(
    ("belief", "field"),
    [
        ({}, "expect"),
        ({"above": 0.1, "expect": "same", "than": UNFAIR}, "expect"),
        ({"above": 0.6, "below": 0.6}, "below"),
        ({"above": 55}, "above"),
        ({"expect": "same", "than": SMALL}, "than"),
        ({"expect": "same", "than": "@nothing"}, "than"),
        ({"above": 0.5, "players": 5}, "players"),
        ({"above": 0.5, "metric": "hunt"}, "metric"),
    ],
)
def test_a_belief_that_nothing_could_answer_is_not_kept(belief, field, bench):
    with pytest.raises(Invalid) as refusal:
        beliefs.keep(bench, SMALL, **{"metric": "first_mover"} | belief)
    assert (refusal.value.field, bench.journal.beliefs()) == (field, [])


def test_a_game_has_only_so_many_beliefs(bench, monkeypatch):
    monkeypatch.setattr(beliefs, "MOST_BELIEFS", 1)
    first = beliefs.keep(bench, SMALL, "turns", above=1)
    assert beliefs.keep(bench, SMALL, "turns", above=1) == first
    with pytest.raises(Invalid, match="remove one"):
        beliefs.keep(bench, SMALL, "turns", above=2)
    beliefs.edit(bench, first.uid, removed=True)
    assert beliefs.keep(bench, SMALL, "turns", above=2).above == 2
