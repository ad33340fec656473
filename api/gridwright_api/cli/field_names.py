"""Saying which part of a command was refused, without the names that a REST request would use."""

import re

from marshmallow import ValidationError

from gridwright.journal.fields import problems_by_path

_NAMES = {"played_on": "date", "spec": "rules", "tweaks": "rules in words"}
_ONE_OF = {"rules": "rule set", "tweaks": "rule in words"}


def in_plain_words(error: ValidationError) -> str:
    lines = [(_field_name(path), message) for path, message in problems_by_path(error.messages)]
    return " ".join(f"{name}: {message}" if name else message for name, message in lines)


def _field_name(path: str) -> str:
    """`players.0.name` is "player 1, name"."""
    return ", ".join(
        f"{_ONE_OF.get(name, name.removesuffix('s'))} {int(index) + 1}" if index else _NAMES.get(name, name)
        for name, index in re.findall(r"([^.]+)(?:\.(\d+)\b)?", path)
    )
