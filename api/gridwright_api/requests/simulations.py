"""Having bots play."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validates_schema

from gridwright.bots import DEFAULT_BOT
from gridwright.journal.fields import LARGEST_INTEGER, Amount, Flag, HowMany, Text, Whole, one_of
from gridwright.journal.records import LONGEST_TEXT, MOST_PLAYERS
from gridwright.lab.hunt.run import MOST_SECONDS
from gridwright.lab.study.claims import LONGEST_STUDY, MOST_GAMES
from gridwright.playtest.answers.simulate import GAMES

from .fields import MOST_ARMS, GamesOrAuto, bots, line_of_actions, reference

_LARGEST_END = 999_999_999
_LONGEST_NOTE = 500


class GamesSchema(Schema):
    players = Whole(1, MOST_PLAYERS, allow_none=True)
    games = Whole(1, MOST_GAMES)
    seed = Whole(-LARGEST_INTEGER)


class SkillSchema(GamesSchema):
    rules = fields.List(reference(), required=True, validate=HowMany(1, MOST_ARMS))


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


class LineSchema(Schema):
    rules = reference(required=True)
    actions = line_of_actions()


class SweepSchema(GamesSchema):
    rules = reference(required=True)
    toggles = fields.List(Text(200, blank=False), validate=HowMany(max=100))
    ranges = fields.List(Text(200, blank=False), validate=HowMany(max=100))
    targets = fields.List(Text(200, blank=False), validate=HowMany(max=20))
    bots = bots()
    suggest = Flag()
    line = fields.Nested(LineSchema)

    @validates_schema
    def refuse_mixed(self, given: dict[str, Any], **_: Any) -> None:
        if given.get("suggest") and given.keys() & {"toggles", "ranges"}:
            raise ValidationError("A suggestion picks its own rules to try, so give no toggles or ranges.")
        if "line" in given and not (given.get("suggest") and given["line"]["actions"]):
            raise ValidationError("A line to stop needs at least one move, and goes only with suggest.")


class StudySchema(Schema):
    """Either the `text` of a file, or the uid of a `belief` with the `bot` to test it."""

    text = Text(LONGEST_STUDY)
    belief = Text(64, blank=False)
    bot = Text(2000, blank=False)
    games = Whole(1, MOST_GAMES, allow_none=True)
    stronger = fields.Boolean()

    @validates_schema
    def refuse_mixed(self, given: dict[str, Any], **_: Any) -> None:
        if ("text" in given) == ("belief" in given) or {"text", "bot"} <= given.keys():
            raise ValidationError("Give either the text of a study, which names its own bots, or a belief.")


class BeliefSchema(Schema):
    rules = reference(required=True)
    metric = Text(200, blank=False, required=True)
    players = Whole(1, MOST_PLAYERS)
    above = Amount(-_LARGEST_END, _LARGEST_END)
    below = Amount(-_LARGEST_END, _LARGEST_END)
    expect = one_of("higher", "lower", "same")
    than = reference()
    note = Text(_LONGEST_NOTE)


class BeliefEditSchema(Schema):
    note = Text(_LONGEST_NOTE)
    removed = Flag()
