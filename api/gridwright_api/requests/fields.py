"""Fields that several requests share."""

from typing import Any

from marshmallow import Schema, fields

from gridwright.engine import MOST_ACTIONS
from gridwright.journal.fields import HowMany, Text, Whole
from gridwright.journal.records import MOST_PLAYERS
from gridwright.lab.study.claims import MOST_GAMES

MOST_ARMS = 8
LONGEST_ACTION = 4000


def reference(**kwargs: Any) -> Text:
    about = "A spec such as `GAME:PRESET,VARIANT`, a saved `@slug`, or a `rules_id`."
    return Text(2000, blank=False, metadata={"description": about}, **kwargs)


def seats(schema: type[Schema], **kwargs: Any) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), validate=HowMany(1, MOST_PLAYERS), **kwargs)


def line_of_actions() -> fields.List[Any]:
    return fields.List(Text(LONGEST_ACTION), required=True, validate=HowMany(max=MOST_ACTIONS))


def bots() -> fields.List[Any]:
    return fields.List(Text(2000, blank=False), validate=HowMany(1, MOST_PLAYERS))


class GamesOrAuto(Whole):
    """A number of games, or `auto` for as many as it takes."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(1, MOST_GAMES, error_messages={"invalid": 'Give a whole number, or "auto".'}, **kwargs)

    def deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return value if value == "auto" else super().deserialize(value, *args, **kwargs)
