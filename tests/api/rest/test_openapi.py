"""The OpenAPI document, held against what the server really sends."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
import schemathesis

from gridwright.engine import Replay, RulesError, scene
from gridwright.playtest.rules import catalogue
from tests.support.client import Client, Refused, cells, guess, name


@pytest.fixture
def document(client):
    return client.get("/api/openapi.json").json


def test_every_operation_has_its_own_readable_id_and_a_summary(document):
    operations = [it for path in document["paths"].values() for method, it in path.items() if method != "parameters"]
    ids = [it["operationId"] for it in operations if it["summary"]]
    assert len(set(ids)) == len(operations)
    assert [it for it in ids if not re.fullmatch("[a-z]+(_[a-z]+)+", it)] == []


def every_rule_set(bench):
    for game in catalogue.games(bench):
        yield from (f"{game.name}:{preset.name}" for preset in game.presets)
        for variant in game.variants:
            spec = ",".join([f"{game.name}:bare", *variant.requires, variant.name])
            with suppress(RulesError):  # Some variants that are for any game need more seats, or scores.
                bench.rules(spec)
                yield spec


def test_real_views_of_every_game_and_variant_are_typed_in_full(client, document, bench):
    route, kinds, rng = schemathesis.openapi.from_dict(document)["/api/sessions/{id}/view"]["GET"], set(), Random(0)
    for spec in every_rule_set(bench):
        replay, seen = Replay(rules := bench.rules(spec), rules.player_counts[0]), set()
        while not rules.is_over(replay.state):
            step, seat = rules.step(replay.state), rules.secret_to(replay.state) or 0
            if (sort := (step.verb, len(replay.moves) > 12)) not in seen:
                seen.add(sort)
                body = {"rules": spec, "players": [{"name": "Red"}] * rules.player_counts[0], "chance": "manual"}
                id = client.post("/api/sessions", json=body | {"actions": replay.actions}).json["id"]
                route.validate_response(reply := client.get(f"/api/sessions/{id}/view?seat={seat}"))
                view = reply.json
                kinds.add(view["decision"]["input"]["kind"])
                drawn = json.loads(json.dumps(scene(replay, seat)))
                assert {key: view[key] for key in drawn} == drawn  # The schema drops nothing on the way out.
            replay.play(rules.random_action(replay.state, rng))
    documented = {it.removesuffix("Input").lower() for it in document["components"]["schemas"] if "Input" in it}
    assert kinds == documented


@pytest.mark.parametrize("rules", ["shape-wars,size=5,coin-toss", "tape-worm:bare,segments=2"])
def test_a_client_that_knows_only_the_document_plays_copies_and_reviews_a_game(client, rules):
    api, rng, players = Client(client), Random(1), [{"name": "Red"}, {"name": "Blue"}]
    session = api.create_session(rules=rules, players=players, chance="manual")
    id = session["id"]
    for _ in range(300):
        if (view := api.view_session(id=id))["over"]:
            break
        if view["decision"]["input"] is None:
            view = api.view_session(id=id, seat=view["decision"]["secret_to"])
        try:
            session = api.play_action(id=id, action=guess(view["decision"], rng), version=view["version"])
        except Refused:
            assert view["decision"]["input"]["kind"] == "cells"
    assert session["status"] == "finished"
    copy = api.create_session(rules=session["rules_id"], players=players, actions=session["actions"])
    assert (copy["players"], api.view_session(id=copy["id"])["board"]) == (session["players"], view["board"])
    api.give_feedback(id=id, seat=0, answers={"fun": 4})
    assert api.compare_rule_sets(rules=[rules] * 2)["arms"][0]["raters"] == 1


def test_boxes_give_the_cells_that_an_action_named(client):
    api, players = Client(client), [{"name": "Red"}, {"name": "Blue"}]
    id = api.create_session(rules="shape-wars", players=players, actions=["roll 4", "place a1 b1 c1 a2"])["id"]
    assert sorted(map(name, cells(api.view_session(id=id)["board"]["pieces"][0]))) == ["a1", "a2", "b1", "c1"]
