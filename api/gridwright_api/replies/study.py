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


class CheckResultSchema(Schema):
    metric = fields.Nested(MetricSchema, attribute="check.expected.metric")
    setting = fields.Nested(SettingSchema, attribute="check.setting")
    than = fields.Nested(SettingSchema, allow_none=True, attribute="check.than")
    expected = fields.String(attribute="check.expected.in_words")
    above = fields.Float(allow_none=True, attribute="check.expected.above")
    below = fields.Float(allow_none=True, attribute="check.expected.below")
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
    checks = many(CheckResultSchema)
    notes = texts()
