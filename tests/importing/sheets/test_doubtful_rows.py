"""Rows and columns that could be taken for something else: headings, players, plays or games."""

import pytest

from tests.importing.sheets.test_asking import asked, chosen, sheet, told
from tests.importing.sheets.test_proposals import outcomes
from tests.support.samples import stored

NIGHTS = (
    "Night,Proto,Mara,Tom,Ines,Who kicked off,Thoughts|3 Nov 2026,v1,12,15,9,Tom,slow start|,,14,11,,Mara,"
    "|10 Nov 2026,v2,8,,13,Ines,{}|,,10,10,16,Tom,"
)
FIRST_THREE = "Mara 12 ^Tom 15* Ines 9 | ^Mara 14* Tom 11 | Mara 8 ^Ines 13*"
LAST = "Mara 10 ^Tom 10 Ines 16*"
TWO = "Red 3* Blue 2 | Red 1 Blue 4*"
SEATS = "Player 1,Score 1,Player 2,Score 2"
RISING = f"{SEATS}|Red,6,Blue,3|Red,10,Blue,9|Red,12,Blue,15"


@pytest.mark.parametrize(
    ("source", "meaning", "expected"),
    [
        (
            NIGHTS.format("|,,DNF,DNF,DNF,Mara,pizza came"),
            "",
            f"{FIRST_THREE} | ^Mara Tom Ines (abandoned) | {LAST}",
        ),
        (NIGHTS.format(""), "", f"{FIRST_THREE} | {LAST}"),
        ("Red,Blue|DNF,DNF|3,2|1,4", "", f"Red Blue (abandoned) | {TWO}"),
        ("Red,Blue,Thoughts|3,2,|1,4,|DNF,abandoned,no", "", f"{TWO} | Red Blue (abandoned)"),
        ("Designer,Mara|Year,2026|Red,Blue,Notes|3,2,|1,4,", "", TWO),
        ("Night,Mood,Red,Blue|3 Nov 2026,tense,3,2|,sleepy,1,4", 'the players are "Red" and "Blue"', TWO),
        ("Date,Who,Red,Blue|3 Nov 2026,Red,3,2|,Blue,1,4", 'the players are "Red" and "Blue"', TWO),
        ("Opener,Closer,Red,Blue|Red,Blue,3,2|Blue,Red,1,4", "", TWO),
        ("Player 1,Player 2,Winner|Red,Blue,Red|Red,Blue,Blue|Red: 1, Blue: 1", "", "Red* Blue | Red Blue*"),
        (f'{SEATS}|Red,3,Blue,2|Red,1,Blue,4|"Red won 1, Blue won 1"', "", TWO),
        ("Winner,Loser|Red,Blue|Red (1),Blue (0)", "", "Red* Blue"),
        ('Player 1,Player 2,Winner|Red,Blue,Red|"Red, Blue",Gold,Gold', "", "Red* Blue | Red Blue Gold*"),
    ],
)
def test_nothing_is_stored_until_one_answer_gives_the_plays(bench, bring, source, meaning, expected):
    error = bring(sheet(source), rules="tape-worm").error
    assert (error.hint, stored(bench)) == ("accept", [])
    bring(sheet(source), rules="tape-worm", **(chosen(error, meaning) if meaning else {}) | {"accept": True})
    assert outcomes(stored(bench)) == expected


@pytest.mark.parametrize(
    ("split", "expected"),
    [(None, "Red 6* Blue 3 | Red 10* Blue 9 | Red 12 Blue 15*"), ("running-totals", "Red 12 Blue 15*")],
)
def test_under_known_headings_scores_that_happen_to_rise_raise_no_question(bring, split, expected):
    assert told(bring(sheet(RISING), rules="tape-worm", split=split).sessions) == expected


def test_a_numbered_newcomer_in_the_last_row_is_no_tally(bring):
    source = sheet("Player 1,Player 2,Winner|Red,Guest,Red|Red,Guest 2,Guest 2")
    assert told(bring(source, rules="tape-worm").sessions) == "Red* Guest | Red Guest 2*"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("Spring|Colour,Size|red,big", 'Row 2 was taken for the headings; these are not known: "Colour" and "Size"'),
        ("initials.csv", 'the headings "R", "P" and "G" are not known'),
        ('```json|{"plays": []}|```', "Markdown fence"),
        (f"Date,{SEATS}|2026-03-02,TBD,,TBD,", "none of its plays has players"),
    ],
)
def test_a_refusal_gives_its_cause(bring, source, words):
    assert words in asked(bring(sheet(source), rules="tape-worm").error)


def test_a_known_heading_is_not_called_unknown(bring):
    assert "not known" not in asked(bring(sheet("roster.csv"), rules="tape-worm").error)


def test_a_row_of_dnf_is_reported_as_abandoned(bring):
    report = bring(sheet(f"Date,{SEATS}|2026-03-02,Red,3,Blue,2|,Red,DNF,Blue,DNF"), rules="tape-worm")
    assert report.problems == [
        "Kept as an abandoned game, which nobody won (row 3).",
        "Written once for several plays, the date is carried down (row 3).",
    ]


@pytest.mark.parametrize("heading", ["Version", "Game version"])
def test_a_version_becomes_a_game_only_if_it_is_named(bench, bring, heading):
    source = sheet(f"{heading},{SEATS}|v1,Red,3,Blue,2")
    error = bring(source, labels={"*": "new-game"}).error
    assert ("Which game" in str(error), bench.journal.paper_games()) == (True, [])
    assert bring(source, dry_run=True, **error.answers[0].settings).imported == 1
    assert bring(source, labels={"v1": "new-game"}).sessions[0].snapshot.title == "v1"


def test_a_new_game_is_titled_from_its_own_column(bring):
    report = bring(sheet(f"Version,Game,{SEATS}|v1,Moles,Red,3,Blue,2"), labels={"*": "new-game"})
    assert report.sessions[0].snapshot.title == "Moles"


def test_a_list_of_too_many_players_is_refused(bring):
    error = bring("Player,Score\n" + "Guest,3\n" * 100, rules="tape-worm", split="date").error
    assert "row 2: a game needs 1 to" in str(error)
