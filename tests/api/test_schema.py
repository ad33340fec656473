"""schemathesis sends what the OpenAPI document allows and what it forbids, in this process and with fixed seeds."""

from dataclasses import replace

import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from gridwright.playtest import simulate
from gridwright_api.rest import create_app
from tests.evening import fill


def a_422_names_its_field(context, response, case):
    assert response.status_code != 422 or any(response.json().get("errors", {}).values()), response.text


CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
    a_422_names_its_field,
]
RULES = ["shape-wars", "tape-worm:pennies,pennies.count=3", "@with-coin", "duo"]


def made_likely(case, number, simulation):
    """Random ids and rules are nearly always unknown, and would never get past the first refusal."""
    if "id" in (case.path_parameters or {}):
        case.path_parameters["id"] = simulation if "simulations" in case.path else 1 + number % 6
    if "slug" in (case.path_parameters or {}):
        case.path_parameters["slug"] = "with-coin"
    if isinstance(case.body, dict) and isinstance(case.body.get("seat"), int):
        case.body["seat"] %= 3
    for sent in (case.query, case.body):
        for name in {"rules", "spec"} & set(sent if isinstance(sent, dict) else ()):
            sent[name] = RULES[:2] if isinstance(sent[name], list) else RULES[number % len(RULES)]


def two_games(asked):
    return simulate.Simulation([replace(plan, games=2, probes=()) for plan in asked.plans])


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_no_reply_is_a_500_or_outside_its_schema(mode, bench, monkeypatch):
    fill(bench)
    # Up to ten million games may be asked for, and two show the shape of a reply as well.
    run = simulate.run
    monkeypatch.setattr(simulate, "run", lambda *given: run(*given[:2], two_games(given[2]), given[3]))
    app = create_app(bench)
    simulation = app.test_client().post("/api/simulations", json={"rules": RULES[:2]}).json["id"]
    document = schemathesis.openapi.from_wsgi("/api/openapi.json", app)
    statuses = set()
    for operation in (it.ok() for it in document.get_all_operations()):

        @settings(max_examples=25)
        @given(operation.as_strategy(generation_mode=mode))
        def send(case):
            case.call_and_validate(checks=CHECKS)
            made_likely(case, len(repr([case.query, case.body, case.path_parameters])), simulation)
            statuses.add(case.call_and_validate(checks=CHECKS).status_code)

        # An operation that takes nothing cannot be sent anything wrong.
        if mode.value == "positive" or list(operation.iter_parameters()) or list(operation.body):
            send()
    assert statuses >= {200, 422}
