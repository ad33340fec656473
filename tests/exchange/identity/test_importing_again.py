"""No play is dropped, doubled or deleted unasked, however its sheet grows, is edited or reaches another laptop."""

import json
from collections import Counter
from datetime import date

import pytest

from gridwright.exchange import imports
from gridwright.exchange.merge.clashes import open_clashes
from gridwright.importing.plays import Hints
from gridwright.journal.records import Player
from gridwright.playtest.sessions import feedback, people, sessions
from gridwright.playtest.table import play
from tests.support.evening import play_out
from tests.support.laptops import exported, send, shared
from tests.support.paths import LOGS
from tests.support.samples import stored, winners

SCORES = "Date,Player 1,Score 1,Player 2,Score 2"
RESULTS = "Date,Player 1,Player 2,Winner"
FIRST, SECOND, THIRD = "2026-03-01,Red,21,Blue,18", "2026-03-02,Red,15,Blue,20", "2026-03-09,Green,7,Gold,9"


def read(bench, name, *lines, rules="shape-wars", prefer=None, **hints):
    """Import these lines or, with none, the sample of this name."""
    data = "\n".join(lines).encode() if lines else (LOGS / "again" / name).read_bytes()
    return imports.import_file(bench, name, data, Hints(rules, **hints), prefer=prefer)


def bring(bench, name, *lines, **hints):
    report = read(bench, name, *lines, **hints)
    assert report.error is None
    return report


def asked(bench, name, *lines, **hints):
    """The question, which must leave the journal as it was."""
    before = exported(bench)
    error = read(bench, name, *lines, **hints).error
    assert [answer.settings for answer in error.answers[:2]] == [{"lookalikes": "same"}, {"lookalikes": "new"}]
    assert exported(bench) == before
    return " ".join([str(error), *error.details])


def scores(bench):
    return [[player.score for player in session.players] for session in stored(bench)]


def days(bench):
    return Counter(str(session.played_on) for session in stored(bench))


def test_undated_sheets_under_different_rules_are_different_games(bench):
    bring(bench, "undated-1.csv", rules="shape-wars:session-1")
    bring(bench, "undated-2.csv", rules="shape-wars:session-3")
    assert [session.undated for session in stored(bench)] == [True] * 10


@pytest.mark.parametrize("later", ["april.csv", "newest-first.csv"])
def test_a_date_that_is_written_once_a_night_tells_the_nights_apart(later, bench):
    bring(bench, "march.csv")
    bring(bench, later)
    assert days(bench) == {"2026-03-01": 3, "2026-04-15": 3}


def test_an_edited_row_is_offered_as_a_correction_whatever_its_headings(bench):
    bring(bench, "typo.csv")
    feedback.give(bench, 1, 0, {"fun": 4})
    question = asked(bench, "typo-mended.csv")
    assert "Red's score was 210, and becomes 21." in question
    report = bring(bench, "typo-mended.csv", lookalikes="same")
    assert (report.imported, report.updated, scores(bench)) == (0, 1, [[21, 18], [15, 20]])
    assert bench.session(1).players[0].feedback == {"fun": 4}
    for name in ("typo-mended.csv", "typo.csv"):
        assert (bring(bench, name, lookalikes="same").done, scores(bench)[0]) == (None, [21, 18])
    imports.undo(bench)
    assert scores(bench) == [[210, 18], [15, 20]]


@pytest.mark.parametrize("name", ["log.csv", "log (1).csv"])
@pytest.mark.parametrize(
    "edited",
    [
        "2026-02-28,Red,21,Blue,18",
        "2026-03-01,Gold,21,Blue,18",
        "2026-03-01,Red,3,Blue,4",
        "2026-02-28,Red,3,Blue,4",
        "2026-03-01,Blue,18,Red,12",
    ],
)
def test_any_edit_of_a_row_corrects_its_session_while_the_sheet_grows(edited, name, bench):
    bring(bench, "log.csv", SCORES, FIRST, SECOND)
    assert "Row 2 would correct session 1" in asked(bench, name, SCORES, edited, SECOND, THIRD)
    bring(bench, name, SCORES, edited, SECOND, THIRD, lookalikes="same")
    day, one, one_score, other, other_score = edited.split(",")
    first = bench.session(1)
    assert (len(stored(bench)), str(first.played_on)) == (3, day)
    assert {it.name: it.score for it in first.players} == {one: int(one_score), other: int(other_score)}


def test_of_identical_rows_it_is_the_edited_one_that_is_corrected(bench):
    red, blue = "2026-03-01,Red,Blue,Red", "2026-03-01,Red,Blue,Blue"
    bring(bench, "log.csv", RESULTS, red, red, blue)
    bring(bench, "log.csv", RESULTS, blue, red, blue, lookalikes="same")
    assert list(map(winners, stored(bench))) == [["Blue"], ["Red"], ["Blue"]]


def test_a_row_that_is_edited_back_is_corrected_back(bench):
    bring(bench, "log.csv", SCORES, FIRST)
    bring(bench, "log.csv", SCORES, FIRST.replace("21", "12"), lookalikes="same")
    assert "becomes Red 21 " in asked(bench, "log.csv", SCORES, FIRST, SECOND)
    bring(bench, "log.csv", SCORES, FIRST, SECOND, lookalikes="same")
    assert scores(bench) == [[21, 18], [15, 20]]


def test_sorting_a_sheet_and_moving_its_columns_changes_nothing(bench):
    bring(bench, "log.csv", f"{SCORES},Weather", f"{FIRST},wet", f"{SECOND},dry")
    rows = ["dry,Blue,20.0,red,15,2 March 2026", "wet,Red,21,Blue,18,1 March 2026"]
    assert bring(bench, "copy.csv", "Sky,Player 1,Score 1,Player 2,Score 2,Date", *rows).done is None


def test_a_new_column_fills_in_the_sessions(bench):
    bring(bench, "log.csv", SCORES, FIRST, SECOND)
    bring(bench, "other.csv", f"{SCORES},Minutes", f"{FIRST},30", f"{SECOND},40", lookalikes="same")
    assert [session.minutes for session in stored(bench)] == [30, 40]


def test_a_row_that_is_taken_out_deletes_nothing(bench):
    bring(bench, "log.csv", SCORES, FIRST, SECOND)
    asked(bench, "log.csv", SCORES, SECOND, THIRD)
    bring(bench, "log.csv", SCORES, SECOND, THIRD, lookalikes="same")
    assert scores(bench) == [[21, 18], [15, 20], [7, 9]]


def test_one_row_can_be_a_correction_while_another_is_a_new_game(bench):
    bring(bench, "log.csv", SCORES, FIRST.replace("21", "210"), SECOND, THIRD)
    rows = SCORES, FIRST, "2026-03-02,Red,7,Blue,28", THIRD
    exceptions = [answer.settings for answer in read(bench, "log.csv", *rows).error.answers[2:]]
    assert exceptions == [{"lookalikes": "same", "but": numbers} for numbers in ("1,2", "1", "2")]
    bring(bench, "log.csv", *rows, **exceptions[2])
    assert (bring(bench, "log.csv", *rows).done, scores(bench)) == (None, [[21, 18], [15, 20], [7, 9], [7, 28]])


def test_a_sheet_that_adds_nothing_still_holds_what_a_merge_brought(bench, other):
    bring(other, "march.csv")
    merged = send(other, bench).done
    assert (bring(bench, "march.csv").imported, bring(bench, "march.csv").done) == (0, None)
    assert (imports.undo(bench, merged.id).deleted_sessions, imports.undo(bench).deleted_sessions) == (0, 3)


def test_a_deleted_session_stays_deleted_when_its_sheet_grows(bench):
    bring(bench, "log.csv", SCORES, FIRST)
    sessions.delete(bench, 1)
    bring(bench, "log.csv", SCORES, FIRST, SECOND)
    assert scores(bench) == [[15, 20]]


def test_corrections_by_hand_and_renames_outlast_a_longer_copy(bench):
    bring(bench, "log.csv", SCORES, FIRST)
    sessions.edit(bench, 1, players=[{"score": 5}, {}], played_on=date(2026, 1, 1))
    people.rename(bench, "Red", "Rose")
    bring(bench, "log.csv", SCORES, FIRST, SECOND)
    assert [(it.players[0].name, it.players[0].score) for it in stored(bench)] == [("Rose", 5), ("Rose", 15)]


def test_a_cell_that_was_corrected_in_both_places_is_a_clash(bench):
    bring(bench, "typo.csv")
    sessions.edit(bench, 1, players=[{"score": 20}, {}])
    [clash] = bring(bench, "typo-mended.csv", lookalikes="same").conflicts
    assert ("yours has 20, and theirs has 21" in clash, scores(bench)[0]) == (True, [20, 18])
    assert bring(bench, "typo-mended.csv").conflicts == [clash]
    bring(bench, "typo-mended.csv", prefer="theirs")
    assert (scores(bench)[0], open_clashes(bench.journal)) == ([21, 18], [])


@pytest.mark.parametrize(("name", "clashes"), [("Redd", 0), ("Gold", 1)])
def test_a_sheet_that_names_another_person_does_not_give_them_the_feedback(name, clashes, bench):
    bring(bench, "log.csv", SCORES, FIRST)
    feedback.give(bench, 1, 0, {"fun": 1})
    report = bring(bench, "log.csv", SCORES, FIRST.replace("Red", name), lookalikes="same")
    first = bench.session(1).players[0]
    assert (len(report.conflicts), first.name, first.feedback) == (clashes, "Red" if clashes else name, {"fun": 1})


def test_an_undated_sheet_grows_only_under_its_own_name(bench):
    longer = (LOGS / "again/undated-2.csv").read_text("utf-8").splitlines()
    bring(bench, "undated-1.csv")
    asked(bench, "undated-2.csv")
    assert bring(bench, "undated-2.csv", lookalikes="new").imported == 6
    assert bring(bench, "undated-2.csv", *longer, longer[1]).imported == 1
    assert (bring(bench, "undated-1.csv").done, len(stored(bench))) == (None, 11)


def test_the_same_file_under_other_rules_is_asked_about(bench):
    bring(bench, "march.csv")
    asked(bench, "march.csv", rules="tape-worm")
    bring(bench, "march.csv", rules="tape-worm", lookalikes="same")
    assert [session.snapshot.game for session in stored(bench)] == ["tape-worm"] * 3


def test_a_row_for_a_game_that_was_logged_by_hand_adds_only_what_that_lacks(bench):
    players = [Player("Blue", score=18), Player("Red", score=21)]
    sessions.log(bench, "shape-wars", players, played_on=date(2026, 3, 1), notes="Close.", first=0)
    asked(bench, "log.csv", f"{SCORES},Minutes", f"{FIRST},30")
    bring(bench, "log.csv", f"{SCORES},Minutes", f"{FIRST},30", lookalikes="same")
    [session] = stored(bench)
    assert (session.minutes, session.notes, session.first, scores(bench)) == (30, "Close.", 0, [[18, 21]])


def test_a_row_for_a_game_on_the_screen_leaves_it_its_moves(bench, other):
    game = play_out(bench, play.start(bench, "shape-wars,size=4", [Player("Red"), Player("Blue")], seed=1))
    row = f"{game.played_on},Red,{game.players[0].score},Blue,{game.players[1].score}"
    for laptop in (bench, other):
        bring(laptop, "log.csv", SCORES, row, rules="shape-wars,size=4", lookalikes="same")
    for source, to in [(other, bench), (bench, other)]:
        assert (send(source, to).conflicts, [it.actions for it in stored(to)]) == ([], [game.actions])


def test_an_edited_row_of_gridwrights_own_sheet_is_a_correction_but_an_old_one_is_not(bench):
    sessions.log(bench, "shape-wars", [Player("Red", score=210), Player("Blue", score=18)])
    old = exported(bench, "csv").decode()
    assert "becomes Red 2 " in asked(bench, "own.csv", old.replace(",210,", ",2,"))
    bring(bench, "own.csv", old.replace(",210,", ",2,"), lookalikes="same")
    assert (bring(bench, "own.csv", old).done, scores(bench), winners(bench.session(1))) == (None, [[2, 18]], ["Blue"])


def test_a_play_that_was_edited_in_its_app_is_a_correction(bench):
    content = json.loads((LOGS / "bgstats.json").read_bytes())
    bring(bench, "plays.json", json.dumps(content), rules=None)
    content["plays"][0]["playerScores"][0]["score"] = "20"
    asked(bench, "plays.json", json.dumps(content), rules=None)
    assert bring(bench, "plays.json", json.dumps(content), rules=None, lookalikes="new").done is None
    bring(bench, "plays.json", json.dumps(content), rules=None, lookalikes="same")
    assert (len(stored(bench)), scores(bench)[0]) == (3, [20, 25])


@pytest.mark.parametrize(("answer", "games"), [("same", 3), ("new", 6)])
def test_plays_that_two_people_logged_in_an_app_are_asked_about_once(answer, games, bench):
    content = json.loads((LOGS / "bgstats.json").read_bytes())
    bring(bench, "mine.json", json.dumps(content), rules=None)
    for entry in content["plays"]:
        entry["uuid"] += "-theirs"
    asked(bench, "theirs.json", json.dumps(content), rules=None)
    bring(bench, "theirs.json", json.dumps(content), rules=None, lookalikes=answer)
    content["plays"].pop(0)
    assert (bring(bench, "later.json", json.dumps(content), rules=None).done, len(stored(bench))) == (None, games)


def test_undoing_an_import_spares_what_a_longer_copy_holds(bench):
    first, second = bring(bench, "march.csv").done, bring(bench, "newest-first.csv").done
    assert "3 sessions that another import also holds" in imports.undo(bench, first.id).summary
    assert len(stored(bench)) == 6
    assert (imports.undo(bench, second.id).deleted_sessions, stored(bench)) == (6, [])


def test_a_sheet_that_is_mended_after_an_undo_asks_nothing_and_its_old_copy_doubles_nothing(bench):
    bring(bench, "typo.csv")
    imports.undo(bench)
    assert bring(bench, "typo-mended.csv").imported == 2
    asked(bench, "typo.csv")
    assert sorted(scores(bench)) == [[15, 20], [21, 18]]


def test_a_later_export_leaves_undone_sessions_undone_and_the_same_file_revives_them(bench, other):
    bring(other, "march.csv")
    send(first := exported(other), bench)
    imports.undo(bench)
    bring(other, "april.csv")
    assert "you undid their import" in send(other, bench).problems[0]
    assert days(bench) == {"2026-04-15": 3}
    assert (send(first, bench).imported, len(stored(bench))) == (3, 6)


def merge(source, to, **hints):
    return imports.import_file(to, "theirs.json", exported(source), Hints(**hints))


@pytest.mark.parametrize(("answer", "games"), [("new", 10), ("same", 6)])
def test_a_swap_asks_once_about_sheets_that_overlap(answer, games, bench, other):
    bring(bench, "undated-1.csv")
    bring(other, "undated-2.csv")
    before = exported(other)
    assert (merge(other, bench).error.hint, len(stored(bench))) == ("lookalikes", 4)
    assert merge(other, bench, lookalikes=answer).conflicts == []
    assert send(before, bench).done is None
    send(bench, other)
    assert (len(stored(bench)), shared(bench)) == (games, shared(other))


def test_a_swap_asks_nothing_about_one_sheet_at_two_lengths(bench, other):
    bring(bench, "march.csv")
    bring(other, "newest-first.csv")
    theirs = exported(other)
    assert (send(bench, other).imported, send(theirs, bench).imported) == (0, 3)
    assert shared(bench) == shared(other)


def test_a_swap_of_a_sheet_and_its_mended_copy_asks_and_then_clashes(bench, other):
    bring(bench, "typo.csv")
    bring(other, "typo-mended.csv")
    assert merge(other, bench).error.hint == "lookalikes"
    [clash] = merge(other, bench, lookalikes="same").conflicts
    assert ("yours has 210, and theirs has 21" in clash, len(stored(bench))) == (True, 2)


def test_a_colleague_carries_on_a_sheet_that_came_in_an_export(bench, other):
    bring(bench, "log.csv", SCORES, FIRST)
    send(bench, other)
    assert bring(other, "ours.csv", SCORES, SECOND, FIRST).imported == 1


def test_a_correction_and_a_note_outlast_a_colleagues_undo_and_second_import(bench, other):
    bring(bench, "typo.csv")
    sessions.edit(bench, 1, players=[{"score": 21}, {}], notes="Mended.")
    feedback.give(bench, 1, 1, {"fun": 5})
    send(bench, other)
    imports.undo(other)
    bring(other, "typo.csv")
    for source, to in [(other, bench), (bench, other)]:
        assert send(source, to).conflicts == []
        first = to.session(1)
        assert (scores(to), first.notes, first.players[1].feedback) == ([[21, 18], [15, 20]], "Mended.", {"fun": 5})


def test_games_that_were_each_logged_by_hand_stay_two(bench, other):
    for laptop in (bench, other):
        sessions.log(laptop, "shape-wars", [Player("Red", score=2), Player("Blue", score=1)])
    assert send(other, bench).imported == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda it: it["logs"][0].update(rows=[[1]]),
        lambda it: it["logs"][0].update(rows=[["1", "key"]]),
        lambda it: it["readings"].update(key={"seats": 10**9}),
        lambda it: next(iter(it["readings"].values())).pop("name:1"),
        lambda it: it["sessions"][0].update(undone=True),
    ],
)
def test_an_export_with_spoilt_logs_is_refused_whole(spoil, bench, other):
    bring(other, "typo.csv")
    spoil(content := json.loads(exported(other)))
    report = imports.import_file(bench, "bad.json", json.dumps(content).encode(), Hints())
    assert ("not as Gridwright writes it" in str(report.error), bench.journal.is_empty()) == (True, True)
