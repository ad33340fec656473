"""Sheets that could be misread: each is read rightly, or asks a question whose answer reads it rightly."""

# ruff: noqa: E501

import re

import pytest

from gridwright.importing import values
from gridwright.importing.sheets.cells import answer_to
from gridwright.importing.sheets.roles import FEEDBACK_ROLES
from gridwright.playtest.sessions.feedback import QUESTIONS
from tests.support.paths import LOGS
from tests.support.samples import hints_of, stored


def sheet(source):
    return (LOGS / "misread" / source).read_text() if source.endswith(".csv") else source.replace("|", "\n") + "\n"


def told(sessions):
    """Each session as `^Red 21* Blue 18`, where ^ marks the starter and * a winner."""

    def seat(player, started):
        score = "" if player.score is None else f" {player.score:g}"
        return f"{'^' if started else ''}{player.name}{score}{'*' if player.winner else ''}"

    return " | ".join(" ".join(seat(p, n == it.first) for n, p in enumerate(it.players)) for it in sessions)


def asked(error):
    return " ".join([str(error), *error.details])


def chosen(error, meaning):
    """The hints that accept the reading with this meaning, which is the proposed one or else an answer."""
    answer = next((answer for answer in error.answers[::-1] if meaning in answer.meaning), None)
    assert answer or meaning.casefold() in asked(error).casefold()
    return {**(hints_of(answer) if answer else {}), "accept": True}


@pytest.fixture
def read(bring):
    def read(source, **hints):
        report = bring(sheet(source), **{"rules": "tape-worm", "dry_run": True, **hints})
        assert report.error is None
        return report.sessions

    return read


TEAMS = "Red 22* Blue 22* Green 17 Gold 17"
PAIR = "Red 31* Blue 24"

# fmt: off
CLEAR = [
    ("teams.csv", f"{TEAMS} | Blue 14 Red 14 Green 20* Gold 20* | Red 19* Green 19* Blue 16 Gold 16"),
    ("Team A,Team B,Team A score,Team B score|Red+Blue,Green and Gold,22,17", TEAMS),
    ('Team 1,Score 1,Team 2,Score 2,Winner|"Red, Blue",22,"Green, Gold",17,Team 1', TEAMS),
    ("Players,Score|Red & Blue vs Green & Gold,22-17", TEAMS),
    ("Play,Team,Points|1,Red/Blue,22|1,Green/Gold,17", TEAMS),
    ("Play,Player,Team,Score|1,Red,A,22|1,Blue,A,22|1,Green,B,17|1,Gold,B,17", TEAMS),
    ("Play,Player,Team,Winner|1,Red,North,South|1,Blue,South,South|1,Gold,South,South", "Red Blue* Gold*"),
    ("Player 1,Player 2,Winner,First|Red & Blue,Green & Gold,Gold & Green,Blue", "Red ^Blue Green* Gold*"),
    ("Winners,Losers|Red & Blue & Pink,Green", "Red* Blue* Pink* Green"),
    ("Team 1 player 1,Team 1 player 2,Team 1 score,Team 2 player 1,Team 2 player 2,Team 2 score|Red,Blue,22,Green,Gold,17", TEAMS),
    ("Player 1,Player 2,P1 start player,P2 start player|Red,Blue,,x", "Red ^Blue"),
    ("starter-tick.csv", "^Red 20* Blue 16 | Red 14 ^Blue 19* | Green 22* ^Red 18"),
    ("Player A,Player B,A went first,B went first,Winner|Red,Blue,FALSCH,WAHR,Red", "Red* ^Blue"),
    ("Player 1,Player 2,Player 3,Player 1 first?,Player 2 first?,Player 3 first?|Red,Blue,Gold,non,non,oui", "Red Blue ^Gold"),
    ("Player 1,Started,Score,Player 2,Started,Score|Red,,31,Blue,✔️,24", "Red 31* ^Blue 24"),
    ("Player 1,Player 2,P1 started|Red,Blue,no|Red,Blue,yes", "Red ^Blue | ^Red Blue"),
    ("named-scores.csv", "Red 31* Blue 24 | Red 18 Green 27* | Blue 22* Green 20 Gold 9"),
    ('Players,Scores|"Red, Blue","Blue: 24, Red: 31"', PAIR),
    ("Players,Scores|Red/Blue,24 Blue / 31 Red", PAIR),
    ("Date,Scores|2026-04-13,Red (31); Blue (24)", PAIR),
    ("Date,Result|2026-04-13,Red 31 - Blue 24", PAIR),
    ('Date,Players|2026-04-13,"Red 31, Blue 24"', PAIR),
    ("Players,Scores|R2+Dark Blue,Dark Blue-3+R231", "R2 31* Dark Blue -3"),
    ("number-heading.csv", "Red 20* Blue 16 | Blue 18 Green 21* | Green 15 Red 23*"),
    ("Player 1,Player 2,Winner,1,2|Red,Blue,Blue,4,5|Red,Gold,Red,,", "Red Blue* | Red* Gold"),
    ("numbered-players.csv", "Player 1 8 Player 2 10* | Player 1 12* Player 2 7 | Player 1 6 Player 2 11*"),
    ("Game,Seat,Score,Won|1,2,8,1|1,1,9,0", "Player 1 9 Player 2 8*"),
    ("Game,Player,Winner|1,1,2|1,2,2|2,1,1|2,2,1", "Player 1 Player 2* | Player 1* Player 2"),
    ("Play,Player,Points|-,-,-|1.0,1.0,8.0|1.0,2.0,10.0|```", "Player 1 8 Player 2 10*"),
    ("detail-as-player.csv", "Red 24* Blue 20 | Blue 18 Green 23* | Green 25* Red 19"),
    ("Location,Score 1,Score 2|Kitchen,31,24", "Player 1 31* Player 2 24"),
    ("Play,Player,Total,Roads,Towers|1,Red,31,6,9|1,Blue,24,18,4", PAIR),
    ("Play,Round,Player,Score|1,1,Red,31|1,1,Blue,24", PAIR),
    ("Play,Player,Place,Score|1,Red,2,20|1,Blue,1,20", "Red 20 Blue 20*"),
    ("Play,Player,Place|1,Red,2nd|1,Blue,1st|1,Gold,DNF", "Red Blue* Gold"),
    ("Play,Player,Score|G1,Red,31|,Blue,24|G2,Red,3|,Blue,2", f"{PAIR} | Red 3* Blue 2"),
    ("Play,Player,Score (low wins)|1,Red,31|1,Blue,24", "Red 31 Blue 24*"),
    ("Player,Opponent,Result|Red,Blue,Loss|Red,Blue,Win|Red,Blue,Draw", "Red Blue* | Red* Blue | Red* Blue*"),
    ("Player 1,Score 1,Player 2,Score 2|Red,31,Red,24|Guest,31,Guest,24", "Red 31* Red 24 | Guest 31* Guest 2 24"),
    ("Player 1,Score 1,Player 2,Score 2,Winner|Red,31,,,|Red,31,,,Red", "Red 31 | Red 31*"),
]

GUESSED = [
    ("Date,Red & Blue,Green & Gold|2026-04-13,22,17", TEAMS),
    ("Red score,Blue score,Winning score|31,24,31", PAIR),
    ("Dark Red,Dark Blue,Pale Gold|31,24,9", "Dark Red 31* Dark Blue 24 Pale Gold 9"),
    ("Red,Blue,Red started,Blue started|31,24,0,1|3,2,1,0", "Red 31* ^Blue 24 | ^Red 3* Blue 2"),
    ("Home,Home score,Away,Away score,Away starts|Red,31,Blue,24,ja", "Red 31* ^Blue 24"),
    ("Spring tests|Date,Red,Blue,2025,2026|2026-04-13,31,24,1,2", PAIR),
    ("Home,Home score,Home goal,Home goal score,Away,Away score|Red,31,Edges,40,Blue,24", PAIR),
    ("tally-as-player.csv", "Red 21* Blue 17 | Red 15 Blue 22* | Red 26* Blue 20 | Red 18 Blue 19*"),
    ("score-parts.csv", "Red 15* Blue 12 | Red 8 Blue 14*"),
    ("Golf: lowest score wins|Red,Blue|31,24", "Red 31 Blue 24*"),
]

DOUBTFUL = [
    ("rank-over-winner.csv", '"Winner", Blue won, but by "Rank", Red won', "turn order", "^Red 14 Blue 19* | ^Green 11 Red 17* | ^Blue 21* Green 13"),
    ("Play,Player,Position,Score|1,Red,1,14|1,Blue,2,19", "highest score is Blue's", "turn order", "^Red 14 Blue 19*"),
    ("Play,Player,Place,Score|1,Red,1,14|1,Blue,2,19", "highest score is Blue's", "lowest", "Red 14* Blue 19"),
    ("Play,Player,Place,Score|1,Red,1,14|1,Blue,2,19", "highest score is Blue's", '"Place" is right', "Red 14* Blue 19"),
    ("Play,Player,Result,Winner|1,Red,Win,Blue|1,Blue,Loss,Blue", "but by", '"Result" is not', "Red Blue*"),
    ("Player 1,Player 2,Winner,P1 won,P2 won|Red,Blue,Red,,x", "but by", '"Winner" is not', "Red Blue*"),
    ("Red,Blue,Red wins,Blue wins|3,2,1,0|2,3,1,1", "Row 3", "not the result", "Red 3* Blue 2 | Red 2 Blue 3*"),
    ("Player 1,Score 1,Player 2,Score 2,Quest,Quest points|Red,31,Blue,24,Edges,40", '"Quest"', "no player", PAIR),
    ("Player 1,Score 1,Player 2,Score 2,Guest,Guest score|Red,31,Blue,24,Gold,4", '"Guest"', "is a player", f"{PAIR} Gold 4"),
    ("Red score,Blue score,Coins|31,24,40", "not known", 'are "Red score" and "Blue score",', PAIR),
    ("Red,Blue,Red overall|31,24,90", "not known", 'are "Red" and "Blue", with scores', PAIR),
    ("Red,Blue,Red Junior|31,24,9", "not known", '"Blue" and "Red Junior"', f"{PAIR} Red Junior 9"),
    ("Red,Blue,Pot|31,24,55|3,2,5", "not known", 'are "Red" and "Blue", with scores', f"{PAIR} | Red 3* Blue 2"),
    ("Red,Blue,Lead|31,24,1|31,24,2|31,24,3", "not known", 'are "Red" and "Blue", with scores', " | ".join([PAIR] * 3)),
    ("Red,Blue,Peak|31,24,31|2,3,3", "not known", 'are "Red" and "Blue", with scores', f"{PAIR} | Red 2 Blue 3*"),
    ("Red,Blue,Red goal,Red goal score,Blue goal,Blue goal score|31,24,Edges,4,Centre,50", "not known", 'are "Red" and "Blue", with scores', PAIR),
    ("Player 1,Player 2,Player 3,Player 4,Team 1 score,Team 2 score|Red,Green,Blue,Gold,22,17", "who is in each", '"Player 1" and "Player 3"', TEAMS),
    ("Play,Stage,Player,Points|1,a,Red,30|1,a,Blue,4|1,b,Red,1|1,b,Blue,20", '"Stage"', "add up", PAIR),
    ("Player,Mon,Tue|Red,31,3|Blue,24,2", "no column of results", "column is a play", f"{PAIR} | Red 3* Blue 2"),
    ("solo-row.csv", "3 seats, but only Red", "ran every seat", "Red Blue* | Red Red Red | Red* Green"),
    ("Player count,Player 1,Player 2,Winner|2,Red,,Red", "2 seats, but only Red", "not named", "Red* Player 2"),
    ("Players,Scores|Red,31-24", "2 seats, but only Red", "ran every seat", "Red 31* Red 24"),
    ("Play,Player,Score|1,Red,31|1,Red,24|1,Blue,2", "in one play twice", "different people", "Red 31* Red 2 24 Blue 2"),
    ("Player,Score|Red,31|Red,24", "in one play twice", "solo", "Red 31 | Red 24"),
    ("rounds.csv", 'once for each "Round"', "add up", "Red 10 Blue 14* | Red 13* Blue 7"),
    ("Game,Hand,Name,Points|1,1,Red,8|,,Blue,5|,2,Blue,9|,,Red,2", '"Hand"', "of its own", "Red 8* Blue 5 | Blue 9* Red 2"),
    ("Game,Round,Red,Blue|1,1,30,4|1,2,1,20|1,Total,31,24|2,1,3,2", "several rows", "add up", f"{PAIR} | Red 3* Blue 2"),
    ("Play,Round,Player 1,Score 1,Player 2,Score 2|1,1,Red,30,Blue,4|1,2,Blue,20,Red,1", "several rows", "add up", PAIR),
    ("Play,Player,Roads,Towers,|1,Red,6,9,31|1,Blue,8,4,24", "not known", '"Column 5" is', PAIR),
    ("Play,Player,Roads,Towers|1,Red,1,30|1,Blue,20,4", "not known", "add up", PAIR),
    ("no-headings.csv", "No row of headings", "no headings", "Red 21* Blue 17 | Blue 25* Green 19 | Green 23* Red 12"),
    ("1;Red;Blue;31;24|2;Red;Gold;;", "No row of headings", "no headings", f"{PAIR} | Red Gold"),
    ("sideways.csv", "sideways", "column is a play", "Red 21* Blue 17 Green 9 | Red 14 Blue 23* Green 20 | Red 19 Blue 12 Green 25*"),
    ("Scores|Player,Game 1,Game 2,Total|Red,31,3,34|Blue,24,2,26", "sideways", "column is a play", f"{PAIR} | Red 3* Blue 2"),
    ("Player 1,Red,Gold|Player 2,Blue,Red|Winner,Blue,Gold", "sideways", "column is a play", "Red Blue* | Gold* Red"),
    ('Player 1,Player 2,Winner|"Red, Blue",Gold,Gold', "one person or a team", "a team", "Red Blue Gold*"),
    ('Player 1,Player 2,Winner|"Red, Dark",Gold,Gold', "one person or a team", "one name", "Red, Dark Gold*"),
    ("Players,Result|Red+Blue,Won|Red+Blue,Lost", "not of whom", "together", "Red* Blue* | Red Blue"),
    ("Red,Blue,Winner|1,2,Red|4,3,Blue|5,9,", "won by the lowest score", "lowest", "Red 1* Blue 2 | Red 4 Blue 3* | Red 5* Blue 9"),
]
# fmt: on


@pytest.mark.parametrize(("source", "expected"), CLEAR)
def test_a_sheet_that_is_clear_needs_no_help(read, source, expected):
    assert told(read(source)) == expected


@pytest.mark.parametrize(("source", "expected"), GUESSED)
def test_a_guess_shows_its_plays_and_stores_them_once_accepted(bench, bring, source, expected):
    proposal = bring(sheet(source), rules="tape-worm")
    assert (proposal.error.hint, told(proposal.sessions), stored(bench)) == ("accept", expected, [])
    assert proposal.error.answers[0].settings == {"accept": True}
    bring(sheet(source), rules="tape-worm", accept=True)
    assert told(stored(bench)) == expected


@pytest.mark.parametrize(("source", "cause", "meaning", "expected"), DOUBTFUL)
def test_a_doubt_names_its_cause_and_offers_the_right_reading(bench, bring, read, source, cause, meaning, expected):
    error = bring(sheet(source), rules="tape-worm").error
    assert cause in asked(error)
    assert stored(bench) == []
    assert told(read(source, **chosen(error, meaning))) == expected


def test_a_team_is_one_team_in_any_order_and_its_win_is_no_draw(read):
    found = read("teams.csv")
    assert [it.team for it in found[1].players] == [it.team for it in found[0].players]
    assert [(it.players[0].team, it.metrics["draws"]) for it in found] == [
        ("Blue & Red", 0),
        ("Blue & Red", 0),
        ("Green & Red", 0),
    ]


@pytest.mark.parametrize("hints", [{}, {"wins": "highest"}, {"wins": "lowest"}])
def test_differing_scores_are_not_added_up_between_teams_of_unequal_size(read, hints):
    found = read("Play,Player,Team,Score|1,Red,A,10|1,Blue,A,7|1,Green,B,15", **hints)
    assert told(found) == "Red 10 Blue 7 Green 15"


def test_a_place_stands_against_the_sum_of_a_larger_team(read):
    found = read("Play,Player,Team,Score,Place|1,Red,A,10,2|1,Blue,A,7,2|1,Green,B,15,1")
    assert told(found) == "Red 10 Blue 7 Green 15*"


def test_once_a_column_is_named_no_other_is_guessed_to_be(read):
    assert told(read("Red,Blue,Gold|31,24,40", columns={"Red": "named", "Blue": "named"})) == PAIR


def test_ratings_become_each_players_feedback(read):
    assert [it.feedback for it in read("ratings.csv")[0].players] == [
        {"fun": 4, "clarity": 3, "again": "yes"},
        {"fun": 2, "clarity": 2, "again": "no"},
    ]
    (wide,) = read("Player 1,Player 2,P1 fun,P2 fun,P2 would play again?,Fun|Red,Blue,4/5,2,nein,3")
    assert ([it.feedback for it in wide.players], wide.extra) == ([{"fun": 4}, {"fun": 2, "again": "no"}], {"Fun": "3"})


def test_a_rating_on_another_scale_is_only_kept(read):
    (found,) = read("Play,Player,Score,Fun,Length|1,Red,3,4,too long|1,Blue,2,9,")
    assert [it.feedback for it in found.players] == [{"length": "too long"}, {}]
    assert found.extra == {"Fun": "Red: 4; Blue: 9"}


def test_every_feedback_question_can_be_a_column():
    assert list(FEEDBACK_ROLES) == list(QUESTIONS)
    assert all(answer_to(name, str(choice)) == choice for name, it in QUESTIONS.items() for choice in it.choices)


def test_roles_first_timers_and_a_teams_own_numbers_are_kept(read):
    long = "Play,Player,Score,Role,New player,Teaching|1,Red,3,Digger,x,5|1,Blue,2,Scout,,"
    wide = "Player 1,Player 2,Role 1,Player 2 role,P1 first time?,Teaching|Red,Blue,Digger,Scout,sí,5"
    for (found,) in (read(it, columns={"Teaching": "number"}) for it in (long, wide)):
        assert [(it.role, it.first_time) for it in found.players] == [("Digger", True), ("Scout", False)]
        assert found.numbers == {"Teaching": 5}


@pytest.mark.parametrize(
    "source",
    [
        "Players,Winner|Red+Blue,Nobody|Red+Blue,Everyone",
        "Play,Player,Score,Result|1,Red,3,Loss|1,Blue,2,Loss|2,Red,3,Win|2,Blue,2,Win",
    ],
)
def test_all_can_win_or_lose_together(read, source):
    assert [(it.together, it.nobody_won, it.players[1].winner) for it in read(source)] == [
        (True, True, False),
        (True, False, True),
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("version-once.csv", "1 1 2 2"),
        ("Version,Red,Blue|v1,,|,3,2|,4,2|v2,,|,5,2", "1 1 2"),
        ("Version,Play,Player,Score|v1,1,Red,3|,1,Blue,2|,2,Red,3|,2,Blue,2|v2,3,Red,3|,3,Blue,2", "1 1 2"),
        ("Date,Version,Red,Blue|2026-04-13,v1,3,2|2026-04-13,v1,3,2|2026-04-14,,3,2|2026-04-14,v2,3,2", "1 1 3 2"),
    ],
)
def test_a_version_holds_for_the_rows_beneath_if_it_is_written_once(read, source, expected):
    found = read(
        source, rules="shape-wars:session-3", labels={f"v{n}": f"shape-wars:session-{n}" for n in (1, 2)}, accept=True
    )
    assert " ".join(it.snapshot.short_spec[-1] for it in found) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("play-number-gap.csv", "row 2 has no play number"),
        ("Play,Player,Score|1,Red,3|1,Blue,2|,Gold,1|2,Red,3|2,Blue,2", "row 4 has no play number"),
        *(
            (f"Play,Player,Score|1,Red,3|{it},Blue,2|2,Red,3", "row 3.*not a play number")
            for it in ("?", "n/a", "1.5", "-1", "x", "#REF!")
        ),
        ("Player 1,Player 2,P1 started,P2 started|Red,Blue,x,x", "row 2.*second starter"),
        ("Players,Scores|Red+Blue,Red31+Gold24", "row 2.*one score for each"),
        ("Players,Scores|Red+Blue,Red-31 Blue-24", "row 2.*minus signs"),
    ],
)
def test_a_cell_that_cannot_be_right_is_refused(bring, source, message):
    assert re.search(message, str(bring(sheet(source), rules="tape-worm").error))


def test_a_fault_in_a_play_that_is_skipped_refuses_nothing(read):
    rows = "Chess,1111-01-01,Red,Blue,Gold|Chess,03/04/2026,Red,Blue,|Tape Worm,someday,,,|Tape Worm,2026-04-13,Red,Blue,Red"
    assert told(read(f"Game,Date,Player 1,Player 2,Winner|{rows}", labels={"Chess": "skip"})) == "Red* Blue"


@pytest.mark.parametrize(
    "text", ["14 Mar 19.30", "Friday March 2026", "March 2026", "14 March", "Sat 14 Mar at 7.30pm", "2026-03", "Fri"]
)
def test_a_date_with_a_part_missing_is_no_date(text):
    assert values.readings(text) == {}


@pytest.mark.parametrize(
    "text", ["Sat 14 Mar 2026 19.30", "14 March 2026 at 7.30pm", "14.Mar.26", "Saturday, March 14th, 2026"]
)
def test_a_weekday_and_a_time_do_not_spoil_a_whole_date(text):
    assert {it.isoformat() for it in values.readings(text).values()} == {"2026-03-14"}
