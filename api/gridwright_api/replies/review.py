"""One recorded game, looked at again."""

from marshmallow import Schema, fields

from gridwright.journal.fields import Amount

from .nested import many


class ChancesSchema(Schema):
    step = fields.Integer()
    wins = fields.List(Amount())
    exact = fields.Boolean()


class TurningPointSchema(Schema):
    step = fields.Integer()
    seat = fields.Integer()
    cause = fields.String()
    swing = Amount()
    better = fields.String(allow_none=True)


class ForbiddenSchema(Schema):
    step = fields.Integer()
    action = fields.String()
    reason = fields.String()


class ReviewSchema(Schema):
    chances = many(ChancesSchema)
    turning_points = many(TurningPointSchema)
    forbidden = fields.Nested(ForbiddenSchema, allow_none=True)
