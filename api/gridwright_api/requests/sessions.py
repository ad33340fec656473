"""Logging, starting, finding and correcting sessions, and renaming their players."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validates_schema

from gridwright.engine import MOST_ACTIONS
from gridwright.journal.fields import Amount, Day, Flag, HowMany, Text, Whole, one_of
from gridwright.journal.records import LONGEST_NAME, LONGEST_TEXT, MOST_PLAYERS, Player

from .fields import LONGEST_ACTION, reference, seats

_SCREEN_ONLY = ("chance", "seed", "actions")
_PAPER_ONLY = ("status", "first", "together", "nobody_won", "numbers")


class PlayerChangesSchema(Schema):
    name = Text(LONGEST_NAME, blank=False)
    score = Amount(allow_none=True)
    place = Whole(
        1, MOST_PLAYERS, allow_none=True, metadata={"description": "From 1. First place wins if no winner is named."}
    )
    winner = Flag()
    team = Text(
        LONGEST_NAME,
        blank=False,
        allow_none=True,
        metadata={"description": "A team wins as one. On the screen, only teams in the rules count."},
    )
    role = Text(LONGEST_NAME, blank=False, allow_none=True)
    first_time = Flag(metadata={"description": "Whether this was their first game."})


class PlayerEditSchema(PlayerChangesSchema):
    former_seat = Whole(
        allow_none=True, metadata={"description": "The seat that this corrects, if not its own. Null for a new player."}
    )
    # Accepted and ignored, so that a session's players can be sent back as they came.
    bot = Text(LONGEST_NAME, allow_none=True)
    score_text = Text(200, allow_none=True)
    feedback = fields.Dict()

    @post_load
    def drop_read_only(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        return {name: value for name, value in data.items() if name not in ("bot", "score_text", "feedback")}


class NewPlayerSchema(PlayerChangesSchema):
    bot = Text(
        LONGEST_NAME, blank=False, allow_none=True, metadata={"description": "A bot such as `steady` or `mcts:400`."}
    )

    @validates_schema
    def is_someone(self, data: dict[str, Any], **_: Any) -> None:
        if not (data.get("name") or data.get("bot")):
            raise ValidationError("Give a name, or a bot.", "name")

    @post_load
    def make(self, data: dict[str, Any], **_: Any) -> Player:
        bot = data.pop("bot", None)
        return Player(**{"name": bot, **data}, bot=bot and bot.lower())


class DetailsSchema(Schema):
    first = Whole(allow_none=True, metadata={"description": "The seat that took the first turn."})
    played_on = Day()
    minutes = Amount(0, 100_000, allow_none=True)
    notes = Text(LONGEST_TEXT)
    practice = Flag()
    together = Flag(
        metadata={"description": "If anyone won, everyone did. The default in a co-operative game with no teams."}
    )
    nobody_won = Flag(metadata={"description": "Everyone lost. Without it, naming no winner leaves it to the scores."})
    numbers = fields.Dict(
        Text(LONGEST_NAME, blank=False),
        Amount(allow_none=True),
        metadata={"description": "The team's own number fields, by title. Null takes one away."},
    )


class NewSessionSchema(DetailsSchema):
    rules = reference(required=True)
    source = one_of("screen", "paper", load_default="screen")
    status = one_of("finished", "abandoned", metadata={"description": "An abandoned game has no winner."})
    players = seats(NewPlayerSchema, required=True)
    chance = one_of("auto", "manual")
    seed = Whole(allow_none=True)
    actions = fields.List(
        Text(LONGEST_ACTION, blank=False),
        validate=HowMany(max=MOST_ACTIONS),
        metadata={"description": "A whole or partial game on the screen."},
    )

    @validates_schema
    def fits_its_source(self, data: dict[str, Any], **_: Any) -> None:
        paper = data["source"] == "paper"
        other = "This is only for a game on the screen." if paper else 'This needs "source": "paper".'
        misplaced = [name for name in (_SCREEN_ONLY if paper else _PAPER_ONLY) if name in data]
        if not paper and "actions" not in data:
            misplaced += [name for name in ("played_on", "minutes") if name in data]
        if not paper and any(player.winner or player.score is not None for player in data["players"]):
            raise ValidationError('Scores and winners need "source": "paper".', "players")
        if not paper and any(player.place for player in data["players"]):
            raise ValidationError('Places need "source": "paper".', "players")
        if paper and any(player.bot for player in data["players"]):
            raise ValidationError("A bot plays only on the screen.", "players")
        if misplaced:
            raise ValidationError({name: [other] for name in misplaced})


class SessionEditSchema(DetailsSchema):
    version = Whole()
    rules = reference()
    status = one_of("playing", "finished", "abandoned")
    undated = Flag(metadata={"description": "False says that an undated play was played on its `played_on`."})
    players = seats(PlayerEditSchema)
    winner_recorded = Flag(
        metadata={"description": "True keeps the winners; false has them follow the places or scores."}
    )


class ResultFormSchema(Schema):
    """A game on paper, as far as the page's form has been filled in."""

    rules = reference(required=True)
    players = seats(PlayerEditSchema, required=True)
    together = Flag(load_default=False)
    ticked = fields.List(Whole(), validate=HowMany(max=MOST_PLAYERS), allow_none=True, load_default=None)
    corrects = Whole(load_default=None)


class SessionsQuerySchema(Schema):
    rules = reference()
    player = Text(LONGEST_NAME)
    since = Day()
    until = Day()
    status = one_of("playing", "finished", "abandoned")
    source = one_of("screen", "paper")
    deleted = fields.Boolean()
    limit = Whole(0, 100_000, strict=False, load_default=50)
    offset = Whole(strict=False, load_default=0)


class RenameSchema(Schema):
    old = Text(LONGEST_NAME, blank=False, required=True)
    new = Text(LONGEST_NAME, blank=False, required=True)
