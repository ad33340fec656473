"""Adding paper games, and naming, saving and changing rule sets."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, post_load, validates_schema

from gridwright.journal.fields import Flag, HowMany, Text, one_of
from gridwright.journal.records import LONGEST_NAME, LONGEST_TEXT, Wins

from .fields import reference

LONGEST_TWEAK = 2000
MOST_TWEAKS = 20


class NewGameSchema(Schema):
    title = Text(LONGEST_NAME, blank=False, required=True)
    wins = one_of(*get_args(Wins), metadata={"description": "Which score wins. By default, the highest."})


class GameChangesSchema(Schema):
    title = Text(LONGEST_NAME, blank=False, metadata={"description": "Its `name` stays, and so do its specs."})
    removed = Flag(metadata={"description": "Refused while it has sessions."})


class NewRuleSetSchema(Schema):
    name = Text(LONGEST_NAME, blank=False, metadata={"description": "Needed unless there are `tweaks` to name it by."})
    rules = reference(required=True)
    note = Text(LONGEST_TEXT)
    parent = Text(400, allow_none=True)
    tweaks = fields.List(
        Text(LONGEST_TWEAK, blank=False),
        validate=HowMany(max=MOST_TWEAKS),
        metadata={"description": "Rules in words, to put on top of `rules`."},
    )

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def _has_a_name(self, _: dict[str, Any], given: Any, **kwargs: Any) -> None:
        if isinstance(given, dict) and "name" not in given and not given.get("tweaks"):
            raise ValidationError(self.fields["name"].error_messages["required"], "name")

    @post_load
    def _without_a_name(self, given: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        return {"name": None} | given


class RuleSetChangesSchema(Schema):
    name = Text(LONGEST_NAME, blank=False, metadata={"description": "It gives a new slug. The old one keeps working."})
    note = Text(LONGEST_TEXT)
    conclusion = Text(LONGEST_TEXT)
    archived = Flag()


class WordingSchema(Schema):
    key = Text(12, required=True)
    text = Text(LONGEST_TWEAK, blank=False, required=True)


class PatternSearchSchema(Schema):
    rules = reference(required=True)
    text = Text(LONGEST_TWEAK, load_default="")


class BlanksSchema(Schema):
    rules = reference(required=True)
    name = Text(LONGEST_NAME, blank=False, required=True)
    blanks = fields.Dict(keys=Text(LONGEST_NAME), values=Text(LONGEST_TEXT), load_default=dict)


class WinsSchema(Schema):
    rules = reference(required=True)
    wins = one_of(*get_args(Wins), required=True)


class SameRulesSchema(Schema):
    rules = reference(required=True)
    coded = reference(load_default=None)


class RulesQuerySchema(Schema):
    rules = reference(required=True)


class SpecQuerySchema(Schema):
    spec = reference(required=True)
