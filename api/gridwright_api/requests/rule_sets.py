"""Naming and saving rule sets."""

from marshmallow import Schema

from gridwright.journal.fields import Text
from gridwright.journal.records import LONGEST_NAME, LONGEST_TEXT

from .fields import reference


class NewRuleSetSchema(Schema):
    name = Text(LONGEST_NAME, blank=False, required=True)
    rules = reference(required=True)
    note = Text(LONGEST_TEXT)
    parent = Text(400, allow_none=True)


class SpecQuerySchema(Schema):
    spec = reference(required=True)
