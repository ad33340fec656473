"""Comparing people's games."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load

from gridwright.journal.fields import Day, HowMany, Whole
from gridwright.journal.records import MOST_PLAYERS
from gridwright.journal.summaries import Days

from .fields import MOST_ARMS, reference


class DaysSchema(Schema):
    """It loads `since` and `until` as one value, `days`."""

    since = Day(metadata={"description": "Only games played on this day or later."})
    until = Day(metadata={"description": "Only games played on this day or earlier."})

    @post_load
    def as_days(self, asked: dict[str, Any], **_: Any) -> dict[str, Any]:
        days = Days(asked.pop("since", None), asked.pop("until", None))
        if days.since and days.until and days.until < days.since:
            raise ValidationError(f"Give a day on or after {days.since}.", "until")
        return asked | {"days": days}


class CompareQuerySchema(DaysSchema):
    rules = fields.List(reference(), required=True, validate=HowMany(2, MOST_ARMS))
    players = Whole(1, MOST_PLAYERS, strict=False)
