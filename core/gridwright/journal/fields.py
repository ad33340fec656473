"""marshmallow fields that refuse what the stock ones let through."""

import re
from datetime import date
from typing import Any

from marshmallow import ValidationError, fields, validate

LARGEST_INTEGER = 2**63 - 1
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class HowMany(validate.Length):
    """The length of a list."""

    message_min = "Give at least {min:,}."
    message_max = "Give at most {max:,}."
    message_all = "Give from {min:,} to {max:,}."


class Text(fields.String):
    """Text of a bounded length that SQLite can store."""

    def __init__(self, longest: int, *, blank: bool = True, **kwargs: Any) -> None:
        length = validate.Length(min=None if blank else 1, max=longest, error="Use at most {max:,} characters.")
        super().__init__(validate=length, **kwargs)
        self.blank = blank

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        text: str = super()._deserialize(value, attr, data, **kwargs)
        if _UNSTORABLE.search(text):
            raise ValidationError("Not valid text.")
        if not (self.blank or text.strip()):
            raise ValidationError("May not be blank.")
        return text if self.blank else " ".join(text.split())


class Whole(fields.Integer):
    """A whole number in a range. In JSON it must be one; only a query string may give it as text."""

    def __init__(self, low: int = 0, high: int = LARGEST_INTEGER, *, strict: bool = True, **kwargs: Any) -> None:
        super().__init__(strict=strict, validate=_within(low, high), **kwargs)


class Amount(fields.Float):
    """A finite number, which stays an integer if it is one."""

    def __init__(self, low: float = -1e9, high: float = 1e9, **kwargs: Any) -> None:
        super().__init__(validate=_within(low, high), **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return _tidy(super()._deserialize(value, attr, data, **kwargs))

    def _serialize(self, value: float | None, attr: str | None, obj: Any, **kwargs: Any) -> float | None:
        return None if value is None else _tidy(value)


class Flag(fields.Boolean):
    """JSON's true or false, and nothing that merely looks like one."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Day(fields.Date):
    default_error_messages = {"invalid": "Not a date like 2026-03-01."}  # noqa: RUF012

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> date:
        day: date = super()._deserialize(value, attr, data, **kwargs)
        if day.year < 1900:
            raise self.make_error("invalid")
        return day


class Plain(fields.Field[Any]):
    """Text, a whole number, or true or false."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        return value if isinstance(value, int) else Text(10**6).deserialize(value)


class Moment(fields.String):
    """A date and time with its zone, kept as the text that it came as."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        fields.AwareDateTime().deserialize(text := super()._deserialize(value, attr, data, **kwargs))
        return str(text)


def one_of(*words: str, **kwargs: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(words), **kwargs)


def _within(low: float, high: float) -> validate.Range:
    return validate.Range(low, high, error=f"Must be from {_tidy(low):,} to {_tidy(high):,}.")


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else number


def problems(messages: Any) -> list[str]:
    """marshmallow's nested messages as lines that each name their field: `players.1.score: ...`."""
    return [f"{path}: {message}" if path else message for path, message in problems_by_path(messages)]


def problems_by_path(messages: Any, path: str = "") -> list[tuple[str, str]]:
    if isinstance(messages, dict):
        inner = {key: path if key == "_schema" else f"{path}.{key}".lstrip(".") for key in messages}
        return [it for key, value in messages.items() for it in problems_by_path(value, inner[key])]
    return [(path, str(message)) for message in messages]
