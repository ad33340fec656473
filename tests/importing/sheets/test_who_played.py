"""Nobody is made up: a column, a placeholder or a second play on one date is never taken for more players."""

# ruff: noqa: E501

import pytest

from gridwright.importing.plays import Column
from gridwright.importing.sheets.origins import Origins
from gridwright.importing.sheets.tables import Row
from gridwright.journal.records import Player
from gridwright.playtest.sessions import sessions
from tests.importing.sheets.test_asking import asked, chosen, sheet, told
from tests.support.samples import stored

TWO, MORE = "shape-wars", "tape-worm"
DAY = "2026-11-01"
PAIR = "Red 12 Blue 15*"
PAIRS = f"{PAIR} | Green 18* Gold 10"


def by_player(*rows):
    return "|".join(["Date,Player,Score", *(row and f"{DAY},{row}" for row in rows)])


# fmt: off
CLEAR = [
    ("Winner,Loser,Score|Red,Blue,15-12|TBD,TBD,|t.b.c.,???,|Red,bye,|Draw,Draw,", "Red 15* Blue 12"),
    ("Players,Winner|Red vs TBA,|Red vs Blue,TBD|Red + Blue + tbc,Blue", "Red Blue | Red Blue*"),
    ("Play,Player,Score|1,Red,12|1,Blue,15|1,(pending),|2,TBD,|2,TBD,", PAIR),
    (by_player("Red,12", "", "Blue,15", "", "Green,3"), f"{PAIR} Green 3"),
]

GUESSED = [
    ("Red,Blue,Green|1st,2nd,3rd|W,L,L|2nd,-,1st", "Red* Blue Green | Red* Blue Green | Red Green*"),
    ("Red,Blue,Green|Loss,Win,Loss|Lost,Lost,Won", "Red Blue* Green | Red Blue Green*"),
    ("Red,Blue,Green|=1st,=1st,DNF|D,L,D|2,1,3", "Red* Blue* Green | Red* Blue Green* | Red Blue* Green"),
    ("Red,Blue,Turns,Red started|L,W,30,x", "^Red Blue*"),
    ("Red,Blue,Red result,Blue result|12,15,L,W", PAIR),
    ("Red,Blue,TBD|12,15,20", PAIR),
    ("Red,Blue,Winner|9,9,Blue (tiebreak)|9,9,Red on tie-break|9,4,Red by 5", "Red 9 Blue 9* | Red 9* Blue 9 | Red 9* Blue 4"),
]

DOUBTFUL = [
    (TWO, "Red,Blue,Pennies,Bonus|12,15,20,3|14,11,18,2", '"Pennies"', 'are "Red" and "Blue", with scores', f"{PAIR} | Red 14* Blue 11"),
    (TWO, "Zorp,Red,Blue|20,12,15", "has 3 players", 'are "Red" and "Blue", with scores', PAIR),
    (TWO, "Red,Blue,Zorp,Quux|12,15,20,21", "has 4 players", 'are "Red" and "Blue", with scores', PAIR),
    (TWO, "Red,Blue,Green|12,15,9", "has 3 players", 'are "Red", "Blue" and "Green"', f"{PAIR} Green 9"),
    (TWO, "Red,Blue,Max|12,15,|9,,11", '"Max"', 'are "Red", "Blue" and "Max"', f"{PAIR} | Red 9 Max 11*"),
    (TWO, "Red,Blue,Gold,Rerolls|21,18,DNP,30", '"Rerolls"', 'are "Red" and "Blue", with scores', "Red 21* Blue 18"),
    (MORE, "Red,Blue,Temperature|12,15,20", '"Temperature"', 'are "Red" and "Blue", with scores', PAIR),
    (MORE, "Red,Blue,Zorp,Winner|12,15,20,Blue", '"Zorp"', 'are "Red" and "Blue", with scores', PAIR),
    (MORE, "Red,Blue,Green|1,2,3|3,1,2|1,1,3", "not known", '"Blue" and "Green", with places', "Red* Blue Green | Red Blue* Green | Red* Blue* Green"),
    (TWO, "Red,Blue,Green,Zorp|1,2,,20|,2,1,18", "not known", '"Red", "Blue" and "Green", with places', "Red* Blue | Blue Green*"),
    (TWO, "Red,Blue|2,1", "with places", "with scores", "Red 2* Blue 1"),
    (TWO, "Red,Blue,Home,Away|12,15,L,W", "with places", 'are "Red" and "Blue", with scores', PAIR),
    (TWO, by_player("Red,12", "Blue,15", "Red,18", "Blue,10"), "which play each row is of", "repeated name starts", f"{PAIR} | Red 18* Blue 10"),
    (TWO, by_player("Red,12", "Blue,15", "", "Green,18", "Gold,10"), "which play each row is of", "blank row starts", PAIRS),
    (MORE, by_player("Red,12", "Blue,15", "", "Green,18", "Gold,10"), "which play each row is of", "one play", "Red 12 Blue 15 Green 18* Gold 10"),
    (TWO, by_player("Red,12", "Blue,15", "Green,18", "Gold,10"), "has 4 players", "every two rows", PAIRS),
    (TWO, "Player 1,Player 2,Winner|Red,Blue,Bleu", "not one of its players", "means Blue", "Red Blue*"),
    (TWO, "Red,Blue,Winner|12,15,Red (forfeit)", "not one of its players", "no winner", PAIR),
    (TWO, "Red,Blue,First|12,15,Rde", "not one of its players", "means Red", f"^{PAIR}"),
]
# fmt: on


@pytest.mark.parametrize(("source", "expected"), CLEAR)
def test_results_placeholders_and_remarks_need_no_help(bring, source, expected):
    report = bring(sheet(source), rules=MORE, dry_run=True)
    assert (report.error, told(report.sessions)) == (None, expected)


@pytest.mark.parametrize(("source", "expected"), GUESSED)
def test_results_under_names_are_proposed_rightly(bring, source, expected):
    report = bring(sheet(source), rules=MORE)
    assert (report.error.hint, told(report.sessions)) == ("accept", expected)


@pytest.mark.parametrize(("rules", "source", "cause", "meaning", "expected"), DOUBTFUL)
def test_a_doubt_is_asked_once_and_its_plays_never_come_twice(bench, bring, rules, source, cause, meaning, expected):
    error = bring(sheet(source), rules=rules).error
    assert cause in asked(error)
    hints = chosen(error, meaning)
    assert bring(sheet(source), rules=rules, **hints).error is None
    assert bring(sheet(source), rules=rules, **hints).imported == 0
    assert told(stored(bench)) == expected


def test_names_as_headings_are_a_guess_even_if_the_journal_knows_them(bench, bring):
    sessions.log(bench, MORE, [Player("Red"), Player("Blue")])
    assert bring(sheet("Red,Blue,Zorp|12,15,20"), rules=MORE).error.hint == "accept"
    assert len(stored(bench)) == 1


def test_what_was_imported_as_one_play_raises_no_question_and_is_not_split_into_more(bring):
    source = sheet(by_player("Red,12", "Blue,15", "", "Green,18", "Gold,10"))
    assert bring(source, rules=TWO, split="date").imported == 1
    for split in (None, "blank-row", "pairs"):
        report = bring(source, rules=TWO, split=split)
        assert (report.error, report.imported) == (None, 0)


def test_a_placeholder_counts_in_a_rows_key_as_any_other_word_does():
    origins = Origins([Column(0, "Winner", "winner", ())], {}, None)
    assert origins.plain("TBD") == "tbd"
    assert origins.of([Row(1, ["TBD"])])[:-2] != origins.of([Row(1, ["TBC"])])[:-2]


def test_what_a_winners_cell_said_is_kept(bring):
    (session,) = bring(sheet("Red,Blue,Winner|9,9,Blue (tiebreak)"), rules=TWO, accept=True).sessions
    assert session.extra == {"Winner": "Blue (tiebreak)"}


def test_where_the_lowest_score_wins_only_a_winner_without_it_is_pointed_out(bring):
    report = bring(sheet("Red,Blue,Winner|12,15,Red|9,4,|7,5,Red"), rules=TWO, wins="lowest", accept=True)
    assert [it for it in report.problems if "winner" in it] == [
        "The recorded winner does not have the lowest score (row 4)."
    ]
    assert [it.metrics["margin"] for it in report.sessions[:2]] == [3, 5]
