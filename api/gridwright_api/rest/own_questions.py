"""Routes for the feedback questions that a team adds to a game."""

from typing import Any

from gridwright.journal.records import OwnQuestion
from gridwright.playtest.sessions import own_questions

from .. import replies
from ..requests.playing import NewQuestionSchema, QuestionChangesSchema
from .blueprint import Blueprint, bench

routes = Blueprint(
    "own_questions", __name__, url_prefix="/api/games/<game>/questions", description="A team's own feedback questions"
)


@routes.get("")
@routes.response(200, replies.OwnQuestionSchema(many=True))
def list_questions(game: str) -> list[OwnQuestion]:
    """A game's own feedback questions, retired ones too, oldest first"""
    return own_questions.of_game(bench(), game)


@routes.post("")
@routes.arguments(NewQuestionSchema, as_kwargs=True)
@routes.response(201, replies.OwnQuestionSchema)
def add_question(game: str, **given: Any) -> OwnQuestion:
    """Add a feedback question to a game, which can ask five. The same words and kind give the same question"""
    return own_questions.add(bench(), game, **given)


@routes.patch("/<name>")
@routes.arguments(QuestionChangesSchema, as_kwargs=True)
@routes.response(200, replies.OwnQuestionSchema)
def edit_question(game: str, name: str, **changes: Any) -> OwnQuestion:
    """Reword a question, retire it or ask it again. It keeps its name and its answers"""
    return own_questions.change(bench(), game, name, **changes)
