"""What a hunt, a study and a sweep give back."""

from marshmallow import Schema, fields

from gridwright.journal.fields import one_of

from .replies import FigureSchema, IntervalSchema, MetricSchema, many, texts


def _figures() -> fields.Dict:
    return fields.Dict(fields.String(), fields.Nested(FigureSchema))


class HuntSchema(Schema):
    turns = fields.Integer(allow_none=True)
    actions = texts(allow_none=True)
    rules = fields.String()
    label = fields.String()
    players = fields.Integer()
    blocker = fields.Integer(allow_none=True)
    victim = fields.Integer(allow_none=True)
    needs_poor_choices = fields.Boolean(allow_none=True)
    defended_turns = fields.Integer(allow_none=True)
    defended_actions = texts(allow_none=True)
    in_play = _figures()
    summary = texts()


class SettingSchema(Schema):
    rules = fields.String()
    bots = texts()
    players = fields.Integer(allow_none=True)


class CheckedSchema(Schema):
    metric = fields.Nested(MetricSchema)
    setting = fields.Nested(SettingSchema)
    than = fields.Nested(SettingSchema, allow_none=True)
    expected = fields.String()
    above = fields.Float(allow_none=True)
    below = fields.Float(allow_none=True)
    figure = fields.Nested(FigureSchema)
    unfinished = fields.Integer()
    advice = fields.String()
    verdict = one_of("supported", "refuted", "unclear")


class FindingSchema(Schema):
    name = fields.String()
    says = fields.String()
    verdict = one_of("supported", "refuted", "unclear")
    checks = many(CheckedSchema)


class TargetSchema(Schema):
    metric = fields.Nested(MetricSchema)
    low = fields.Float(allow_none=True)
    high = fields.Float(allow_none=True)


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
    metrics = _figures()


class SweptSchema(Schema):
    targets = many(TargetSchema)
    bots = texts()
    combinations = fields.Integer()
    skipped = fields.Integer()
    effects = many(RuleEffectSchema)
    winners = many(RankedSchema)
    start = fields.Nested(RankedSchema)
    ranking = many(RankedSchema)
    summary = texts()
