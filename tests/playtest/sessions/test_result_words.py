from dataclasses import replace
from datetime import date

import pytest

from gridwright.journal.records import Player
from gridwright.playtest.sessions import sessions
from gridwright.playtest.sessions.result_words import date_of, outcome, tags
from gridwright.playtest.table import play

RED, BLUE = Player("Red", score=2), Player("Blue", score=1)


def teams(*scores):
    seats = zip(["Red", "Blue", "Green", "Gold"], ["Cats", "Cats", "Dogs", "Dogs"], scores, strict=False)
    return [Player(name, team=team, score=score) for name, team, score in seats]


@pytest.mark.parametrize(
    ("players", "details", "expected", "kinds"),
    [
        ([RED, BLUE], {"practice": True}, "Red wins", ["Practice"]),
        ([RED, Player("Blue", score=2)], {}, "Red and Blue share the win", []),
        ([RED, Player("Red", score=3)], {}, "Red in seat 2 wins", ["One person, several seats"]),
        ([RED, BLUE], {"nobody_won": True}, "Nobody won", ["Lost"]),
        (teams(3, 4, 5, 1), {}, "Red and Blue win as a team", ["Teams"]),
        (teams(3, 4, 5, 2), {}, "Cats and Dogs share the win", ["Teams"]),
        (teams(3, 4, 5), {}, "No winner recorded", ["Teams"]),
        ([Player("Red", winner=True), BLUE], {"together": True}, "Everyone won", ["Together"]),
        ([RED, BLUE], {"together": True, "nobody_won": True}, "Everyone lost", ["Together", "Lost"]),
        ([RED], {"nobody_won": True}, "Red lost", ["Solo", "Lost"]),
        ([RED], {}, "Played for a score", ["Solo"]),
    ],
)
def test_a_result_on_paper_is_put_in_words(bench, players, details, expected, kinds):
    session = sessions.log(bench, "tape-worm", players, **details)
    assert (outcome(session), tags(session)) == (expected, ["Paper", *kinds])


def test_a_game_that_is_not_finished_has_no_winner(bench):
    game = play.start(bench, "shape-wars", [Player("Red"), Player("Blue")])
    assert outcome(game) == "In progress"
    assert outcome(sessions.edit(bench, game.id, status="abandoned")) == "Abandoned"


def test_two_bots_of_one_kind_are_told_apart(bench):
    moves = ["roll 1", "place a1", "roll 1", "place h8"]
    game = play.start(bench, "shape-wars:bare,pieces=1", [Player("greedy", "greedy")] * 2, "manual", actions=moves)
    assert outcome(game) == "greedy in seat 1 and greedy in seat 2 share the win"
    second_won = [replace(player, winner=seat == 1) for seat, player in enumerate(game.players)]
    assert outcome(replace(game, players=second_won)) == "greedy in seat 2 wins"


def test_an_undated_play_says_so_until_it_is_dated(bench):
    session = sessions.log(bench, "tape-worm", [RED, BLUE], played_on=date(2026, 3, 1), undated=True)
    assert date_of(sessions.edit(bench, session.id, played_on=session.played_on)) == "undated, imported 2026-03-01"
    assert date_of(sessions.edit(bench, session.id, undated=False)) == "2026-03-01"
