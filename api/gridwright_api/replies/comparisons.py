"""The figures of rule sets, side by side."""

from marshmallow import Schema, fields

from gridwright.journal.fields import one_of

from .figures import FigureSchema, IntervalSchema, MetricSchema, figures_by_metric
from .nested import many, texts


class BotWinsSchema(Schema):
    name = fields.String()
    wins = fields.Nested(FigureSchema)


class ArmSchema(Schema):
    rules = fields.String()
    rules_id = fields.String()
    label = fields.String()
    players = fields.Integer()
    population = one_of("people", "bots", "mixed")
    n = fields.Integer()
    metrics = figures_by_metric()
    bots = many(BotWinsSchema)
    left_out = fields.Dict(fields.String(), fields.Integer())
    raters = fields.Integer(metadata={"description": "How many different people gave feedback."})
    first_timer_games = fields.Integer(metadata={"description": "How many of its games had someone new to the game."})


class PeopleSchema(Schema):
    higher = fields.Integer()
    same = fields.Integer()
    lower = fields.Integer()


class DifferenceSchema(IntervalSchema):
    metric = fields.String()
    arm = fields.Integer()
    verdict = one_of("same", "differs", "unclear", allow_none=True)
    more_games = fields.Integer(allow_none=True)
    sentence = fields.String()
    caution = one_of("people", "order", allow_none=True)
    people = fields.Nested(
        PeopleSchema,
        allow_none=True,
        metadata={"description": "For a rating, how those who rated both rated this arm."},
    )


class RuleDifferenceSchema(Schema):
    title = fields.String()
    texts = fields.List(fields.String(allow_none=True))


class ComparisonSchema(Schema):
    arms = many(ArmSchema)
    differences = many(DifferenceSchema)
    metrics = many(MetricSchema)
    rule_differences = many(RuleDifferenceSchema)
    summary = fields.String()
    best = fields.Integer(allow_none=True, metadata={"description": "The arm that the summary says to keep."})
    warnings = texts()
    seen = texts()
    advice = texts()


class StrongerFindingSchema(Schema):
    arm = fields.Integer()
    metric = fields.String()
    kind = one_of("edge", "handicap", "depends on skill")
    sentence = fields.String()


class StrongerPlaySchema(Schema):
    bot = fields.String()
    comparison = fields.Nested(ComparisonSchema)
    findings = many(StrongerFindingSchema)
    summary = fields.String()


class RungSchema(Schema):
    rules = fields.String()
    label = fields.String()
    players = fields.Integer()
    stronger = fields.String()
    weaker = fields.String()
    wins = fields.Nested(FigureSchema)
