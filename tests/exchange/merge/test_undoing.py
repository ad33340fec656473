import json

import pytest

from gridwright.exchange import imports
from gridwright.exchange.merge.clashes import open_clashes
from gridwright.importing.plays import Hints
from gridwright.journal.records import Filter, Player
from gridwright.playtest.rules import diary, rule_sets
from gridwright.playtest.sessions import feedback, sessions
from gridwright.playtest.table import notes, play
from tests.support.laptops import exported, send, shared
from tests.support.paths import RELEASED

EXPORT = (RELEASED / "format-1.json").read_bytes()
SLUGS = ["with-coin", "img-src-x-onerror-alert-1"]
SHEET = b"Date,Player 1,Score 1,Player 2,Score 2\n03/04/2026,Red,3,Blue,4\n05/04/2026,Red,6,Blue,4\n"


def live(bench):
    return sorted(it.id for it in bench.journal.sessions(Filter(), 100)[1])


def read_sheet(bench, dates):
    return imports.import_file(bench, "log.csv", SHEET, Hints("shape-wars", dates=dates))


WORK = {
    "feedback": lambda bench: feedback.give(bench, 1, 1, {"fun": 5}),
    "a note": lambda bench: notes.pin(bench, 1, 3, "Slow here."),
    "a correction": lambda bench: sessions.edit(bench, 1, minutes=40),
    "a branch": lambda bench: play.branch(bench, 1, 2),
}


@pytest.mark.parametrize("work", WORK)
def test_a_session_that_has_been_worked_on_is_spared_with_its_rule_set(work, bench):
    send(EXPORT, bench)
    WORK[work](bench)
    before = bench.session(1)
    report = imports.undo(bench)
    assert (bench.session(1), report.spared_sessions, report.deleted_sessions) == (before, [1], 8)
    assert [it.archived for it in bench.journal.rule_sets()] == [False, True]


@pytest.mark.parametrize(
    "work",
    [
        lambda bench: diary.write(bench, SLUGS[1], conclusion="One is enough."),
        lambda bench: rule_sets.save(bench, "Child", f"@{SLUGS[1]},size=10"),
        lambda bench: sessions.log(bench, f"@{SLUGS[1]}", [Player("Red"), Player("Blue")]),
    ],
)
def test_a_rule_set_that_has_been_used_is_spared_with_its_parent(work, bench):
    send(EXPORT, bench)
    work(bench)
    assert (imports.undo(bench).kept_rule_sets, any(it.archived for it in bench.journal.rule_sets())) == (SLUGS, False)


def test_undoing_says_first_what_will_go_and_then_what_went(bench):
    send(EXPORT, bench)
    feedback.give(bench, 1, 1, {"fun": 5})
    before = exported(bench)
    assert imports.undo(bench, dry_run=True).summary == (
        f"Undoing theirs.json will move 8 sessions to Deleted sessions and archive @{SLUGS[1]}."
        " It will keep what has been worked on since: session 1; @with-coin."
    )
    assert exported(bench) == before
    assert imports.undo(bench).summary == (
        f"Took back theirs.json: moved 8 sessions to Deleted sessions and archived @{SLUGS[1]}."
        " It kept what has been worked on since: session 1; @with-coin."
    )


def test_undoing_an_import_of_rule_sets_alone_claims_to_delete_nothing(bench):
    content = json.loads(EXPORT)
    send(json.dumps(content | {"sessions": [], "rule_sets": content["rule_sets"][:1]}).encode(), bench)
    assert imports.undo(bench).summary == "Took back theirs.json: archived @with-coin."


@pytest.mark.parametrize("slug_is_taken", [False, True])
def test_importing_again_brings_everything_back_under_the_same_numbers(bench, slug_is_taken):
    if slug_is_taken:
        rule_sets.save(bench, "With coin", "tape-worm")
    send(EXPORT, bench)
    feedback.give(bench, 5, 1, {"fun": 5})
    before = shared(bench), live(bench), len(list(bench.journal.every_session()))
    for _ in range(2):
        imports.undo(bench)
        send(EXPORT, bench)
        assert (shared(bench), live(bench), len(list(bench.journal.every_session()))) == before


def test_what_is_written_on_a_rule_set_after_an_undo_survives_importing_again(bench, other):
    rule_sets.save(other, "v2", "shape-wars,size=9")
    send(other, bench)
    imports.undo(bench)
    diary.write(bench, "v2", conclusion="Too long.")
    assert send(other, bench).conflicts == []
    assert (bench.saved("v2").archived, bench.saved("v2").conclusion) == (False, "Too long.")


def test_a_session_that_is_restored_after_an_undo_is_still_the_colleagues(bench, other):
    sessions.log(other, "shape-wars", [Player("Red"), Player("Blue")])
    send(other, bench)
    imports.undo(bench)
    sessions.restore(bench, 1)
    assert (send(bench, other).imported, send(other, bench).imported, live(bench), live(other)) == (0, 0, [1], [1])


def test_an_undo_never_reaches_the_other_laptop(bench, other):
    send(EXPORT, other)
    send(other, bench)
    imports.undo(bench)
    before = exported(other)
    assert (send(bench, other).done, exported(other), send(bench, bench).done) == (None, before, None)


def test_what_a_merge_changed_goes_back_unless_it_was_changed_again(bench, other):
    sessions.log(bench, "shape-wars", [Player("Red", score=10), Player("Blue", score=8)])
    rule_sets.save(bench, "v2", "shape-wars,size=9")
    send(bench, other)
    sessions.edit(other, 1, players=[{"score": 7}, {}], minutes=5, notes="Theirs.")
    diary.write(other, "v2", name="Big")
    sessions.edit(bench, 1, notes="Mine.")
    send(other, bench)
    sessions.edit(bench, 1, minutes=6)
    assert "reversed its changes to 2 records" in imports.undo(bench).summary
    session = bench.session(1)
    assert ([(it.score, it.winner) for it in session.players], session.minutes) == ([(10, True), (8, False)], 6)
    assert (bench.saved("v2").name, bench.saved("v2").slug, open_clashes(bench.journal)) == ("v2", "v2", [])
    send(bench, other)
    send(other, bench)
    assert [it.session(1).players[0].score for it in (bench, other)] == [7, 7]


def test_a_sheet_is_read_anew_after_an_undo_and_keeps_its_feedback(bench, other):
    read_sheet(bench, "month-first")
    send(bench, other)
    for dates, days in [("day-first", [3, 5]), ("month-first", [4, 4]), ("day-first", [3, 5])]:
        feedback.give(bench, 1, 1, {"fun": 5})
        imports.undo(bench)
        assert live(bench) == [1]
        report = read_sheet(bench, dates)
        assert (report.imported, report.updated, send(bench, other).conflicts) == (1, 1, [])
        for each in (bench, other):
            assert [each.session(number).played_on.day for number in live(each)] == days
            assert each.session(1).players[1].feedback == {"fun": 5}
    assert read_sheet(bench, "month-first").done is None
