from collections import Counter
from datetime import date, time

import pytest

from gridwright.journal.records import Player
from tests.support.samples import gist, starter, stored, winners, workbook


def test_a_row_a_play(bench, bring):
    bring("wide.csv")
    found = stored(bench)
    assert Counter(name for it in found for name in winners(it)) == {"Red": 2, "Blue": 2, "Añil": 1}
    assert sum(it.metrics["first_mover"] for it in found) == 4
    assert found[4].players[0] == Player("Red", score=21, score_text="12+9")
    assert (len(found), found[4].notes, found[2].snapshot.short_spec) == (
        5,
        "=more corners next time",
        "shape-wars:session-2",
    )


def test_players_as_columns(bench, bring):
    bring("names_as_columns.csv")
    assert [(len(it.players), winners(it), it.first) for it in stored(bench)] == [
        (3, ["Red", "Blue"], None),
        (2, ["Red"], None),
        (3, ["Blue"], None),
    ]


def test_a_row_a_player(bench, bring):
    bring("long.csv")
    assert [(starter(it), winners(it), it.played_on.day) for it in stored(bench)] == [
        ("Red", ["Red"], 14),
        ("Green", ["Blue"], 15),
    ]


def test_form_responses(bench, bring):
    reading = bring("form_responses.csv")
    assert [(starter(it), winners(it), len(it.players)) for it in stored(bench)] == [
        ("Blue", ["Red"], 2),
        ("Green", ["Red"], 2),
    ]
    assert stored(bench)[0].extra == {"Game:": "1", "Player A best turn score:": "6"}
    assert any("not understood" in line and "best turn score" in line for line in reading.problems)


def test_merged_cells_cover_their_rows_and_a_clock_time_is_no_length(bring):
    rows = [["Date", "Which version?", "First player", "Second player", "Winner", "Length"]]
    rows += [
        ["14/03/26", "session-1", "Red", "Blue", "Red", time(0, 12, 30)],
        [None, None, "Blue", "Red", "Red", time(12, 30)],
    ]
    found = [
        (it.played_on, it.snapshot.short_spec, starter(it), it.minutes)
        for it in bring(workbook(rows), rules="shape-wars").sessions
    ]
    assert found == [(date(2026, 3, 14), "shape-wars:session-1", *rest) for rest in [("Red", 12.5), ("Blue", None)]]


@pytest.mark.parametrize(
    "text",
    [
        "Player,Score,Player,Score\nRed,21,Blue,18\n",
        "Player,Score,Opponent,Opponent score\nRed,21,Blue,18\n",
        "Winner,Loser,Winner's score,Loser's score\nRed,Blue,21,18\n",
        "Players,Score\nRed vs Blue,21-18\n",
        "First player,Second player,Score 1,Score 2\nRed,Blue,21,18\n",
        "Game #,Player,Score,Result,Seat\n1,Red,21,Win,1\n1,Blue,18,Loss,2\n",
        "Date,Player 1,,Player 2,\n,Name,Score,Name,Score\n2026-03-01,Red,21,Blue,18\n",
        "Game #,Name,Points,Place\n7,Red,21,1\n,Blue,18,2\n",
    ],
)
def test_other_teams_layouts(text, bring):
    assert [it[2] for it in gist(bring(text, rules="shape-wars"))] == [[("Red", 21, True), ("Blue", 18, False)]]


@pytest.mark.parametrize(
    "text",
    [
        "Red's points,Score (Blue),Rounds\n21 pts,18,9\n",
        "Game,Red,Blue\n1.0,2.1E+01,\uff11\uff18\n",
        "Home,Away,Home score,Away score,Result\nRed,Blue,21,18,Home\n",
        "First,Score,Second,Score,Winner\nRed,21,Blue,18,Red wins\n",
        "1st,Score,2nd,Score\nRed,21,Blue,18\n",
        "Player 1,Player 2,Score,Went first?\nRed,Blue,21-18,yes\n",
    ],
)
def test_other_teams_layouts_that_take_a_guess(text, bring):
    assert bring(text, rules="shape-wars").error.hint == "accept"
    (play,) = gist(bring(text, rules="shape-wars", accept=True))
    assert play[2] == [("Red", 21, True), ("Blue", 18, False)]
