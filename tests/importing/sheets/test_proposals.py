"""Kinds of sheet that are easy to misread. Each is read rightly by its headings, or else stores nothing unasked."""

# ruff: noqa: E501

from datetime import date

import pytest

from gridwright.importing import values
from tests.importing.sheets.test_asking import asked, chosen, sheet, told
from tests.support.samples import stored

GAVE_UP = "Red 31* Blue 28 | Red 4 Blue 2 (abandoned)"
TWO_GAMES = "Player 1,Score 1,Player 2,Score 2,{}|Red,31,Blue,28,{}|Red,4,Blue,2,{}"
FIVE = "Red 12* Blue 7 Green 9 | Red 4 Blue 15* Green 11 | Red 8 Blue 6 Green 13* | Red 17* Blue 10 Green 2 | Red 9 Blue 14* Green 5"
PROPOSED = ""

# fmt: off
KNOWN = [
    ("unfinished.csv", f"{GAVE_UP} | Red 12 Blue 28*"),
    ("gave-up.csv", "Red 31* Blue 28 | Red 8 Blue 6 (abandoned) | Red 12 Blue 28*"),
    *((TWO_GAMES.format(*cells), GAVE_UP) for cells in [
        ("Status", "done", "abandoned"), ("Status", "", "Unfinished"), ("Completed", "TRUE", "FALSE"), ("Abandoned?", "", "x"),
        ("Winner", "Red", "ran out of time"), ("Result", "", "Cancelled"),
    ]),
    ("Play,Player,Score,Result|1,Red,31,Win|1,Blue,28,Loss|2,Red,4,DNF|2,Blue,2,DNF", GAVE_UP),
    ("Play,Player,Score,Result|1,Red,31,Win|1,Blue,28,DNF", "Red 31* Blue 28"),
    ("Player 1,Score 1,Player 2,Score 2|Red,DNF,Blue,DNF", "Red Blue (abandoned)"),
    ("Player 1,Score 1,Player 2,Score 2|Red,0,Blue,0|Red,4,Gold,2|Red,5,Blue,3", "Red 0* Blue 0* | Red 4* Gold 2 | Red 5* Blue 3"),
    (TWO_GAMES.format("Mood", "tense", "sleepy"), "Red 31* Blue 28 | Red 4* Blue 2"),
    ("Date,Player,Score|2026-03-02,Red,1|2026-03-02,Blue,2|2026-03-02,Gold,3|2026-03-02,Green,4", "Red 1 Blue 2 Gold 3 Green 4*"),
]

ASKED = [
    (TWO_GAMES.format("Finished", "x", ""), PROPOSED, GAVE_UP),
    (TWO_GAMES.format("Status", "finished", "pizza came"), PROPOSED, GAVE_UP),
    (TWO_GAMES.format("Status", "", "quit"), PROPOSED, GAVE_UP),
    (TWO_GAMES.format("State", "ok", "quit"), PROPOSED, GAVE_UP),
    (TWO_GAMES.format("Notes", "", "") + "|Name,Pts,Name,Pts", PROPOSED, "Red 31* Blue 28 | Red 4* Blue 2"),
    (TWO_GAMES.format("Notes", "", "We gave up at turn 2"), PROPOSED, GAVE_UP),
    (TWO_GAMES.format("Notes", "", "Blue gave up"), "is only text", "Red 31* Blue 28 | Red 4* Blue 2"),
    (TWO_GAMES.format("Wrapped up", "yes", "no"), "was finished", GAVE_UP),
    (TWO_GAMES.format("Winner", "Red", "fire alarm"), "was abandoned", GAVE_UP),
    (TWO_GAMES.format("Champion", "Blue", "Red"), "who won", "Red 31 Blue 28* | Red 4* Blue 2"),
    ("running-totals.csv", PROPOSED, "Red -4 Blue 5* Green -1"),
    ("Red,Blue|6,3|10,9|12,15", "running totals", "Red 12 Blue 15*"),
    ("Red,Blue|6,3|10,9|2,15", "add up", "Red 18 Blue 27*"),
    ("Red,Blue|0,0|6,3|7,9|0,0|4,1|8,2", PROPOSED, "Red 7 Blue 9* | Red 8* Blue 2"),
    ("Hand,Red,Blue|1,6,3|2,7,9|1,4,1|2,8,2", "running totals", "Red 7 Blue 9* | Red 8* Blue 2"),
    ("Play,Round,Player,Score|1,1,Red,6|1,1,Blue,3|1,2,Red,7|1,2,Blue,9", "running totals", "Red 7 Blue 9*"),
    ("names-as-footer.csv", PROPOSED, FIVE),
    ("Red,Blue|1,7|4,2|8,6|13,15", PROPOSED, "Red 1 Blue 7* | Red 4* Blue 2 | Red 8* Blue 6"),
    ("Date,Red,Blue|2026-03-02,3,2|,R,B", PROPOSED, "Red 3* Blue 2"),
    ("Date,Red,Blue|2026-03-02,3,2|2026-03-03,5,2|Wins,2,0", PROPOSED, "Red 3* Blue 2 | Red 5* Blue 2"),
    ("initials.csv", PROPOSED, "R 12* P -7 G -5 | R -4 P 15* G -11 | R -8 P -5 G 13* | R 17* P -15 G -2 | R -9 P 14* G -5"),
    ("Date,P,S,W|2026-03-02,12,7,9|2026-03-02,4,15,11", PROPOSED, "P 12* S 7 W 9 | P 4 S 15* W 11"),
    ("Max,Victor|12,7|4,15", PROPOSED, "Max 12* Victor 7 | Max 4 Victor 15*"),
    ("rounds-with-parts.csv", PROPOSED, "Red 40 Blue 45* | Red 65* Blue 50"),
    ("Game,Stint,Player,Coins,Gems|1,1,Red,9,5|1,1,Blue,4,0|1,2,Red,0,5|1,2,Blue,20,7", PROPOSED, "Red 19 Blue 31*"),
    ("shared-score.csv", PROPOSED, "Red 31* Blue 24 | Red 18 Blue 27* | Red Blue | Red 22* Green 20 | Blue* Green*"),
    ("Players,Score,Winner|Red+Blue,45,everyone|Red+Blue,Level 3 boss,nobody", PROPOSED, "Red 45* Blue 45* | Red Blue"),
    ("outcome-in-words.csv", PROPOSED, "Red Blue | Red Green | Blue Green | Red Blue | Red Green"),
    ("Players,Result|Red+Blue,Red sank early|Red+Blue,Blue found the map", PROPOSED, "Red Blue | Red Blue"),
    ("newcomer-starts-play.csv", PROPOSED, "Red 41* Blue 33 | Green 52* Red 47 | Blue 36* Red 28"),
    ("Player,Score|Red,4|Blue,3|Gold,1|Pink,9|Red,2|Blue,5", "three rows", "Red 4* Blue 3 Gold 1 | Pink 9* Red 2 Blue 5"),
    ("Player,Place|Red,1|Blue,2|Gold,1|Red,2|Blue,3", PROPOSED, "Red* Blue | Gold* Red Blue"),
    ("finishing-order.csv", PROPOSED, "Red* Blue Green | Green* Red Blue | Red* Gold | Blue* Green Gold | Red* Green Blue"),
    ("Date,1st,2nd,3rd|2026-03-02,Red,Blue,Gold|2026-03-03,Gold,Red,", PROPOSED, "Red* Blue Gold | Gold* Red"),
    ("1st,2nd|Red,Blue|Gold,Red", PROPOSED, "Red* Blue | Gold* Red"),
    ("Winner,Second,Third|Red,Blue,Gold|Gold,Red,Blue", PROPOSED, "Red* Blue Gold | Gold* Red Blue"),
    ("foreign-headings.csv", PROPOSED, "Red 31* Blue 24 | Red 18 Green 27* | Blue 29* Green 22"),
    ("Data;Gracz 1;Punkty 1;Gracz 2;Punkty 2|2026-03-02;Red;3;Blue;2", PROPOSED, "Red 3* Blue 2"),
]
# fmt: on


def outcomes(sessions):
    return " | ".join(told([session]) + " (abandoned)" * (session.status == "abandoned") for session in sessions)


@pytest.mark.parametrize(("source", "expected"), KNOWN)
def test_known_headings_need_no_question(bench, bring, source, expected):
    assert bring(sheet(source), rules="tape-worm").error is None
    assert outcomes(stored(bench)) == expected


@pytest.mark.parametrize(("source", "meaning", "expected"), ASKED)
def test_one_answer_gives_the_right_plays(bench, bring, source, meaning, expected):
    error = bring(sheet(source), rules="tape-worm").error
    assert (error.hint, stored(bench)) == ("accept", [])
    bring(sheet(source), rules="tape-worm", **(chosen(error, meaning) if meaning else {"accept": True}))
    assert outcomes(stored(bench)) == expected


@pytest.mark.parametrize(
    ("source", "hints", "expected"),
    [
        ("places-dropped.csv", {}, [[2, 1, 3], [3, 2, 1]]),
        ("Player 1,Place 1,Player 2,Place 2,Player 3,Place 3|Red,=1,Blue,=1,Gold,3rd", {}, [[1, 1, 3]]),
        ("Red,Blue,Gold|2nd,1st,DNF|W,L,L", {"accept": True}, [[2, 1, None], [None, None, None]]),
        ('Players,Notes|"Blue, Red & Gold",', {"wins": "first-named"}, [[1, 2, 3]]),
        ("Play,Player|1,Blue|1,Red", {"wins": "first-named"}, [[1, 2]]),
    ],
)
def test_places_are_kept(bring, source, hints, expected):
    sessions = bring(sheet(source), rules="tape-worm", **hints).sessions
    assert [[player.place for player in session.players] for session in sessions] == expected
    assert all(player.winner for session in sessions for player in session.players if player.place == 1)


def test_a_guess_that_leads_to_a_refusal_offers_the_reading_that_works(bring):
    source = sheet("W,L,D|12,7,9|4,15,11")
    hints = chosen(bring(source, rules="tape-worm").error, "row 1 holds the headings")
    assert told(bring(source, rules="tape-worm", **hints).sessions) == "W 12* L 7 D 9 | W 4 L 15* D 11"


def test_words_in_place_of_results_are_kept(bring):
    shared = bring(sheet("shared-score.csv"), rules="tape-worm", dry_run=True).sessions
    assert [(player.score, player.score_text) for player in shared[2].players] == [(None, "Chapter 2")] * 2
    in_words = bring(sheet("outcome-in-words.csv"), rules="tape-worm", accept=True).sessions
    assert in_words[4].extra == {"Turns": "10", "Outcome": "Easy crossing"}


def test_foreign_headings_are_named_and_none_is_offered_as_a_person(bring):
    error = bring(sheet("foreign-headings.csv"), rules="tape-worm").error
    assert '"Pisteet" are not known' in asked(error).replace(' and "Voittaja"', "")
    assert not any(role.startswith("named") for answer in error.answers for role in answer.columns.values())


@pytest.mark.parametrize(
    "source",
    [
        "roster.csv",
        "Name,Age|Red,31|Blue,24",
        "Card,Cost,Power|Warden,6,8|Tinker,3,2",
        "Pelaaja;Pisteet;Kolikot|Red;31;4",
    ],
)
def test_a_sheet_that_lists_no_plays_is_refused_even_if_accepted(bring, source):
    error = bring(sheet(source), rules="tape-worm", accept=True).error
    assert ("does not seem to list plays" in str(error), list(error.answers)) == (True, [])


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["14/03/26"], ["day-first"]),
        (["28/03/26"], ["day-first"]),
        (["14/03/26", "28/03/26"], ["day-first"]),
        (["14/12/25", "14/01/26"], ["day-first"]),
        (["26/03/14"], ["day-first", "year-first"]),
        (["25/03/24", "25/03/26"], ["day-first", "year-first"]),
    ],
)
def test_the_order_of_a_date_is_told_from_the_dates_alone(texts, expected):
    assert values.likely_orders(["day-first", "year-first"], list(map(values.readings, texts))) == expected


@pytest.mark.parametrize(("text", "year"), [("2 Mar 69", 2069), ("2 Mar 70", 1970), ("2/3/69", 2069), ("2/3/70", 1970)])
def test_two_digits_of_a_year_always_mean_the_same(text, year):
    assert values.readings(text)["day-first"] == date(year, 3, 2)
