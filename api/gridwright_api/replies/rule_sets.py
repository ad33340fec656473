"""A rule sheet, and a saved rule set."""

from typing import get_args

from marshmallow import Schema, fields

from gridwright.journal.fields import one_of
from gridwright.journal.records import Wins

from .nested import many, texts


class SheetLineSchema(Schema):
    key = fields.String()
    title = fields.String()
    text = fields.String()
    section = fields.String(metadata={"description": "Its heading, such as `Your turn`. It may be empty."})
    change = one_of("added", "changed", "removed", allow_none=True)


class RulesSchema(Schema):
    spec = fields.String()
    short_spec = fields.String()
    rules_id = fields.String()
    label = fields.String()
    full_label = fields.String(metadata={"description": "As `label`, but it always names the game."})
    players = fields.List(fields.Integer())
    sheet = texts()
    lines = many(SheetLineSchema)
    wins = one_of(*get_args(Wins))
    no_code = fields.String(allow_none=True, metadata={"description": "Why rules in words cannot be played, or null."})


class RuleSetSchema(Schema):
    slug = fields.String()
    name = fields.String()
    rules = fields.String(attribute="snapshot.spec")
    rules_id = fields.String(attribute="snapshot.rules_id")
    note = fields.String()
    parent = fields.String(allow_none=True)
    conclusion = fields.String()
    archived = fields.Boolean()
    created_at = fields.String()
