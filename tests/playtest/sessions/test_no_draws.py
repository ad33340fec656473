from dataclasses import replace

import pytest

from gridwright.journal.records import Player
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.sessions import sessions

BOTH_WIN = [Player("Red", winner=True), Player("Blue", winner=True)]
RED_WINS = [Player("Red", winner=True), Player("Blue")]


@pytest.mark.parametrize("game", ["hex", "amazons", "domineering"])
@pytest.mark.parametrize("players", [BOTH_WIN, [Player("Red", place=1), Player("Blue", place=1)]])
def test_a_game_that_cannot_be_drawn_is_not_logged_with_two_winners(bench, game, players):
    with pytest.raises(Invalid, match="cannot end in a draw"):
        sessions.log(bench, game, players)
    assert bench.journal.session(1) is None


def test_nor_is_it_corrected_to_a_draw(bench):
    won, drawn = sessions.log(bench, "hex", RED_WINS), sessions.log(bench, "reversi", BOTH_WIN)
    with pytest.raises(Invalid, match="cannot end in a draw"):
        sessions.edit(bench, won.id, players=[{}, {"winner": True}])
    with pytest.raises(Invalid, match="cannot end in a draw"):
        sessions.edit(bench, drawn.id, rules="hex")


def test_one_that_was_stored_with_two_winners_can_still_be_annotated(bench):
    stored = bench.journal.update(replace(sessions.log(bench, "hex", RED_WINS), players=BOTH_WIN))
    assert sessions.edit(bench, stored.id, notes="Who won?").notes == "Who won?"


def test_its_draws_are_not_shown(bench, client):
    for rules in ("hex,size=3", "hex,size=4"):
        sessions.log(bench, rules, RED_WINS, first=0)
    addresses = ("/_/sessions/1/beside/2", "/_/report?rules=hex,size=3&rules=hex,size=4", "/_/sweep-choices?rules=hex")
    shown = [client.get(address).text for address in addresses]
    assert [("First mover" in text, "Draws" in text) for text in shown] == [(True, False)] * 3
