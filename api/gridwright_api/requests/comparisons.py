"""Comparing people's games."""

from marshmallow import Schema, fields

from gridwright.journal.fields import HowMany, Whole
from gridwright.journal.records import MOST_PLAYERS

from .fields import MOST_ARMS, reference


class CompareQuerySchema(Schema):
    rules = fields.List(reference(), required=True, validate=HowMany(2, MOST_ARMS))
    players = Whole(1, MOST_PLAYERS, strict=False)
