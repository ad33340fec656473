"""The result of a study."""

from marshmallow import Schema, fields

from gridwright.journal.fields import one_of

from .figures import FigureSchema, MetricSchema
from .nested import many, texts


class SettingSchema(Schema):
    rules = fields.String()
    bots = texts()
    players = fields.Integer(allow_none=True)
    exact = fields.Boolean()


class CheckedSchema(Schema):
    metric = fields.Nested(MetricSchema)
    setting = fields.Nested(SettingSchema)
    than = fields.Nested(SettingSchema, allow_none=True)
    expected = fields.String()
    above = fields.Float(allow_none=True)
    below = fields.Float(allow_none=True)
    figure = fields.Nested(FigureSchema)
    unfinished = fields.Integer()
    unsolved = fields.Integer()
    advice = fields.String()
    verdict = one_of("supported", "refuted", "unclear")


class FindingSchema(Schema):
    name = fields.String()
    says = fields.String()
    tested = texts()
    verdict = one_of("supported", "refuted", "unclear", "depends-on-skill")
    checks = many(CheckedSchema)
    notes = texts()
