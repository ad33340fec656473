"""A planned evening."""

from marshmallow import Schema, fields

from .nested import texts


class PlannedGameSchema(Schema):
    round = fields.Integer()
    rules = fields.String()
    players = texts(metadata={"description": "The first of them starts, unless all play at once."})
