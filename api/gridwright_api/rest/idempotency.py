"""The `Idempotency-Key` header, which makes it safe to send a request again when its reply was lost."""

import hashlib
import json

from flask import abort, request

from gridwright.journal.request_keys import RequestKey

LONGEST_KEY = 255

KEY_HEADER = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Any text that is new for each thing to be stored, such as a UUID. The same request with the same "
    "key stores nothing more and gives the same session, also after a restart. Another request with that key is "
    "refused with 422, whose `kind` is `key`.",
    "schema": {"type": "string", "minLength": 1, "maxLength": LONGEST_KEY},
}
"""For the OpenAPI document."""


def request_key() -> RequestKey | None:
    """The key of this request, if it has one. The order and spacing of its JSON do not count."""
    text = request.headers.get("Idempotency-Key")
    if text is None:
        return None
    if not 0 < len(text) <= LONGEST_KEY:
        abort(400, f"the Idempotency-Key header must have 1 to {LONGEST_KEY} characters")
    asked = json.dumps([request.path, request.json], sort_keys=True)
    return RequestKey(text, hashlib.sha256(asked.encode()).hexdigest())
