"""Pinned exploits and beliefs, between laptops."""

import json
from dataclasses import replace

import pytest
from marshmallow import ValidationError

from gridwright.exchange import imports
from gridwright.importing.plays import Hints
from gridwright.playtest.rules import rule_sets
from tests.support.laptops import a_belief, a_test, an_exploit, exported, send, shared


@pytest.fixture
def pinned(bench):
    bench.journal.put_exploit(exploit := an_exploit(bench))
    return exploit


@pytest.fixture
def believed(bench):
    bench.journal.put_belief(belief := a_belief(bench, note="Going first wins.", test=a_test()))
    return belief


def test_both_cross_whole_and_once(bench, other, pinned, believed):
    tally = send(bench, other).tally
    assert (tally.exploits, tally.beliefs, other.journal.is_empty()) == (1, 1, False)
    assert other.journal.exploits() == [replace(pinned, import_id=1)]
    assert other.journal.beliefs() == [replace(believed, import_id=1)]
    assert (send(bench, other).done, send(other, bench).done) == (None, None)


def test_a_belief_keeps_its_rules_where_their_slug_means_others(bench, other):
    for laptop, spec in [(bench, "shape-wars,size=9"), (other, "shape-wars,size=5")]:
        rule_sets.save(laptop, "v2", spec)
        laptop.journal.put_belief(a_belief(laptop, "@v2"))
    send(bench, other)
    rules = [it.snapshot for it in other.journal.beliefs()]
    assert rules == [other.snapshot("shape-wars,size=5"), other.snapshot("shape-wars,size=9")]


def test_a_new_title_and_a_removal_both_cross(bench, other, pinned):
    send(bench, other)
    bench.journal.put_exploit(replace(pinned, title="Wall"))
    other.journal.put_exploit(replace(pinned, removed=True))
    assert send(other, bench).changes == ['The pinned exploit "Wall": it is removed.']
    assert send(bench, other).changes == ['The pinned exploit "Wall": it is renamed from "Corner first".']
    assert shared(bench) == shared(other)


def test_a_line_that_both_pinned_is_one_exploit_whose_titles_clash(bench, other, pinned):
    other.journal.put_exploit(replace(pinned, title="Wall"))
    assert send(other, bench).conflicts == [
        'The pinned exploit "Corner first", the title: yours has "Corner first", and theirs has "Wall".'
    ]
    assert bench.journal.exploits() == [pinned]


def test_verdicts_reached_apart_do_not_clash_and_the_later_stands(bench, other, believed):
    newer = a_test("refuted", tested_at="2999-01-01T00:00:00+00:00")
    other.journal.put_belief(a_belief(other, test=newer))
    theirs = exported(other)
    assert (send(bench, other).conflicts, send(theirs, bench).conflicts) == ([], [])
    assert {(it.note, it.test) for laptop in (bench, other) for it in laptop.journal.beliefs()} == {
        (believed.note, newer)
    }
    bench.journal.put_belief(believed)  # Tested again, on a laptop whose clock is behind.
    assert send(theirs, bench).done is None
    send(bench, other)
    assert other.journal.belief(believed.uid).test == believed.test


@pytest.mark.parametrize(("bot", "games"), [("greedy", 1000), ("steady", 100)])
def test_a_weaker_or_smaller_test_from_another_laptop_replaces_no_verdict(bench, other, bot, games):
    def by(test, bot, games):
        return replace(test, figures=(replace(test.figures[0], bot=bot, games=games, n=games),))

    better = by(a_test("supported"), "steady", 200)
    later = by(a_test("refuted", tested_at="2999-01-01T00:00:00+00:00"), bot, games)
    bench.journal.put_belief(a_belief(bench, test=better))
    other.journal.put_belief(a_belief(other, test=later))
    theirs = exported(other)
    assert (send(bench, other).conflicts, send(theirs, bench).conflicts) == ([], [])
    assert [belief.test for laptop in (bench, other) for belief in laptop.journal.beliefs()] == [better, better]


def test_an_undo_takes_what_was_not_worked_on_and_the_file_brings_it_back(bench, other, pinned, believed):
    send(file := exported(bench), other)
    other.journal.put_belief(replace(other.journal.belief(believed.uid), note="Still."))
    assert imports.undo(other).summary == (
        "Took back theirs.json: removed 1 pinned exploit. It kept what has been worked on since: 1 belief."
    )
    assert other.journal.exploits() == []
    send(other, bench)
    assert bench.journal.exploits() == [pinned]
    assert "you undid their import" in send(bench, other).problems[0]
    assert other.journal.exploits() == []
    assert send(file, other).tally.exploits == 1


@pytest.mark.parametrize("keep", ["mine", "theirs"])
def test_removing_a_belief_does_not_take_away_one_that_a_colleague_wrote_too(keep, bench, other):
    bench.journal.put_belief(mine := a_belief(bench, created_at="2026-03-01T10:00:00+00:00"))
    other.journal.put_belief(theirs := a_belief(other, created_at="2026-03-02T10:00:00+00:00"))
    other.journal.put_belief(replace(theirs, removed=True))
    [clash] = send(other, bench).conflicts
    assert ("whether it is removed" in clash, bench.journal.belief(mine.uid).removed) == (True, False)
    send(other, bench, prefer=keep)
    assert send(bench, other).conflicts == []
    assert {laptop.journal.belief(mine.uid).removed for laptop in (bench, other)} == {keep == "theirs"}


def test_a_belief_that_both_wrote_is_removed_from_both_once_they_have_swapped(bench, other):
    bench.journal.put_belief(mine := a_belief(bench, created_at="2026-03-01T10:00:00+00:00"))
    other.journal.put_belief(theirs := a_belief(other, created_at="2026-03-02T10:00:00+00:00"))
    send(bench, other)
    other.journal.put_belief(replace(theirs, removed=True))
    assert (send(other, bench).conflicts, bench.journal.belief(mine.uid).removed) == ([], True)


def test_an_undo_puts_back_a_title_and_a_verdict(bench, other, pinned, believed):
    send(bench, other)
    other.journal.put_exploit(replace(pinned, title="Wall"))
    other.journal.put_belief(replace(believed, test=a_test("supported")))
    before = exported(bench)
    assert send(other, bench).changes[0].endswith('it has a later test, whose verdict is "supported".')
    imports.undo(bench)
    assert exported(bench) == before


def test_a_clash_can_be_undone_after_the_import_that_brought_its_exploit(bench, other, laptop, pinned):
    third = laptop("third")
    third.journal.put_exploit(replace(pinned, title="Wall"))
    first, second = send(bench, other).done, send(third, other).done
    imports.undo(other, first.id)
    assert imports.undo(other, second.id).reverted == 0
    assert other.journal.is_empty()


def test_a_belief_that_could_not_be_read_back_is_not_stored(bench):
    with pytest.raises(ValidationError):
        bench.journal.put_belief(a_belief(bench, test=a_test(tested_at="today")))
    assert bench.journal.beliefs() == []


@pytest.mark.usefixtures("pinned", "believed")
@pytest.mark.parametrize(
    "spoil",
    [
        lambda it: it["exploits"][0].update(snapshot=9),
        lambda it: it["exploits"][0].update(population="people"),
        lambda it: it["exploits"][0].update(actions=[]),
        lambda it: it["beliefs"][0].update(expect="lower"),
        lambda it: it["beliefs"][0].update(below=0.1),
        lambda it: it["beliefs"][0]["test"].update(figures=[]),
    ],
    ids=["no such rules", "people in a hunt", "no moves", "two expectations", "an empty range", "no figures"],
)
def test_one_that_makes_no_sense_is_refused(bench, other, spoil):
    spoil(content := json.loads(exported(bench)))
    report = imports.import_file(other, "theirs.json", json.dumps(content).encode(), Hints())
    assert ("not as Gridwright writes it" in str(report.error), other.journal.is_empty()) == (True, True)
