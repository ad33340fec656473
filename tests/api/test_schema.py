"""schemathesis sends what the OpenAPI document allows and what it forbids, in this process and with fixed seeds."""

import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from gridwright_api.rest import create_app
from tests.evening import fill

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
RULES = ["shape-wars", "tape-worm:pennies,pennies.count=3", "@with-coin", "duo"]


def made_likely(case, number):
    """Random ids and rules are nearly always unknown, and would never get past the first refusal."""
    if "id" in (case.path_parameters or {}):
        case.path_parameters["id"] = 1 + number % 6
    for sent in (case.query, case.body):
        for name in {"rules", "spec"} & set(sent if isinstance(sent, dict) else ()):
            sent[name] = RULES[:2] if isinstance(sent[name], list) else RULES[number % len(RULES)]


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_no_reply_is_a_500_or_outside_its_schema(mode, bench):
    fill(bench)
    document = schemathesis.openapi.from_wsgi("/api/openapi.json", create_app(bench))
    statuses = set()
    for operation in (it.ok() for it in document.get_all_operations()):

        @settings(max_examples=25)
        @given(operation.as_strategy(generation_mode=mode))
        def send(case):
            case.call_and_validate(checks=CHECKS)
            made_likely(case, len(repr([case.query, case.body, case.path_parameters])))
            statuses.add(case.call_and_validate(checks=CHECKS).status_code)

        # An operation that takes nothing cannot be sent anything wrong.
        if mode.value == "positive" or list(operation.iter_parameters()) or list(operation.body):
            send()
    assert statuses >= {200, 422}
