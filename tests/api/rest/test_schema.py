"""schemathesis sends what the OpenAPI document allows and what it forbids, in this process and with fixed seeds."""

from collections import defaultdict
from dataclasses import replace

import pytest
import schemathesis
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import abort, request
from hypothesis import given, settings
from marshmallow import Schema
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from gridwright.playtest.answers import simulate
from gridwright.playtest.answers.jobs import Jobs
from gridwright.playtest.rules import paper_games
from gridwright.playtest.sessions import own_questions
from gridwright.playtest.table import links
from gridwright_api.rest import create_app
from gridwright_api.rest.blueprint import StrictParser
from tests.support.evening import fill
from tests.support.laptops import a_belief, an_exploit


def a_422_names_its_field(context, response, case):
    assert response.status_code != 422 or any(response.json().get("errors", {}).values()), response.text


CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
    a_422_names_its_field,
]
POSITIVE = schemathesis.GenerationMode.POSITIVE
RULES = ["shape-wars", "tape-worm:pennies,pennies.count=3", "@with-coin", "duo"]


def made_likely(case, number, simulation, question=None):
    """Random ids and rules are nearly always unknown, and would never get past the first refusal."""
    if "id" in (case.path_parameters or {}):
        case.path_parameters["id"] = simulation if "simulations" in case.path else 1 + number % 6
    if "slug" in (case.path_parameters or {}):
        case.path_parameters["slug"] = "with-coin"
    if "game" in (case.path_parameters or {}):
        case.path_parameters["game"] = "shape-wars"
    if "name" in (case.path_parameters or {}):
        case.path_parameters["name"] = question if "questions" in case.path else "orchard"
    if isinstance(case.body, dict) and isinstance(case.body.get("seat"), int):
        case.body["seat"] %= 3
    if isinstance(case.body, dict) and isinstance(case.body.get("session"), int):
        case.body["session"] = 1 + number % 6
    for sent in (case.query, case.body):
        for name in {"rules", "spec"} & set(sent if isinstance(sent, dict) else ()):
            sent[name] = RULES[:2] if isinstance(sent[name], list) else RULES[number % len(RULES)]


def two_games(asked):
    return simulate.Simulation([replace(plan, games=2, probes=()) for plan in asked.plans])


def noting_replies(app):
    """The statuses with which each route has answered so far."""
    statuses = defaultdict(set)

    @app.after_request
    def note(reply):
        statuses[request.endpoint].add(reply.status_code)
        if reply.direct_passthrough:  # A download, whose file schemathesis would leave open.
            reply.make_sequence()
            reply.close()
        return reply

    return statuses


def routes_under(prefix, app):
    return [it for it in app.url_map.iter_rules() if it.rule.startswith(prefix)]


def takes_something(operation):
    """That could be invalid. Any text is a well-formed name for a game."""
    return bool([given for given in operation.iter_parameters() if given.name != "game"] or list(operation.body))


@pytest.mark.slow
@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_every_public_route_is_reached_and_no_reply_is_a_500_or_outside_its_schema(mode, bench, monkeypatch):
    fill(bench)
    paper_games.add(bench, "Orchard")
    question = own_questions.add(bench, "shape-wars", "Was it tense?", "scale").name
    # Up to ten million games may be asked for, and two show the shape of a reply as well.
    run = simulate.run
    monkeypatch.setattr(simulate, "run", lambda *given: run(*given[:2], two_games(given[2]), given[3]))
    app = create_app(bench)
    statuses = noting_replies(app)
    simulation = app.test_client().post("/api/simulations", json={"rules": RULES[:2]}).json["id"]
    statuses.clear()
    document = schemathesis.openapi.from_wsgi("/api/openapi.json", app)
    for operation in (it.ok() for it in document.get_all_operations()):

        @settings(max_examples=25)
        @given(operation.as_strategy(generation_mode=mode if takes_something(operation) else POSITIVE))
        def send(case):
            case.call_and_validate(checks=CHECKS)
            made_likely(case, len(repr([case.query, case.body, case.path_parameters])), simulation, question)
            case.call_and_validate(checks=CHECKS)

        send()
    assert [it.endpoint for it in routes_under("/api/", app) if not statuses[it.endpoint] - {404}] == []
    assert set().union(*statuses.values()) >= {200, 422}


def page_document(app, path_of, monkeypatch):
    """The page's own routes have no OpenAPI document. This makes one, by seeing what each asks its parser for."""

    def note_and_stop(_, fields, *, location, **__):
        schema = Schema.from_dict(fields) if isinstance(fields, dict) else fields
        if location == "query":
            operation["parameters"] = [{"in": "query", "schema": schema}]
        else:
            operation["requestBody"] = {"required": True, "content": {"application/json": {"schema": schema}}}
        abort(400)

    document = APISpec("The page's routes", "0", "3.0.3", [MarshmallowPlugin(lambda _: None)])
    with monkeypatch.context() as patch:
        patch.setattr(StrictParser, "parse", note_and_stop)
        for route in routes_under("/_/", app):
            (method,), operation = route.methods - {"HEAD", "OPTIONS"}, {"responses": {"200": {"description": ""}}}
            app.test_client().open(path_of(route), method=method)
            document.path(path_of(route), operations={method.lower(): operation})
    loaded = schemathesis.openapi.from_dict(document.to_dict())
    loaded.app = app
    return loaded


@pytest.mark.slow
def test_every_route_of_the_page_is_reached_and_no_reply_is_a_500(bench, monkeypatch):
    def path_of(route):
        known = {"id": job if "simulations" in route.rule else 2, "other": 1, "kind": "csv", "action": "preview"}
        known |= {"job_id": job, "token": link.token, "uid": (belief if "beliefs" in route.rule else exploit).uid}
        return route.build({name: known[name] for name in route.arguments})[1]

    fill(bench)
    bench.journal.put_exploit(exploit := an_exploit(bench))
    bench.journal.put_belief(belief := a_belief(bench))
    link = links.links_to(bench, 2)[0]
    # A job may take an hour, so each is stopped as it begins.
    monkeypatch.setattr(Jobs, "_run", lambda _, job: job.stop())
    app = create_app(bench)
    statuses = noting_replies(app)
    job = app.test_client().post("/api/simulations", json={"rules": RULES[:2]}).json["id"]
    document = page_document(app, path_of, monkeypatch)
    statuses.clear()
    for operation in (it.ok() for it in document.get_all_operations()):
        for mode in schemathesis.GenerationMode if takes_something(operation) else [POSITIVE]:

            @settings(max_examples=3)
            @given(operation.as_strategy(generation_mode=mode))
            def send(case):
                made_likely(case, len(repr([case.query, case.body])), job)
                case.call_and_validate(checks=[not_a_server_error])

            send()
    assert [it.endpoint for it in routes_under("/_/", app) if not statuses[it.endpoint] - {404}] == []
