"""An installed plugin, and the result of checking one."""

from marshmallow import Schema, fields

from .nested import many, texts


class PluginSchema(Schema):
    name = fields.String()
    package = fields.String(allow_none=True)
    version = fields.String(allow_none=True)
    error = fields.String(allow_none=True)
    note = fields.String(allow_none=True)


class FaultSchema(Schema):
    kind = fields.String()
    message = fields.String()
    rules = fields.String()
    players = fields.Integer()
    actions = texts()


class CheckSchema(Schema):
    name = fields.String()
    games = fields.Integer()
    rule_sets = fields.Integer()
    faults = many(FaultSchema)
    skipped = texts()
    warnings = texts()
    notes = texts()
