"""A game, with its presets, variants and options."""

from typing import get_args

from marshmallow import Schema, fields

from gridwright.journal.fields import one_of
from gridwright.journal.records import QuestionKind, Wins

from .nested import many, texts


class OptionSchema(Schema):
    name = fields.String()
    label = fields.String()
    type = one_of("number", "switch", "choice")
    default = fields.Raw()
    value = fields.Raw()
    low = fields.Integer(allow_none=True)
    high = fields.Integer(allow_none=True)
    choices = texts(allow_none=True)


class VariantSchema(Schema):
    name = fields.String()
    title = fields.String()
    rule = fields.String()
    on = fields.Boolean(metadata={"description": "Whether the game's default preset has it."})
    conflicts = texts()
    requires = texts()
    options = many(OptionSchema)


class PresetSchema(Schema):
    name = fields.String()
    edits = fields.String()
    about = fields.String()


class OwnQuestionSchema(Schema):
    name = fields.String(metadata={"description": "Its key in a player's `feedback`."})
    text = fields.String()
    kind = one_of(*get_args(QuestionKind))
    retired = fields.Boolean()


class GameSchema(Schema):
    name = fields.String()
    title = fields.String()
    about = fields.String()
    players = fields.List(fields.Integer())
    default = fields.String()
    presets = many(PresetSchema)
    options = many(OptionSchema)
    variants = many(VariantSchema)
    paper = fields.Boolean(metadata={"description": "Whether it exists only on paper, and so cannot be played here."})
    wins = one_of(*get_args(Wins))
