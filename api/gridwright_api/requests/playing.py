"""Playing a game, viewing it, and saying what one thought of it."""

from typing import Any, get_args

from marshmallow import Schema, fields

from gridwright.journal.fields import Flag, Plain, Text, Whole, one_of
from gridwright.journal.records import LONGEST_NAME, LONGEST_QUESTION, LONGEST_TEXT, QuestionKind
from gridwright.playtest.sessions.feedback import QUESTIONS, FeedbackQuestion
from gridwright.playtest.table.notes import TAGS

from .fields import LONGEST_ACTION


class VersionSchema(Schema):
    version = Whole(required=True, metadata={"description": "The session's version as the caller last saw it."})


class ActionSchema(VersionSchema):
    action = Text(
        LONGEST_ACTION, required=True, metadata={"description": "Such as `place a1 a2`. See the schema `Decision`."}
    )


class ViewQuerySchema(Schema):
    seat = Whole(strict=False, metadata={"description": "Whose secrets to include. Without it, nobody's."})
    step = Whole(strict=False, metadata={"description": "How many actions in. Without it, the latest."})


class NoteSchema(Schema):
    step = Whole(metadata={"description": "How many actions in. Without it, the latest. A game on paper has only 0."})
    text = Text(LONGEST_TEXT, metadata={"description": "It may be left out if there is a tag."})
    tag = one_of(*TAGS, allow_none=True)


class SignedNoteSchema(NoteSchema):
    author = Text(LONGEST_NAME, blank=False, allow_none=True)


def _documented(question: FeedbackQuestion) -> dict[str, Any]:
    allowed = {"enum": [*question.choices, "", None]} if question.choices else {"type": ["string", "null"]}
    return {"description": f"{question.text} {question.hint}".strip(), **allowed}


class NewQuestionSchema(Schema):
    text = Text(LONGEST_QUESTION, blank=False, required=True)
    kind = one_of(*get_args(QuestionKind), required=True, metadata={"description": "A `scale` is from 1 to 5."})


class QuestionChangesSchema(Schema):
    text = Text(LONGEST_QUESTION, blank=False)
    retired = Flag()


class FeedbackSchema(Schema):
    seat = Whole(required=True, metadata={"description": "The player's place in `players`, from 0."})
    answers = fields.Dict(
        Text(80),
        Plain(allow_none=True),
        required=True,
        metadata={
            "description": "By question, the game's own too. One that is left out is kept, and null takes one back.",
            "properties": {name: _documented(question) for name, question in QUESTIONS.items()},
        },
    )
