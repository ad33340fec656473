"""A whole or partial game in one request."""

from random import Random

import pytest

from gridwright import load_rules
from gridwright.engine import MOST_ACTIONS
from tests.support.waiting import until

TWO = [{"name": "Red"}, {"name": "Blue"}]
OPENING = ["roll 2", "place a1 a2"]


def stored(client, actions, **more):
    return client.post("/api/sessions", json={"rules": "shape-wars", "players": TWO, "actions": actions} | more)


def whole_game(spec, plugins, players=2):
    rules, rng, actions = load_rules(spec, plugins), Random(3), []
    state = rules.start(players)
    while not rules.is_over(state):
        actions.append(str(rules.random_action(state, rng)))
        state = rules.apply(state, actions[-1])
    return actions, rules.scores(state), rules.winners(state)


@pytest.mark.parametrize("chance", ["auto", "manual"])
@pytest.mark.parametrize("spec", ["shape-wars,coin-toss", "tape-worm:bare,segments=2"])
def test_a_whole_game_is_stored_as_given_and_no_time_is_made_up(client, plugins, spec, chance):
    actions, scores, winners = whole_game(spec, plugins)
    session = stored(client, actions, rules=spec, chance=chance).json
    assert (session["status"], session["actions"], session["minutes"]) == ("finished", actions, None)
    assert [(it["score"], it["winner"]) for it in session["players"]] == [(scores[n], n in winners) for n in (0, 1)]
    assert client.get("/api/compare", query_string={"rules": [spec] * 2}).json["arms"][0]["n"] == 1


@pytest.mark.parametrize(
    ("actions", "index", "reason"),
    [
        (["roll 2", "place b1 b2"], 1, "must cover your home corner"),
        (["place a1 a2"], 0, "roll"),
        ([*OPENING, "roll 7"], 2, "roll 7"),
    ],
)
def test_a_refused_action_is_named_by_its_index_and_nothing_is_stored(client, actions, index, reason):
    reply = stored(client, actions)
    assert (reply.status_code, reply.json["kind"]) == (422, "action")
    assert reply.json["errors"] == {"json": {"actions": {str(index): [reply.json["message"]]}}}
    assert f"actions.{index}" in reply.json["message"]
    assert reason in reply.json["message"]
    assert client.get("/api/sessions").json["total"] == 0


def test_an_action_after_the_end_or_past_the_limit_is_refused(client, plugins):
    actions, *_ = whole_game("shape-wars", plugins)
    assert list(stored(client, [*actions, "pass"]).json["errors"]["json"]["actions"]) == [str(len(actions))]
    assert str(MOST_ACTIONS) in stored(client, ["pass"] * (MOST_ACTIONS + 1)).json["message"].replace(",", "")


def test_the_computer_rolls_on_from_the_end_of_the_list_and_undo_keeps_the_rolls_before(client):
    session = stored(client, OPENING).json
    assert (session["actions"][:2], len(session["actions"])) == (OPENING, 3)
    assert client.post("/api/sessions/1/undo", json={"version": 0}).json["actions"] == ["roll 2"]
    again = client.post("/api/sessions/1/actions", json={"action": OPENING[1], "version": 1}).json
    assert again["actions"] == session["actions"]


def test_a_game_is_timed_only_if_all_of_it_was(client):
    minutes = []
    for actions, more in [(["roll 2"], {}), ([*OPENING, "roll 2"], {}), ([*OPENING, "roll 2"], {"minutes": 4})]:
        path = f"/api/sessions/{stored(client, actions, **more).json['id']}/actions"
        action = "place a1 a2" if len(actions) == 1 else "place h8 h7"
        minutes.append(client.post(path, json={"action": action, "version": 0}).json["minutes"])
    assert minutes == [pytest.approx(0, abs=0.9), None, pytest.approx(4, abs=0.9)]


def test_a_bot_plays_on_from_the_moves_given_for_it_and_the_game_is_not_peoples(client):
    session = stored(client, OPENING, players=[{"bot": "random"}] * 2).json
    assert session["actions"][:2] == OPENING
    until(lambda: client.get("/api/sessions/1").json["status"] == "finished")
    assert client.get("/api/compare?rules=shape-wars&rules=shape-wars").json["arms"][0]["n"] == 0


def test_a_secret_that_is_given_stays_a_secret(client):
    assert stored(client, ["tear 37"], rules="tape-worm,segments=1", chance="manual").json["actions"] == ["tear ?"]


def test_a_team_that_the_rules_lack_shares_no_win(client, plugins):
    spec = "tape-worm:bare,segments=2"
    actions, _, winners = whole_game(spec, plugins, 4)
    names = [{"name": name} for name in ("Red", "Blue", "Gold", "Green")]
    teams = [it | {"team": team} for it, team in zip(names, "ABAB", strict=True)]
    plain, teamed = (stored(client, actions, rules=spec, players=it).json for it in (names, teams))
    assert len(winners) == 1
    assert [seat for seat, it in enumerate(teamed["players"]) if it["winner"]] == winners
    assert teamed["metrics"] == plain["metrics"]
    assert teamed["warnings"] == ["These rules have no teams on the screen, so each seat won or lost alone."]


def test_people_keep_their_teams_and_roles_but_a_rematch_is_nobodys_first_time(client):
    red = {"name": "Red", "team": "North", "role": "Digger", "first_time": True}
    stored(client, OPENING, players=[red, {"name": "Blue"}])
    client.post("/_/sessions/1/branch", json={"step": 1})
    client.post("/_/sessions/1/rematch")
    seated = [client.get(f"/api/sessions/{id}").json["players"][seat] for id, seat in [(1, 0), (2, 0), (3, 1)]]
    assert [{name: it[name] for name in red} for it in seated] == [red, red, red | {"first_time": False}]
