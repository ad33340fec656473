"""A view of a session's board."""

from marshmallow import Schema, fields


class ViewSchema(Schema):
    version = fields.Integer()
    step = fields.Integer()
    steps = fields.Integer()
    over = fields.Boolean()
    turn = fields.Integer()
    owner = fields.Integer(allow_none=True)
    scores = fields.List(fields.Raw())
    winners = fields.List(fields.Integer())
    board = fields.Dict()
    history = fields.List(fields.Dict())
    decision = fields.Dict(allow_none=True)
    can_undo = fields.Boolean()
    frozen = fields.String(allow_none=True)
    bot_trouble = fields.String(allow_none=True)
