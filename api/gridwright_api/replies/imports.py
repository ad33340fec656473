"""The result of an import."""

from marshmallow import Schema, fields

from .nested import texts


class ImportAnswerSchema(Schema):
    label = fields.String()
    flags = texts()


class ImportSchema(Schema):
    imported = fields.Integer()
    skipped = fields.Integer()
    updated = fields.Integer()
    conflicts = texts()
    problems = texts()
    question = fields.String()
    answers = fields.List(fields.Nested(ImportAnswerSchema))
