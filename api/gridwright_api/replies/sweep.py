"""The result of a sweep."""

from marshmallow import Schema, fields

from gridwright.journal.fields import one_of

from .figures import IntervalSchema, MetricSchema, figures_by_metric
from .nested import many, texts


class TargetSchema(Schema):
    metric = fields.Nested(MetricSchema)
    low = fields.Float(allow_none=True, attribute="above")
    high = fields.Float(allow_none=True, attribute="below")


class RuleEffectSchema(IntervalSchema):
    edit = fields.String()
    instead_of = fields.String()
    metric = fields.String()
    n = fields.Integer()
    verdict = one_of("same", "differs", "unclear")


class RankedSchema(Schema):
    rules = fields.String()
    label = fields.String()
    miss = fields.Float(allow_none=True)
    n = fields.Integer()
    unfinished = fields.Integer()
    metrics = figures_by_metric()


class StrongerCheckSchema(Schema):
    bot = fields.String()
    n = fields.Integer()
    metrics = figures_by_metric()
    depends_on_skill = texts()
    sentence = fields.String()


class QuickHuntSchema(Schema):
    turns = fields.Integer(allow_none=True)
    actions = texts(allow_none=True)
    needs_poor_choices = fields.Boolean(allow_none=True)
    sentence = fields.String()


class WinnerSchema(RankedSchema):
    stronger = fields.Nested(StrongerCheckSchema, allow_none=True)
    hunt = fields.Nested(QuickHuntSchema, allow_none=True)
    # Only a suggested fix has these.
    rule = fields.String()
    cures = fields.String()
    costs = fields.String()


class SweptSchema(Schema):
    targets = many(TargetSchema)
    bots = texts()
    combinations = fields.Integer()
    skipped = fields.Integer()
    effects = many(RuleEffectSchema)
    winners = many(WinnerSchema)
    start = fields.Nested(RankedSchema)
    ranking = many(RankedSchema)
    summary = texts()
