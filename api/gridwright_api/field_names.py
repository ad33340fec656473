"""The names that people know a request's fields by, for the terminal and the page alike."""

import re
from typing import Any

from gridwright.journal.fields import problems_by_path

_NAMES = {
    "answers": "feedback",
    "first": "who started",
    "played_on": "date",
    "spec": "rules",
    "text": "wording",
    "tweaks": "rules in words",
}
_ITEM_NAMES = {"people": "name", "rules": "rule set", "tweaks": "rule in words"}


def in_plain_words(messages: Any) -> str:
    """marshmallow's nested messages as one text, each after the name of its field."""
    lines = [(_field_name(path), message) for path, message in problems_by_path(messages)]
    return " ".join(f"{name}: {message}" if name else message for name, message in lines)


def _field_name(path: str) -> str:
    """`players.0.first_time` is "player 1, first time"."""
    parts = []
    for field, index in re.findall(r"([^.]+)(?:\.(\d{1,6})\b)?", path):
        if index:
            parts.append(f"{_ITEM_NAMES.get(field, field.removesuffix('s'))} {int(index) + 1}")
        else:
            parts.append(_NAMES.get(field, field.replace("_", " ")))
    return ", ".join(parts)
