from dataclasses import replace
from datetime import date

import pytest

from gridwright.journal.records import Filter, Player
from gridwright.playtest.bench.errors import Invalid, NotFound
from gridwright.playtest.sessions import sessions
from gridwright.playtest.sessions.results import warnings
from gridwright.playtest.table import play


def log(bench, red=21, blue=18, rules="shape-wars", **details):
    return sessions.log(bench, rules, [Player("Red", score=red), Player("Blue", score=blue)], **details)


def winners(session):
    return [player.name for player in session.players if player.winner]


def test_the_highest_score_wins_unless_a_winner_is_named(bench):
    assert (winners(log(bench)), winners(log(bench, 5, 5)), winners(log(bench, 5, None))) == (
        ["Red"],
        ["Red", "Blue"],
        [],
    )
    named = sessions.log(bench, "shape-wars", [Player("Red", score=9), Player("Blue", score=1, winner=True)])
    assert winners(named) == ["Blue"]
    assert warnings(named) == ["The recorded winner does not have the highest score."]


def test_correcting_a_score_moves_the_win_and_keeps_the_rest(bench):
    before = log(bench, first=0, minutes=9, notes="Close.", played_on=date(2026, 3, 1))
    after = sessions.edit(bench, before.id, players=[{"score": 12, "winner": True}, {"winner": False}])
    assert (winners(after), after.metrics) == (["Blue"], {"draws": 0, "first_mover": 0, "margin": 6})
    changed = {name: getattr(after, name) for name in ("players", "metrics", "version", "updated_at")}
    assert after == replace(before, **changed)


def test_a_named_winner_outlasts_a_correction(bench):
    session = sessions.edit(bench, log(bench).id, players=[{"winner": False}, {"winner": True}])
    assert winners(sessions.edit(bench, session.id, players=[{"score": 30}, {"name": "Bleu"}])) == ["Bleu"]


def test_a_paper_session_can_move_to_other_rules(bench):
    moved = sessions.edit(bench, log(bench).id, rules="shape-wars:session-1")
    assert sessions.find(bench, Filter(), "shape-wars:session-1", 10) == (1, [moved])


@pytest.mark.parametrize(
    "change", [{"rules": "tape-worm"}, {"first": 1}, {"players": [{"score": 9}, {}]}, {"status": "finished"}]
)
def test_a_screen_game_keeps_its_result(bench, change):
    session = play.start(bench, "shape-wars", [Player("Red"), Player("Blue")])
    with pytest.raises(Invalid) as refusal:
        sessions.edit(bench, session.id, notes="Lost too.", **change)
    assert [refusal.value.field] == list(change)
    assert bench.session(session.id) == session


def test_sessions_are_found_by_rules_player_and_date(bench):
    march = log(bench, played_on=date(2026, 3, 1))
    april = sessions.log(bench, "tape-worm", [Player("Añil"), Player("red")], played_on=date(2026, 4, 1))

    def ids(rules=None, **wanted):
        return [session.id for session in sessions.find(bench, Filter(**wanted), rules, 10)[1]]

    assert ids() == ids(player="RED") == [april.id, march.id]
    assert ids(player="AÑIL") == ids(since=date(2026, 4, 1)) == ids("tape-worm") == [april.id]
    assert ids(until=date(2026, 3, 1)) == ids(march.snapshot.rules_id) == [march.id]


def test_a_deleted_session_is_hidden_until_it_is_restored(bench):
    session = log(bench)
    sessions.delete(bench, session.id)
    assert [bench.journal.sessions(Filter(deleted=it), 9)[0] for it in (False, True)] == [0, 1]
    with pytest.raises(NotFound, match="restore"):
        bench.session(session.id)
    assert sessions.restore(bench, session.id).players == session.players
    assert bench.journal.sessions(Filter(), 9)[0] == 1


def test_a_future_date_and_a_repeated_name_are_kept_with_a_warning(bench):
    session = sessions.log(bench, "shape-wars", [Player("Red", winner=True), Player("red")], played_on=date(2962, 1, 1))
    assert warnings(session) == [
        "Red is in several seats, so this game is counted apart, like practice."
        " If they are different people, give them different names.",
        "Its date is in the future.",
    ]
