import json

import pytest

from gridwright.journal.records import Player
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import play, views
from tests.support.everything import vectors

TWO = [Player("Red"), Player("Blue")]


def acts(bench, session, *actions):
    for action in actions:
        session = play.act(bench, session.id, action, session.version)
    return session


def undo(bench, session):
    return play.undo(bench, session.id, session.version)


def seeded_to_roll(bench, spec, roll):
    return next(
        it for seed in range(99) if (it := play.start(bench, spec, TWO, seed=seed)).actions == (f"roll {roll}",)
    )


@pytest.mark.slow
@pytest.mark.parametrize("game", vectors()[::9], ids=lambda game: game["rules"])
def test_a_recorded_game_can_be_typed_in_with_its_dice(bench, game):
    session = play.start(bench, game["rules"], [Player(f"P{n}") for n in range(game["players"])], chance="manual")
    for seat, _, action in game["steps"]:
        assert views.view(bench, session.id)["decision"]["seat"] == seat
        session = acts(bench, session, action)
    assert session.status == "finished"
    assert [player.score for player in session.players] == (game["scores"] or [None] * game["players"])
    assert [seat for seat, player in enumerate(session.players) if player.winner] == game["winners"]


def test_undo_does_not_roll_a_die_afresh(bench):
    start = seeded_to_roll(bench, "shape-wars:session-1", 1)
    session, next_rolls = start, set()
    for action in ("place a1", "place h8", "respin", "place a8"):
        session = acts(bench, session, action)
        next_rolls.add(session.actions[2])
        session = undo(bench, session)
        assert session.actions == start.actions
    assert len(next_rolls) == 1
    with pytest.raises(Invalid, match="nothing to undo"):
        undo(bench, session)


def test_undo_takes_back_a_typed_die_but_passes_over_a_forced_pass(bench):
    session = acts(bench, play.start(bench, "shape-wars:bare,pieces=1,pass-if-short", TWO, "manual"), "roll 6", "pass")
    assert undo(bench, session).actions == ()


def test_undo_reopens_a_finished_game(bench):
    session = play.start(bench, "shape-wars:bare,pieces=1", TWO)
    session = undo(bench, acts(bench, session, "place a1", "place h8"))
    assert (session.status, session.metrics, [player.winner for player in session.players]) == (
        "playing",
        {},
        [False] * 2,
    )


def test_an_abandoned_game_takes_no_action_until_it_is_resumed(bench):
    session = sessions.edit(bench, play.start(bench, "shape-wars", TWO, "manual").id, status="abandoned")
    with pytest.raises(Invalid, match="abandoned"):
        acts(bench, session, "roll 1")
    assert acts(bench, sessions.edit(bench, session.id, status="playing"), "roll 1").actions == ("roll 1",)


def test_a_view_holds_only_its_own_seats_secrets(bench):
    session = acts(bench, play.start(bench, "tape-worm,segments=2,rough-tear", TWO, "manual"), "tear 37 41")
    assert "37" in json.dumps(views.view(bench, session.id, seat=0))
    for seen in (views.view(bench, session.id), views.view(bench, session.id, seat=1), bench.journal.scene(session.id)):
        assert not any(secret in json.dumps(seen) for secret in ("37", "38", "41"))


def test_a_view_gives_each_strips_points(bench):
    session = acts(bench, play.start(bench, "tape-worm:bare,segments=1", TWO), "tear 14", "tear 14")
    points = {it["action"]: it["points"] for it in views.view(bench, session.id)["decision"]["input"]["shapes"]}
    assert (points["tape a5 E 14"], points["tape a4 E 14"], len(points)) == (4, 8, 148)


def test_an_earlier_step_shows_the_board_as_it_was(bench):
    session = acts(bench, play.start(bench, "shape-wars", TWO, "manual"), "roll 1", "place a1", "roll 1", "place h8")
    seen = views.view(bench, session.id, step=2)
    assert (seen["scores"], seen["board"]["pieces"], seen["decision"]) == ([1, 0], [[(0, 0, 1, 1)], []], None)


def test_a_cell_that_is_not_lit_is_explained(bench):
    session = acts(bench, play.start(bench, "shape-wars", TWO, "manual"), "roll 3")
    assert views.why_not(bench, session.id, "e5") == "the shape must cover your home corner"
