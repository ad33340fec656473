"""Asking for a report."""

from marshmallow import Schema, fields, validate

from gridwright.journal.fields import Amount, HowMany, Text
from gridwright.lab.hunt.run import MOST_SECONDS
from gridwright.playtest.answers.simulate import GAMES

from .comparisons import CompareQuerySchema
from .fields import GamesOrAuto

PARTS = ("pins", "hunt", "solve")
"""What a report has only when asked."""


class ReportSchema(CompareQuerySchema):
    bot = Text(200)
    games = GamesOrAuto(strict=False, load_default=GAMES)
    so_far = fields.Integer(validate=validate.Range(min=0), load_default=None)
    """How many games the page shows, in all, of bots that have not finished. The report waits for no more."""
    choices = fields.Boolean(load_default=False)
    stronger = fields.Boolean(load_default=False)
    names = fields.Boolean(load_default=True)


class ReportPartsSchema(Schema):
    parts = fields.List(
        fields.String(validate=validate.OneOf(PARTS)), validate=HowMany(max=len(PARTS)), load_default=list
    )
    seconds = Amount(0.1, MOST_SECONDS, load_default=None)


class FullReportSchema(ReportSchema, ReportPartsSchema):
    pass
