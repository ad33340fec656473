"""Retitling and removing a game on paper."""

import pytest

from gridwright.engine import RulesError
from gridwright.exchange import imports
from gridwright.importing.plays import Hints
from gridwright.journal.records import Player
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.rules import diary, paper_games, rule_sets
from gridwright.playtest.sessions import sessions
from tests.support.laptops import opening, send

PLAYERS = [Player("Red", score=1), Player("Blue", score=2)]


@pytest.fixture(autouse=True)
def _moles(bench):
    paper_games.add(bench, "Moles")
    rule_sets.save(bench, "v2", "moles", tweaks=["Dig twice"])


@pytest.fixture
def other(bench, tmp_path, plugins):
    with opening(tmp_path, plugins) as laptop:
        send(bench, colleague := laptop("other"))
        yield colleague


def titles(bench):
    return [game.title for game in bench.journal.paper_games()]


def test_a_new_title_shows_everywhere_and_keeps_specs_and_sessions(bench, client):
    session = sessions.log(bench, "v2", PLAYERS)
    made_up = rule_sets.save(bench, None, "moles", tweaks=["No fog"])
    reply = client.patch("/api/games/moles", json={"title": " Deep  Diggers"}).json
    assert (reply["name"], reply["title"]) == ("moles", "Deep Diggers")
    shown = client.get(f"/api/sessions/{session.id}").json
    assert (shown["full_label"], shown["rules_id"]) == ("v2 (Deep Diggers)", bench.snapshot("moles:v2").rules_id)
    assert Labels(bench)(bench.snapshot(made_up.slug)) == "Deep Diggers + No fog"


@pytest.mark.parametrize("title", ["Shape wars", "Flood", "High water", "?"])
def test_a_title_that_is_another_games_title_or_name_is_refused(bench, title):
    paper_games.change(bench, paper_games.add(bench, "Flood").name, title="High Water")
    with pytest.raises(Invalid):
        paper_games.change(bench, "moles", title=title)
    with pytest.raises(Invalid):
        paper_games.add(bench, title)
    assert titles(bench) == ["Moles", "High Water"]


def test_only_a_game_on_paper_without_sessions_can_be_removed(bench, client):
    session = sessions.log(bench, "v2", PLAYERS)
    refused = client.patch("/api/games/moles", json={"title": "Voles", "removed": True})
    assert (refused.status_code, titles(bench)) == (422, ["Moles"])
    assert "Moles has 1 session" in refused.json["message"]
    assert [client.patch(f"/api/games/{name}", json={}).status_code for name in ("shape-wars", "voles")] == [422, 404]
    sessions.delete(bench, session.id)
    assert client.patch("/api/games/moles", json={"removed": True}).status_code == 200
    assert titles(bench) == []
    sessions.restore(bench, session.id)
    assert titles(bench) == ["Moles"]


def test_its_saved_rule_sets_go_with_it_and_come_back_with_it(bench, client):
    own = rule_sets.save(bench, "v2", "shape-wars,size=9")
    paper_games.change(bench, "moles", title="Voles", removed=True)
    assert [saved["rules_id"] for saved in client.get("/api/rule-sets").json] == [own.snapshot.rules_id]
    assert [entry.game for entry in diary.entries(bench)] == ["Shape Wars"]
    assert "moles" not in {item.game for item in rule_sets.known(bench)}
    assert bench.snapshot("v2") == own.snapshot
    for reference in ("moles", "moles:v2"):
        with pytest.raises(RulesError, match="Voles has been removed"):
            bench.snapshot(reference)
    assert paper_games.add(bench, "Voles", "lowest").name == "moles"
    assert bench.snapshot("moles:v2").paper == "lowest"


def test_a_sheet_can_add_a_removed_game_again_with_another_way_to_win(bench):
    paper_games.change(bench, "moles", removed=True)
    sheet = b"Date,Game,Player 1,Score 1,Player 2,Score 2\n2026-03-01,Moles,Red,3,Blue,4\n"
    assert imports.import_file(bench, "log.csv", sheet, Hints(labels={"Moles": "new-game:lowest"})).imported == 1
    paper_games.settle_again(bench)
    assert [(game.wins, game.removed) for game in bench.journal.paper_games()] == [("lowest", False)]
    assert [player.winner for player in bench.session(1).players] == [True, False]


def test_a_title_and_a_removal_cross_and_an_undo_takes_them_back(bench, other):
    paper_games.change(bench, "moles", title="Voles")
    assert send(bench, other).changes == ['The game "Voles": it is renamed from "Moles".']
    paper_games.change(bench, "moles", removed=True)
    assert send(bench, other).changes == ['The game "Voles": it is removed.']
    assert titles(other) == []
    imports.undo(other)
    assert titles(other) == ["Voles"]


def test_an_older_copy_does_not_bring_a_removed_game_back(bench, other):
    paper_games.change(bench, "moles", removed=True)
    assert (send(other, bench).conflicts, titles(bench)) == ([], [])


def test_a_removal_never_takes_away_a_game_in_which_a_colleague_has_sessions(bench, other):
    paper_games.change(bench, "moles", removed=True)
    sessions.log(other, "v2", PLAYERS)
    assert "has sessions and stays" in send(bench, other).changes[0]
    assert send(other, bench).conflicts == []
    for laptop in (bench, other):
        assert [(entry.game, entry.sessions) for entry in diary.entries(laptop)] == [("Moles", 1)]
        sessions.log(laptop, "moles", PLAYERS)
