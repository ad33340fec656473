"""Saying how a file is to be read."""

from typing import get_args

from marshmallow import Schema, fields, validate

from gridwright.importing.plays import DateOrder, Lookalikes, Split, WinsBy
from gridwright.journal.fields import Flag, Text, Whole, one_of
from gridwright.journal.records import LONGEST_TEXT

from .fields import reference


class HintsSchema(Schema):
    rules = reference()
    labels = fields.Dict(Text(LONGEST_TEXT), reference())
    columns = fields.Dict(Text(LONGEST_TEXT), Text(40))
    dates = one_of(*get_args(DateOrder))
    decimal = one_of("point", "comma")
    encoding = Text(40)
    sheet = Text(200)
    header = Whole()
    sideways = Flag()
    wins = one_of(*get_args(WinsBy))
    seats = one_of("one-person", "people")
    joined = one_of("teams", "names")
    split = one_of(*get_args(Split))
    names = fields.Dict(Text(LONGEST_TEXT), Text(LONGEST_TEXT))
    accept = Flag()
    lookalikes = one_of(*get_args(Lookalikes))
    but = fields.String(
        validate=validate.Regexp(r"[0-9]{1,15}(,[0-9]{1,15})*\Z", error="Give sessions' numbers, like 2,5.")
    )
