"""Having bots play."""

from marshmallow import Schema, fields, validate

from gridwright.bots import DEFAULT_BOT
from gridwright.journal.fields import LARGEST_INTEGER, Amount, Flag, Text, Whole
from gridwright.journal.records import LONGEST_TEXT, MOST_PLAYERS
from gridwright.lab.hunt.run import MOST_SECONDS
from gridwright.lab.study.claims import LONGEST_STUDY, MOST_GAMES
from gridwright.playtest.simulate import GAMES

from .fields import MOST_ARMS, GamesOrAuto, bots, reference


class GamesSchema(Schema):
    players = Whole(1, MOST_PLAYERS, allow_none=True)
    games = Whole(1, MOST_GAMES)
    seed = Whole(-LARGEST_INTEGER)


class SkillSchema(GamesSchema):
    rules = fields.List(reference(), required=True, validate=validate.Length(1, MOST_ARMS))


class SimulationSchema(SkillSchema):
    bots = bots()
    choices = Flag()


class BotComparisonSchema(SimulationSchema):
    games = GamesOrAuto(strict=False)


class NewSimulationSchema(SkillSchema):
    bot = Text(2000, blank=False, metadata={"description": f"It takes every seat. Without it, `{DEFAULT_BOT}`."})
    games = GamesOrAuto(
        metadata={
            "description": f"For each rule set, or `auto` to stop when it is settled. Without it, {GAMES}.",
            "type": ["integer", "string"],
            "pattern": "^auto$",
        }
    )
    choices = Flag(metadata={"description": "Also count the choices that players have, which is slow."})


class HuntSchema(GamesSchema):
    rules = reference(required=True)
    seconds = Amount(0.1, MOST_SECONDS)


class SolveSchema(Schema):
    rules = reference(required=True)
    after = Text(LONGEST_TEXT)
    players = Whole(1, MOST_PLAYERS, allow_none=True)
    seconds = Amount(0.1, MOST_SECONDS)
    seed = Whole(-LARGEST_INTEGER)


class SweepSchema(GamesSchema):
    rules = reference(required=True)
    toggles = fields.List(Text(200, blank=False), validate=validate.Length(max=100))
    ranges = fields.List(Text(200, blank=False), validate=validate.Length(max=100))
    targets = fields.List(Text(200, blank=False), validate=validate.Length(max=20))
    bots = bots()


class StudySchema(Schema):
    text = Text(LONGEST_STUDY, required=True)
    games = Whole(1, MOST_GAMES, allow_none=True)
    stronger = fields.Boolean()
