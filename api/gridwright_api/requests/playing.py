"""Playing and viewing a game."""

from marshmallow import Schema

from gridwright.journal.fields import Text, Whole


class VersionSchema(Schema):
    version = Whole(required=True, metadata={"description": "The session's version as the caller last saw it."})


class ActionSchema(VersionSchema):
    action = Text(4000, required=True)


class ViewQuerySchema(Schema):
    seat = Whole(strict=False, metadata={"description": "Whose secrets to include. Without it, nobody's."})
    step = Whole(strict=False, metadata={"description": "How many actions in. Without it, the latest."})
