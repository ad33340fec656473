"""Planning an evening."""

from marshmallow import Schema, fields

from gridwright.journal.fields import HowMany, Text, Whole
from gridwright.journal.records import LONGEST_NAME, MOST_PLAYERS
from gridwright.lab.rota.plan import MOST_GAMES

from .fields import MOST_ARMS, reference


class RotaSchema(Schema):
    rules = fields.List(reference(), required=True, validate=HowMany(1, MOST_ARMS))
    people = fields.List(
        Text(LONGEST_NAME, blank=False),
        required=True,
        validate=HowMany(2, MOST_PLAYERS, error="An evening needs at least {min} people, and at most {max}."),
    )
    players = Whole(1, MOST_PLAYERS, strict=False)
    games = Whole(1, MOST_GAMES, strict=False)
