"""A client such as a teammate would write, from the OpenAPI document and docs/api.md. It imports no Gridwright."""

import re
from string import ascii_lowercase


class Refused(Exception):
    pass


class Client:
    """Each operation is a method named by its id. `http` sends the requests."""

    def __init__(self, http):
        self.http, self.document = http, http.get("/api/openapi.json").json

    def __getattr__(self, name):
        ((path, method, operation),) = [
            (path, method, operation)
            for path, operations in self.document["paths"].items()
            for method, operation in operations.items()
            if method != "parameters" and operation["operationId"] == name
        ]

        def call(**given):
            address = re.sub(r"{(\w+)}", lambda match: str(given.pop(match[1])), path)
            place = "json" if "requestBody" in operation else "query_string"
            reply = self.http.open(address, method=method, **{place: given})
            if reply.status_code >= 400:
                raise Refused(reply.json)
            return reply.json

        return call


def cells(boxes):
    return {
        (x + across, y + down) for x, y, width, height in boxes for across in range(width) for down in range(height)
    }


def name(cell):
    high, low = divmod(cell[0], 26)
    return f"{ascii_lowercase[high - 1] if high else ''}{ascii_lowercase[low]}{cell[1] + 1}"


def guess(decision, rng):
    """An action for a decision. Only a shape of cells can be illegal, since the view does not list those."""
    verb, asked = decision["verb"], decision["input"]
    if decision["must_pass"]:
        return "pass"
    match asked["kind"]:
        case "buttons":
            return rng.choice(asked["actions"])
        case "text":
            return asked["example"]
        case "shapes":
            return rng.choice(asked["shapes"])["action"]
        case "cell":
            words = [name(rng.choice(sorted(cells(asked["lit"]))))]
        case "numbers":
            words = [str(rng.randint(asked["low"], asked["high"])) for _ in range(asked["count"])]
        case "cells":
            shape, lit = {rng.choice(sorted(cells(asked["anchors"])))}, cells(asked["lit"])
            for _ in range(rng.choice(asked["sizes"]) - 1):
                beside = {it for x, y in shape for it in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]}
                shape.add(rng.choice(sorted(beside & lit - shape or shape)))
            words = map(name, shape)
    return " ".join([verb, *words])
