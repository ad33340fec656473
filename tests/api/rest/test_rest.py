import re

import pytest

TWO = [{"name": "Red"}, {"name": "Blue"}]
SCREEN = {"rules": "shape-wars", "players": TWO, "chance": "manual"}
PAPER = {
    "rules": "shape-wars",
    "source": "paper",
    "players": [{"name": "Red", "score": 21}, {"name": "Blue", "score": 18}],
}


def test_games_come_with_their_presets_variants_and_options(client):
    game = {it["name"]: it for it in client.get("/api/games").json}["shape-wars"]
    assert [preset["name"] for preset in game["presets"]] == ["session-1", "session-2", "session-3", "bare"]
    assert game["options"][0].items() >= {"name": "size", "default": 8, "low": 4, "high": 16}.items()
    assert {it["name"]: it for it in game["variants"]}["corner-contact"]["conflicts"] == ["diagonal-contact"]


def test_a_saved_slug_and_a_rules_id_work_in_every_route(client):
    saved = client.post("/api/rule-sets", json={"name": "Big", "rules": "shape-wars,size=10", "note": "Room."})
    assert (saved.status_code, client.get("/api/rule-sets").json) == (201, [saved.json])
    for rules in ("@big", saved.json["rules_id"]):
        assert "10 × 10" in client.get(f"/api/rules?spec={rules}").json["sheet"][0]
        for body in (SCREEN, PAPER):
            assert client.post("/api/sessions", json=body | {"rules": rules}).json["rules"] == saved.json["rules"]
    assert client.get("/api/sessions?rules=@big&limit=1&offset=1").json["total"] == 4
    assert [arm["n"] for arm in client.get("/api/compare?rules=@big&rules=@big,diagonal").json["arms"]] == [2, 0]


def test_a_game_is_played_by_version(client):
    created = client.post("/api/sessions", json=SCREEN)
    assert (created.status_code, "seed" in created.json) == (201, False)
    path = f"/api/sessions/{created.json['id']}"
    assert client.post(f"{path}/actions", json={"action": "roll 2", "version": 0}).json["version"] == 1
    assert client.post(f"{path}/actions", json={"action": "roll 2", "version": 0}).status_code == 409
    refused = client.post(f"{path}/actions", json={"action": "place b1 b2", "version": 1})
    assert (refused.status_code, refused.json["message"]) == (422, "the shape must cover your home corner")
    assert client.get(f"{path}/view").json["decision"]["input"]["sizes"] == [2]
    assert client.post(f"{path}/undo", json={"version": 1}).json["actions"] == []


def test_a_secret_hand_is_in_no_session_reply(client):
    client.post("/api/sessions", json=SCREEN | {"rules": "tape-worm,segments=1"})
    replies = [client.post("/api/sessions/1/actions", json={"action": "tear 37", "version": 0}).json]
    replies += [client.get("/api/sessions/1").json, *client.get("/api/sessions").json["items"]]
    assert [session["actions"] for session in replies] == [["tear ?"]] * 3


def test_a_session_is_corrected_deleted_and_restored(client):
    logged = client.post("/api/sessions", json=PAPER | {"notes": "Tpyo", "first": 1, "minutes": 7}).json
    fixed = client.patch("/api/sessions/1", json={"notes": "Typo", "players": logged["players"]}).json
    assert fixed == logged | {"notes": "Typo", "version": 1}
    assert client.patch("/api/sessions/1", json={"notes": "Late", "version": 0}).status_code == 409
    assert [client.delete("/api/sessions/1").status_code, client.get("/api/sessions/1").status_code] == [200, 404]
    assert client.post("/api/sessions/1/restore").json["notes"] == "Typo"


def players(**second):
    return PAPER | {"players": [{"name": "Red"}, {"name": "Blue"} | second]}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "rules"),
        (SCREEN | {"rules": "shape-wars,diagonal-contact"}, "rules"),
        (SCREEN | {"rules": "@nothing"}, "rules"),
        (SCREEN | {"rules": "0123456789ab"}, "rules"),
        (SCREEN | {"players": TWO * 2}, "players"),
        (SCREEN | {"players": [None, None]}, "players"),
        (SCREEN | {"players": PAPER["players"]}, "players"),
        (SCREEN | {"seed": 1.5}, "seed"),
        (SCREEN | {"seed": 2**63}, "seed"),
        (SCREEN | {"seed": True}, "seed"),
        (SCREEN | {"first": 1}, "first"),
        (SCREEN | {"colour": "red"}, "colour"),
        (PAPER | {"first": 2}, "first"),
        (PAPER | {"played_on": "yesterday"}, "played_on"),
        (PAPER | {"minutes": -1}, "minutes"),
        (PAPER | {"notes": "\ud800"}, "notes"),
        (PAPER | {"practice": "no"}, "practice"),
        (players(name="  "), "players"),
        (players(score=float("nan")), "players"),
        (players(score=10**400), "players"),
        (players(score="12"), "players"),
    ],
)
def test_a_bad_session_is_refused_by_field_and_nothing_is_stored(client, body, field):
    reply = client.post("/api/sessions", json=body)
    assert (reply.status_code, reply.json["code"]) == (422, 422)
    assert field in reply.json["errors"]["json"]
    assert reply.json["message"]
    assert client.get("/api/sessions").json["total"] == 0


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/api/rules", "spec"),
        ("/api/rules?spec=tape-worm:digital,pennies", "spec"),
        ("/api/sessions?limit=-1", "limit"),
        ("/api/sessions?offset=" + "9" * 30, "offset"),
        ("/api/sessions?rule=shape-wars", "rule"),
        ("/api/sessions/1/view?seat=2", "seat"),
        ("/api/sessions/1/view?step=1", "step"),
        ("/api/compare?rules=shape-wars", "rules"),
        ("/api/compare?rules=shape-wars&rules=chess", "rules"),
        ("/_/sessions/1/extensions?picked=a1", "picked"),
    ],
)
def test_a_bad_query_is_refused_by_field(client, path, field):
    client.post("/api/sessions", json=SCREEN)
    reply = client.get(path)
    assert (reply.status_code, list(reply.json["errors"]["query"])) == (422, [field])


@pytest.mark.parametrize(
    ("data", "kind", "code"),
    [
        ("{", "application/json", 400),
        ("", "application/json", 400),
        (b"\xff\xfe{", "application/json", 400),
        ("[" * 100_000, "application/json", 400),
        ('{"seed": ' + "9" * 5000 + "}", "application/json", 400),
        ("[]", "application/json", 422),
        ("null", "application/json", 422),
        ("{}", "text/plain", 415),
        (" " * 2_000_000, "application/json", 413),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_body_that_is_not_a_request_is_refused(client, data, kind, code):
    assert client.post("/api/sessions", data=data, content_type=kind).json["code"] == code


@pytest.mark.parametrize("session", ["7", "9" * 19, "9" * 5000, "-1"], ids=lambda text: text[:20])
def test_an_unknown_session_is_not_found(client, session):
    assert client.get(f"/api/sessions/{session}").json["code"] == 404


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "evil.example"}, 400),
        ({"Host": "localhost.evil.example"}, 400),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "[::1]:8765", "Origin": "http://[::1]:8765", "Sec-Fetch-Site": "same-origin"}, 201),
    ],
)
def test_only_the_servers_own_page_may_write(client, headers, code):
    assert client.post("/api/sessions", json=PAPER, headers=headers).status_code == code


def test_the_openapi_document_has_every_public_route(client):
    routes = {re.sub(r"<(?:[^:>]+:)?(\w+)>", r"{\1}", rule.rule) for rule in client.application.url_map.iter_rules()}
    documented = set(client.get("/api/openapi.json").json["paths"])
    assert documented == {route for route in routes if route.startswith("/api/")} - {"/api/openapi.json"}


def test_a_refusal_gives_its_kind_and_field_as_data(client):
    client.post("/api/sessions", json={"rules": "shape-wars", "players": [{"name": "Red"}, {"name": "Blue"}]})
    refusals = [
        client.get("/api/rules?spec=shape-wars,size=99").json,
        client.post("/api/sessions/1/actions", json={"action": "place z9", "version": 0}).json,
        client.get("/api/sessions?limit=-1").json,
    ]
    assert [(it["kind"], *(field for place in it["errors"].values() for field in place)) for it in refusals] == [
        ("rules", "spec"),
        ("action", "action"),
        ("fields", "limit"),
    ]
