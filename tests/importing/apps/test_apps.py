import json
from datetime import date
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest

from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.rules import paper_games
from gridwright.playtest.sessions import people, sessions
from gridwright.playtest.sessions.result_words import outcome
from tests.support.samples import starter, stored, winners


def test_bg_stats(bench, bring):
    reading = bring("bgstats.json")
    first, second, third = stored(bench)
    assert (first.snapshot.short_spec, first.played_on, starter(first)) == (
        "shape-wars:session-1",
        date(2026, 3, 1),
        "Blue",
    )
    assert ([it.score for it in first.players], first.minutes) == ([19, 25], 11)
    assert (winners(second), [it.score for it in second.players], second.minutes) == (["Red"], [None, None], None)
    assert (third.practice, winners(third), third.snapshot.short_spec) == (True, ["Blue"], "shape-wars:session-3")
    assert reading.skipped == 1
    assert all(words in " ".join(reading.problems) for words in ("Another Game", "default preset"))
    assert "example.invalid" not in repr(stored(bench))


def test_board_game_geek(bench, bring):
    reading = bring("bgg.xml")
    first, second = stored(bench)
    assert (len({it.name for it in first.players}), first.notes) == (2, "Tape & pen")
    assert (second.players[0].score, second.players[0].score_text, starter(second)) == (None, "20ish", "Blue")
    assert reading.skipped == 1
    assert all(words in " ".join(reading.problems) for words in ("3 of 104", "no players (play 13)"))


def bg_stats(*plays, names=("Red", "Blue", "Green", "Gold"), start=1, **game):
    """An export of one game. A play is its seats, or its fields with `seats`; a seat is an id, a score and marks."""
    records = []
    for number, play in enumerate(plays, start):
        fields = dict(play) if isinstance(play, dict) else {"seats": play}
        seats = [{"playerRefId": it[0], "score": it[1], **dict(*it[2:])} for it in fields.pop("seats")]
        records.append(
            {"uuid": f"u{number}", "gameRefId": 1, "playDate": "2026-04-13 19:00:00", "playerScores": seats, **fields}
        )
    people = names if isinstance(names, dict) else dict(enumerate(names, 1))
    games = [{"id": 1, "name": "Tape Worm", **game}, {"id": 2, "name": "Chess"}]
    players = [{"id": key, "name": name} for key, name in people.items()]
    return json.dumps({"players": players, "games": games, "plays": records}).encode()


def geek(*plays, start=1):
    """A list of plays, each its players' attributes, or its own with `seats`."""
    root = Element("plays")
    for number, play in enumerate(plays, start):
        fields = dict(play) if isinstance(play, dict) else {"seats": play}
        game, seats = fields.pop("game", "Tape Worm"), fields.pop("seats")
        entry = SubElement(root, "play", {"id": str(number), "date": "2026-03-14", **fields})
        SubElement(entry, "item", name=game)
        table = SubElement(entry, "players")
        for seat in seats:
            SubElement(table, "player", {key: str(value) for key, value in seat.items()})
    return tostring(root)


WON = {"winner": True}


def names(session):
    return [player.name for player in session.players]


def said(reading):
    return " ".join(reading.problems)


def test_a_co_operative_game_is_won_or_lost_by_all(bench, bring):
    bring("misread/everyone-lost.json", rules="tape-worm")
    assert [(winners(it), it.nobody_won, it.together) for it in stored(bench)] == [
        ([], True, True),
        (["Red", "Blue"], False, True),
        ([], True, True),
    ]


def test_a_traitor_who_wins_a_co_operative_game_wins_alone(bench, bring):
    traitor = bg_stats([(1, None, WON), (2, None)], [(1, None), (2, None)], cooperative=True)
    assert [winners(it) for it in bring(traitor, dry_run=True).sessions] == [["Red"], []]
    reading = bring(traitor, labels={"Tape Worm": paper_games.add(bench, "Raft", "together").name})
    assert [(winners(it), it.together) for it in stored(bench)] == [(["Red"], False), ([], True)]
    assert "Only some won this co-operative game" in said(reading)


def test_plays_with_a_traitor_are_kept_and_stay_out_of_the_players_wins(bench, bring):
    bring("misread/traitor.json", rules=paper_games.add(bench, "Lantern Vault", "together").name)
    assert [outcome(session) for session in stored(bench)] == [
        *("Everyone won", "Everyone lost", "Red wins", "Everyone won", "Blue and Green win as a team")
    ]
    (arm,) = compare_sessions(bench, ["lantern-vault"]).arms
    figures = {name: (figure.value, figure.n) for name, figure in arm.metrics.items() if figure.n}
    assert (arm.n, figures) == (5, {"players_win": (2 / 3, 3), "draws": (0, 2), "team:blue & green": (0.5, 2)})


def test_the_lowest_score_wins_where_the_file_says_so_even_after_an_edit(bench, bring):
    reading = bring("misread/lowest-wins.json", rules="tape-worm")
    sessions.edit(bench, 1, notes="Close")
    assert [winners(it) for it in stored(bench)] == [["Red"], ["Green"], ["Blue"]]
    assert ("the lowest score wins (play 1 and play 2)" in said(reading), "highest" in said(reading)) == (True, False)


@pytest.mark.parametrize(
    ("play", "game", "won", "nobody_won"),
    [
        ([(1, "3"), (2, "")], {"highestWins": False}, [], False),
        ([(1, "3"), (2, "3"), (3, "4")], {"highestWins": 0}, ["Red", "Blue"], False),
        ({"seats": [(1, "3"), (2, "9")], "manualWinner": True}, {}, [], True),
        ([(1, "3", {"winner": "false"}), (2, "9")], {}, ["Blue"], False),
        ([(1, "30")], {}, [], True),
        ([(1, "30", WON)], {}, ["Red"], False),
    ],
)
def test_no_winner_is_made_up(play, game, won, nobody_won, bring):
    (session,) = bring(bg_stats(play, **game)).sessions
    assert (winners(session), session.nobody_won) == (won, nobody_won)


def test_roles_first_timers_and_rounds_are_kept(bench, bring):
    bring("misread/role-dropped.json", rules="tape-worm")
    assert [[(it.role, it.first_time) for it in session.players] for session in stored(bench)] == [
        [("Digger", True), ("Climber", False)],
        [("Climber", False), ("Digger", False)],
        [("Climber", False), ("Digger", True)],
    ]
    assert bring(bg_stats({"seats": [(1, 1), (2, 2)], "rounds": 7}, start=9)).sessions[0].numbers == {"Rounds": 7}


def test_teams_are_kept_only_where_the_play_used_them_and_they_agree_with_the_winners(bring):
    seats = [(1, 9, {"team": "0"}), (2, 4, {"team": "1"}), (3, 9, {"team": 0}), (4, 4, {"team": "1"})]
    split = [(1, 9, {"team": "0", **WON}), *seats[1:]]
    plays = [{"seats": it, "usesTeams": used} for it, used in [(seats, True), (seats, False), (split, True)]]
    teams, alone, odd = bring(bg_stats(*plays)).sessions
    assert ([it.team for it in teams.players], winners(teams)) == (["Team 1", "Team 2"] * 2, ["Red", "Green"])
    assert {it.team for it in (*alone.players, *odd.players)} == {None}
    assert (winners(odd), odd.extra) == (["Red"], {"Teams": "Team 1, Team 2, Team 1, Team 2"})


def test_one_person_may_run_several_seats_but_anonymous_players_are_several_people(bring):
    one, several = bring(bg_stats([(1, 1), (1, 2)], [(2, 1), (2, 2)], names=["Red", "Anonymous player"])).sessions
    assert (one.has_person_in_several_seats, several.has_person_in_several_seats) == (True, False)


def test_namesakes_stay_apart_in_every_play(bench, bring):
    reading = bring("misread/namesakes.json", rules="tape-worm")
    assert [winners(it) for it in stored(bench)] == [["Red"], ["Red 2"], ["Red 2"]]
    assert '2 people are called "Red"' in said(reading)
    (session,) = bring(bg_stats([(1, 1), (2, 2), (3, 3)], names=["Gold", "gold ", "Gold 2"], start=9)).sessions
    assert names(session) == ["Gold", "gold 3", "Gold 2"]


@pytest.mark.parametrize(
    ("later", "first", "second"),
    [
        ({1: "Red", 2: "Blue", 3: "Red", 4: "Red"}, 1, 3),
        ({7: "Red", 2: "Blue", 3: "Red", 1: "Red"}, 7, 3),
        ({1: "Red Senior", 2: "Blue", 3: "Red", 4: "Red"}, 1, 3),
    ],
    ids=["one joins", "other ids", "one is renamed in the app"],
)
def test_namesakes_keep_their_names_in_a_longer_export(later, first, second, bench, bring):
    bring(bg_stats([(1, 5), (2, 1)], [(3, 6), (2, 1)], names=["Red", "Blue", "Red"]))
    (third,) = later.keys() - {first, second, 2}
    plays = [(first, 5), (2, 1)], [(second, 6), (2, 1)], [(first, 1), (second, 2), (third, 3)]
    assert [names(it) for it in bring(bg_stats(*plays, names=later)).sessions] == [["Red", "Red 2", "Red 3"]]


def test_a_longer_export_follows_a_rename_but_not_the_correction_of_one_session(bench, bring):
    plays, everyone = [[(1, 5), (2, 1)], [(3, 6), (2, 1)]], ["Red", "Blue", "Red"]
    bring(bg_stats(*plays, names=everyone))
    people.rename(bench, "Red 2", "Rose")
    sessions.edit(bench, 1, players=[{}, {"name": "Gold"}])
    (session,) = bring(bg_stats(*plays, [(1, 1), (2, 2), (3, 3)], names=everyone)).sessions
    assert names(session) == ["Red", "Blue", "Rose"]


def test_namesakes_that_an_earlier_import_pooled_are_pointed_out(bench, bring):
    plays = [(1, 5), (2, 1)], [(3, 6), (2, 1)]
    bring(bg_stats(*plays, names=["Red", "Blue", "Red"]))
    people.rename(bench, "Red 2", "Red")
    reading = bring(bg_stats(*plays, [(1, 1), (3, 2)], names=["Red", "Blue", "Red"]))
    assert ([names(it) for it in reading.sessions], "mixed up" in said(reading)) == ([["Red", "Red 2"]], True)


@pytest.mark.parametrize("day", ["1111-01-01", "2026-03-00", "2026-03", "March 2026", "14 Mar 19.30"])
def test_a_bad_date_refuses_a_file_only_if_its_play_is_wanted(day, bring):
    pair = [{"name": "Red", "win": 1}, {"name": "Blue"}]
    for good, other, wanted in [
        (bg_stats, {"gameRefId": 2}, {"seats": [(1, 1), (2, 2)], "playDate": day}),
        (geek, {"game": "Chess"}, {"seats": pair, "date": day}),
    ]:
        assert bring(good(wanted["seats"], wanted | other), dry_run=True).imported == 1
        assert f'play 2: its date, "{day}"' in str(bring(good(wanted["seats"], wanted)).error)


def test_a_malformed_play_of_another_game_refuses_nothing_and_is_not_remarked_on(bring):
    broken = {"seats": [(99, 1)], "durationMin": "soon"}
    assert bring(bg_stats([(1, 1), (2, 2)], broken | {"gameRefId": 2})).imported == 1
    assert '"99" is missing' in str(bring(bg_stats(broken, start=5)).error)
    pair = [{"name": "Red", "win": 1}, {"name": "Blue"}]
    assert "several plays" not in said(bring(geek(pair, {"seats": pair, "quantity": "3", "game": "Chess"})))


def test_a_file_with_no_plays_to_read_says_so(bring):
    assert [str(bring(it).error) for it in (bg_stats(), geek([]))] == [
        "it has no plays",
        "none of its plays has players",
    ]


def test_board_game_geeks_color_is_a_team_where_it_is_shared_and_otherwise_a_role(bring):
    def seats(*colors):
        return [
            {"name": f"P{n}", "color": it, "win": int(it == "Wolves"), "new": int(not n)} for n, it in enumerate(colors)
        ]

    teams, roles = bring(geek(seats("Wolves", "Sheep", "Wolves", "Sheep"), seats("Wolves", "Sheep"))).sessions
    assert [(it.team, it.role) for it in teams.players] == [("Wolves", None), ("Sheep", None)] * 2
    assert [(it.team, it.role, it.first_time) for it in roles.players] == [
        (None, "Wolves", True),
        (None, "Sheep", False),
    ]


def test_board_game_geeks_accounts_tell_namesakes_apart(bring):
    one, other, blue = {"name": "Red", "userid": 20}, {"name": "Red", "userid": 10}, {"name": "Blue", "userid": 5}
    assert [names(it) for it in bring(geek([one, blue], [one, {"name": "blue"}])).sessions] == [["Red", "Blue"]] * 2
    longer = geek([one, blue], [one, {"name": "blue"}], [other, blue], [other, one])
    assert [names(it) for it in bring(longer).sessions] == [["Red 2", "Blue"], ["Red 2", "Red"]]


def test_board_game_geeks_unmarked_plays_follow_those_that_are_marked(bring):
    def seats(*scores, win=None):
        return [{"name": f"P{n}", "score": it, "win": int(n == win)} for n, it in enumerate(scores)]

    found = bring(geek(seats(1, 9, win=0), seats(8, 2), seats(5, 5), seats(4))).sessions
    assert [(winners(it), it.nobody_won) for it in found] == [(["P0"], False), (["P1"], False), ([], True), ([], True)]
    (solo,) = bring(geek(seats(4), start=9), lookalikes="new").sessions
    assert (winners(solo), solo.nobody_won) == ([], False)


def test_a_person_can_say_how_a_game_is_won_where_the_file_does_not(bring):
    def seats(win):
        return [{"name": "Red", "score": 1, "win": win}, {"name": "Blue", "score": 9, "win": win}]

    assert winners(bring(geek(seats(0)), wins="lowest", dry_run=True).sessions[0]) == ["Red"]
    found = bring(geek(seats(0), seats(1)), wins="together").sessions
    assert [(it.together, it.nobody_won) for it in found] == [(True, True), (True, False)]


NEW_GAMES = {"*": "new-game"}


def test_a_traitors_plays_are_kept_in_a_cooperative_game(bench, bring):
    assert bring("misread/traitor.json", labels=NEW_GAMES).skipped == 0
    everyone = ["Red", "Blue", "Green"]
    assert list(map(winners, stored(bench))) == [everyone, [], ["Red"], everyone, ["Blue", "Green"]]
    assert [play.together for play in stored(bench)] == [True, True, False, True, False]


def test_in_a_team_play_the_role_names_the_team(bring):
    (play,) = bring("misread/team-roles.json", labels=NEW_GAMES).sessions
    assert [(player.team, player.role, player.winner) for player in play.players] == [
        ("Owls", "Scout", True),
        ("Owls", "Cook", True),
        ("Foxes", "Pilot", False),
        ("Foxes", "Smith", False),
    ]


def test_two_teams_with_one_name_stay_two(bring):
    seats = [(1, 5, {"team": "0", "role": "Owls"}), (2, 3, {"team": "1", "role": "Owls"})]
    (play,) = bring(bg_stats({"seats": seats, "usesTeams": True})).sessions
    assert [(player.team, player.role) for player in play.players] == [("Team 1", "Owls"), ("Team 2", "Owls")]


def test_a_plays_own_scoring_counts_and_an_expansion_is_another_version(bench, bring):
    reading = bring("misread/scoring-of-a-play.json", labels=NEW_GAMES)
    together, lowest, expanded = stored(bench)
    assert (together.together, winners(together), together.snapshot.paper) == (True, ["Red", "Blue"], "highest")
    assert (winners(lowest), starter(lowest), lowest.extra) == (["Red"], "Blue", {"Who wins": "The lowest score"})
    assert [tweak.text for tweak in expanded.snapshot.tweaks] == ["With Lantern Vault: Cellars"]
    assert "does not have the highest" not in " ".join(reading.problems)


@pytest.mark.parametrize("usually", [{"highestWins": True}, {"highestWins": False}, {"cooperative": True}])
@pytest.mark.parametrize(("setting", "won"), [(1, ["Green"]), (2, ["Red"]), (4, []), (6, [])])
def test_with_no_winner_marked_a_plays_own_scoring_decides(usually, setting, won, bring):
    play = {"seats": [(1, 1), (2, 5), (3, 9)], "scoringSetting": setting}
    (session,) = bring(bg_stats(play, name="Vault", **usually), labels=NEW_GAMES).sessions
    assert (winners(session), session.together) == (won, not won)
    assert [player.team for player in session.players] == [None] * 3


def test_an_expansion_of_a_known_game_is_asked_about(bench, bring):
    data = bg_stats([(1, 3), (2, 5)], {"seats": [(1, 3), (2, 4)], "expansionPlays": [{"gameRefId": 2}]})
    answer, _ = bring(data).error.answers
    assert bring(data, **answer.settings).imported == 2
    assert [len(play.snapshot.tweaks) for play in stored(bench)] == [0, 1]
    assert (bring(data).error, len(stored(bench))) == (None, 2)


def test_ranks_and_start_positions_are_kept(bring):
    ranked = [(seat, None, {"rank": rank, "startPosition": str(4 - seat)}) for seat, rank in [(1, 2), (2, 1), (3, 3)]]
    unranked = [[(seat, None, {"rank": rank}) for seat in (1, 2)] for rank in (0, 1)]
    first, *others = bring(bg_stats(ranked, *unranked)).sessions
    assert ([player.place for player in first.players], winners(first), starter(first)) == (
        [2, 1, 3],
        ["Blue"],
        "Green",
    )
    assert first.extra == {"Start positions": "Red: 3; Blue: 2; Green: 1"}
    assert [(play.players[0].place, winners(play)) for play in others] == [(None, [])] * 2
