"""A session, and the people who played."""

from typing import Any

from marshmallow import Schema, fields

from gridwright.journal.fields import Amount, one_of
from gridwright.journal.records import Session
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.sessions.result_words import outcome, tags
from gridwright.playtest.sessions.results import warnings

from .nested import many, texts


class PlayerSchema(Schema):
    name = fields.String()
    bot = fields.String(allow_none=True)
    score = Amount(allow_none=True)
    score_text = fields.String(allow_none=True)
    place = fields.Integer(allow_none=True)
    winner = fields.Boolean()
    team = fields.String(allow_none=True)
    role = fields.String(allow_none=True)
    first_time = fields.Boolean()
    feedback = fields.Dict(fields.String(), fields.Raw())


class TurnNoteSchema(Schema):
    step = fields.Integer()
    turn = fields.Integer()
    text = fields.String()
    tag = fields.String(allow_none=True)
    author = fields.String(allow_none=True)
    created_at = fields.String()


class SessionSchema(Schema):
    id = fields.Integer()
    version = fields.Integer()
    rules = fields.String(attribute="snapshot.spec")
    rules_id = fields.String(attribute="snapshot.rules_id")
    label = fields.String()
    full_label = fields.String(metadata={"description": "As `label`, but it always names the game."})
    source = one_of("screen", "paper")
    status = one_of("playing", "finished", "abandoned")
    chance = one_of("auto", "manual", allow_none=True)
    practice = fields.Boolean()
    played_on = fields.Date()
    undated = fields.Boolean(metadata={"description": "Its log gave no date, so `played_on` is the day of the import."})
    minutes = Amount(allow_none=True)
    first = fields.Integer(allow_none=True)
    notes = fields.String()
    actions = texts(attribute="public_actions")
    players = many(PlayerSchema)
    winner_recorded = fields.Boolean()
    together = fields.Boolean()
    nobody_won = fields.Boolean()
    outcome = fields.String(metadata={"description": "The result in words, such as `Red wins`. For people to read."})
    tags = texts(metadata={"description": "What kind of game it was, such as `Teams`. For people to read."})
    numbers = fields.Dict(fields.String(), Amount())
    metrics = fields.Dict(fields.String(), fields.Float())
    turn_notes = many(TurnNoteSchema)
    refusals = fields.Dict(fields.String(), fields.Integer())
    branched_from = fields.Integer(allow_none=True)
    extra = fields.Dict(fields.String(), fields.String())
    warnings = texts()


def session_fields(bench: Bench, *sessions: Session) -> list[dict[str, Any]]:
    """Each session's fields, with the label, words, warnings and branch that `SessionSchema` adds."""
    label, unified = Labels(bench), bench.journal.pooling().unified
    return [
        {
            **vars(it),
            "snapshot": unified(it.snapshot),
            "label": label.short(it.snapshot),
            "full_label": label(it.snapshot),
            "nobody_won": it.nobody_won,
            "outcome": outcome(it),
            "tags": tags(it),
            "warnings": warnings(it),
            "branched_from": it.branch_of and bench.journal.id_of(it.branch_of),
        }
        for it in sessions
    ]


class SessionPageSchema(Schema):
    total = fields.Integer()
    items = many(SessionSchema)


class PersonSchema(Schema):
    name = fields.String()
    sessions = fields.Integer()
    wins = fields.Integer()
