"""A simulation, while it runs and after."""

from marshmallow import Schema, fields

from gridwright.journal.fields import one_of

from .comparisons import ComparisonSchema


class SimulationSchema(Schema):
    id = fields.String()
    status = one_of("running", "done", "failed", "cancelled")
    done = fields.Integer(metadata={"description": "How far it has come, out of `planned`."})
    planned = fields.Integer()
    comparison = fields.Nested(
        ComparisonSchema,
        allow_none=True,
        metadata={"description": "Null at first, and then the games so far. It is final once the status is `done`."},
    )
    error = fields.String(allow_none=True, metadata={"description": "Why it failed."})
