from dataclasses import replace

import pytest

from gridwright.journal.records import Player
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.rules import paper_games
from gridwright.playtest.sessions import people, sessions
from gridwright.playtest.sessions.results import settled, warnings
from gridwright.playtest.table import play

NAMES = ["Red", "Blue", "Green", "Gold"]


@pytest.fixture
def log(bench):
    """Logs a game on paper. `teams` has a letter for each seat, or a dash."""
    for wins in ("highest", "lowest", "together"):
        paper_games.add(bench, wins, wins)

    def log(scores, teams="----", won=(), rules="highest", **details):
        players = [
            Player(name, score=score, team=team.strip("-") or None, winner=name in won)
            for name, score, team in zip(NAMES, scores, teams, strict=False)
        ]
        session = sessions.log(bench, rules, players, **details)
        assert settled(session) == session
        return session

    return log


def winners(session):
    return [player.name for player in session.players if player.winner]


@pytest.mark.parametrize(
    ("scores", "teams", "expected", "margin"),
    [
        ([21, None, None, 18], "AaBB", ["Red", "Blue"], 3),
        ([21, 21, 18, 18], "AABB", ["Red", "Blue"], 3),
        ([12, 1, 8, 8], "AABB", ["Green", "Gold"], 3),
        ([10, 10, 15], "AA-", ["Green"], 5),
    ],
)
def test_a_teams_score_is_given_once_repeated_or_by_seat(log, scores, teams, expected, margin):
    session = log(scores, teams, first=1)
    assert (winners(session), warnings(session)) == (expected, [])
    assert session.metrics == {"draws": 0, "first_mover": "Blue" in expected, "margin": margin}


@pytest.mark.parametrize(("scores", "teams"), [([10, 7, 15], "AAB"), ([10, None, 8, 7], "AABB")])
def test_team_scores_that_could_mean_two_things_name_no_winner(log, scores, teams):
    session = log(scores, teams, first=0)
    assert (winners(session), session.metrics, session.nobody_won) == ([], {}, False)
    assert "Say which team won" in warnings(session)[0]


def test_one_member_wins_for_the_team_and_only_two_teams_make_a_draw(log):
    assert winners(log([None] * 4, "ABAB", won=["Gold"])) == ["Blue", "Gold"]
    assert log([0.1, 0.2, 0.3, 0], "AABB", first=0).metrics == {"draws": 1, "first_mover": 0.5, "margin": 0}
    assert warnings(log([1, 1, 2, 2], "AABB", won=["Red"])) == ["The recorded winner does not have the highest score."]


def test_the_lowest_score_wins_where_the_game_says_so(log):
    session = log([30, 4, 9], rules="lowest", first=1)
    assert (winners(session), warnings(session)) == (["Blue"], [])
    assert session.metrics == {"draws": 0, "first_mover": 1, "margin": 5}
    assert warnings(log([30, 4], rules="lowest", won=["Red"])) == [
        "The recorded winner does not have the lowest score."
    ]


@pytest.mark.parametrize(
    ("scores", "how"),
    [([7, None], {"rules": "together"}), ([7, 7], {"together": True}), ([7, 7], {"teams": "AA"}), ([7], {})],
)
def test_with_nobody_to_beat_a_game_is_won_lost_or_only_scored(log, scores, how):
    games = [log(scores, first=0, **how, **end) for end in ({"won": ["Red"]}, {"nobody_won": True}, {})]
    assert [winners(it) for it in games] == [NAMES[: len(scores)], [], []]
    assert [it.metrics for it in games] == [
        {"players_win": 1, "players_score": 7},
        {"players_win": 0, "players_score": 7},
        {"players_score": 7},
    ]
    assert [warnings(it) for it in games] == [
        [],
        [],
        ["It is not said whether this game was won or lost, so only its score counts."],
    ]


def test_a_loss_for_everyone_lasts_until_it_is_taken_back(log, bench):
    session = log([21, 18], nobody_won=True)
    for change in ({"players": [{"winner": False}, {"score": 2}]}, {"status": "abandoned"}, {"status": "finished"}):
        session = sessions.edit(bench, session.id, **change)
    assert (session.nobody_won, session.metrics) == (True, {"players_win": 0})
    assert winners(sessions.edit(bench, session.id, nobody_won=False)) == ["Red"]
    assert sessions.edit(bench, session.id, nobody_won=True).nobody_won
    with pytest.raises(Invalid, match="not both"):
        sessions.edit(bench, session.id, nobody_won=True, players=[{}, {"winner": True}])
    with pytest.raises(Invalid, match="not both"):
        log([1, 2], won=["Red"], nobody_won=True)


@pytest.mark.parametrize(("scores", "expected"), [([21, 18], ["Red"]), ([None, None], [])])
def test_resuming_an_imported_abandoned_play_does_not_make_it_a_loss(log, bench, scores, expected):
    stored = bench.journal.update(replace(log(scores, nobody_won=True), status="abandoned", origin="row"))
    assert winners(sessions.edit(bench, stored.id, nobody_won=False, notes="Ran out of time.")) == []
    resumed = sessions.edit(bench, stored.id, status="finished")
    assert (winners(resumed), resumed.nobody_won) == (expected, False)


@pytest.mark.parametrize("players", [[{}, {"score": None}], [{"winner": True}, {"score": None, "winner": False}]])
def test_blanking_the_losers_score_keeps_the_winner(log, bench, players):
    assert winners(sessions.edit(bench, log([21, 18]).id, players=players)) == ["Red"]


def test_a_winner_can_be_kept_against_a_corrected_score(log, bench):
    session = sessions.edit(bench, log([21, 18]).id, players=[{"score": 1}, {}], winner_recorded=True)
    assert winners(session) == ["Red"]
    assert winners(sessions.edit(bench, session.id, winner_recorded=False)) == ["Blue"]


def test_correcting_teams_or_rules_invents_no_draw(log, bench):
    with pytest.raises(Invalid, match="say who won"):
        sessions.edit(bench, log([None] * 4, "AABB", won=["Red"]).id, players=[{}, {"team": "B"}, {"team": "A"}, {}])
    moved = sessions.edit(bench, log([21, 18], rules="together").id, rules="lowest")
    assert (moved.together, winners(moved)) == (False, ["Blue"])
    assert winners(sessions.edit(bench, moved.id, rules="together")) == []


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        ([{"name": "Azure", "former_seat": 1}, {"former_seat": 2}], ["Blue", "Green"]),
        ([{"name": "Bleu"}, {"name": "Green"}], ["Blue", "Green"]),
        ([{"name": "Azure"}, {"name": "Green"}], [None, "Green"]),
        ([{"name": "Crimson"}, {"name": "Blue"}], ["Red", "Blue"]),
        ([{"name": "Blue"}, {"name": "Red"}, {"name": "Lime"}], ["Blue", "Red", "Green"]),
        ([{}, {}, {"name": "Gold", "former_seat": None}], ["Red", "Blue", None]),
        ([{}, {"name": "Red"}, {}], ["Red", "Blue", "Green"]),
    ],
)
def test_feedback_stays_with_the_person_who_gave_it(bench, players, expected):
    session = sessions.log(bench, "tape-worm", [Player(name, feedback={"worst": name}) for name in NAMES[:3]])
    assert [it.feedback.get("worst") for it in sessions.edit(bench, session.id, players=players).players] == expected


def test_numbers_are_corrected_one_at_a_time(log, bench):
    session = log([2, 1], numbers={"Rounds": 7, "Teaching": 5, "Snacks": 1, "Blank": None})
    assert sessions.edit(bench, session.id, numbers={"rounds": 8, "Snacks": None}).numbers == {
        "Rounds": 8,
        "Teaching": 5,
    }
    with pytest.raises(Invalid, match="up to 20"):
        log([2, 1], numbers={str(title): 1 for title in range(21)})


@pytest.mark.parametrize(
    "change", [{"together": True}, {"nobody_won": True}, {"players": [{"former_seat": 1}, {"former_seat": 0}]}]
)
def test_a_screen_game_keeps_its_sides(bench, change):
    session = play.start(bench, "shape-wars", [Player("Red"), Player("Blue")])
    with pytest.raises(Invalid) as refusal:
        sessions.edit(bench, session.id, **change)
    assert [refusal.value.field] == list(change)


def test_renaming_reaches_every_seat_of_a_person_and_a_team_named_after_them(bench):
    players = [Player("Red", team="Blue & Red"), Player("Blue", team="Blue & Red"), Player("red", team="Red Sox")]
    session = sessions.log(bench, "tape-worm", players)
    assert people.rename(bench, "Red", "Amber") == 1
    assert [(it.name, it.team) for it in bench.session(session.id).players] == [
        ("Amber", "Amber & Blue"),
        ("Blue", "Amber & Blue"),
        ("Amber", "Red Sox"),
    ]


def placed(bench, places, scores=(None,) * 4, won=(), rules="highest"):
    seats = zip(NAMES, places, scores, strict=False)
    players = [Player(name, place=place, score=score, winner=name in won) for name, place, score in seats]
    return sessions.log(bench, rules, players)


@pytest.mark.parametrize(
    ("places", "given", "expected", "warning"),
    [
        ([2, 1, 3], {}, ["Blue"], None),
        ([1, 1, 3], {}, ["Red", "Blue"], None),
        ([2, 1], {"scores": [5, 5]}, ["Blue"], None),
        ([1, 2], {"scores": [3, 5], "rules": "lowest"}, ["Red"], None),
        ([None, None, 3], {"scores": [5, 9, 1]}, ["Blue"], None),
        ([2, 1], {"scores": [9, 5]}, ["Blue"], "The places are not in the order of the scores."),
        ([1, 3, 2], {"scores": [9, 5, 4]}, ["Red"], "The places are not in the order of the scores."),
        ([2, 1], {"won": ["Red"]}, ["Red"], "The winner is not in first place."),
        ([1, 1], {"won": ["Red"]}, ["Red"], "Someone in first place is not a winner."),
        ([1, 5], {}, ["Red"], "A place is beyond the number of players, which is 2."),
    ],
)
def test_a_named_winner_beats_places_and_places_beat_scores(log, bench, places, given, expected, warning):
    session = bench.session(placed(bench, places, **given).id)
    assert [player.place for player in session.players] == places
    assert (winners(session), warnings(session)) == (expected, [warning] if warning else [])


def test_the_winner_follows_corrected_places(log, bench):
    session = sessions.edit(bench, placed(bench, [1, 2]).id, players=[{"place": 2}, {"place": 1}])
    assert (winners(session), session.winner_recorded) == (["Blue"], False)


@pytest.mark.parametrize(
    ("teams", "won", "details", "expected"),
    [
        ("-AA", ["Red"], {}, ["Red"]),
        ("-AA", ["Green"], {}, ["Blue", "Green"]),
        ("---", ["Red"], {"together": False}, ["Red"]),
        ("---", ["Red"], {}, NAMES[:3]),
        ("---", NAMES[:3], {"together": False}, NAMES[:3]),
        ("-AA", ["Red"], {"together": True}, NAMES[:3]),
    ],
)
def test_one_play_of_a_cooperative_game_can_have_sides_and_keeps_them(log, bench, teams, won, details, expected):
    session = log([7, 7, 7], teams, won, "together", **details)
    metrics = {"players_win": 1, "players_score": 7} if len(expected) == 3 else {"draws": 0}
    assert (winners(session), session.metrics, warnings(session)) == (expected, metrics, [])
    edited = sessions.edit(bench, session.id, rules="together", notes="Close.", players=[{"name": "Red"}, {}, {}])
    assert (edited.players, edited.together) == (session.players, session.together)


def test_a_cooperative_play_is_corrected_to_have_a_traitor_and_back(log, bench):
    session = log([None] * 3, won=["Red"], rules="together")
    with pytest.raises(Invalid, match="say who won"):
        sessions.edit(bench, session.id, players=[{}, {"team": "Crew"}, {"team": "Crew"}])
    crew = {"team": "Crew", "winner": False}
    assert winners(sessions.edit(bench, session.id, players=[{}, crew, crew])) == ["Red"]
    assert winners(sessions.edit(bench, session.id, together=True)) == NAMES[:3]


@pytest.mark.parametrize("won", [[], ["Blue"]])
def test_an_abandoned_game_has_no_winner_and_is_resumed_by_its_scores(log, bench, won):
    session = sessions.edit(bench, log([21, 18], won=won, first=0).id, status="abandoned")
    assert (winners(session), session.metrics, warnings(session)) == ([], {}, [])
    for result in ({"players": [{"winner": True}, {}]}, {"nobody_won": True}):
        with pytest.raises(Invalid, match="neither won nor lost"):
            sessions.edit(bench, session.id, **result)
    assert winners(sessions.edit(bench, session.id, status="finished")) == ["Red"]


def test_a_game_is_not_logged_as_both_abandoned_and_won(log):
    with pytest.raises(Invalid, match="neither won nor lost"):
        log([21, 18], won=["Red"], status="abandoned")
