"""What players say after a game. Answers are stored by question, so a question can be added to the list."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import TypeAlias

from ...engine import Value, listed, quoted, suggestion
from ...journal.journal import Journal
from ...journal.records import LONGEST_TEXT, OwnQuestion, Session, name_key
from ...journal.summaries import Answer
from ...lab.metrics import Rating
from ...lab.sample import Sample
from ...lab.statistics import ListedTally
from ..bench.bench import Bench
from ..bench.errors import Invalid
from .own_questions import as_one, duplicates


@dataclass(frozen=True)
class FeedbackQuestion:
    name: str
    text: str
    choices: tuple[int | str, ...] = ()
    """With none, the answer is in the player's own words."""
    hint: str = ""
    label: str = ""
    """What stands before an answer in a line of them."""
    retired: bool = False
    counts_as: str = ""
    """For a team's own question, the name under which its answers are counted: its own, unless it is a duplicate."""


Questions: TypeAlias = Mapping[str, FeedbackQuestion]


_SCALE = (1, 2, 3, 4, 5)
QUESTIONS = {
    question.name: replace(question, label=f"{question.name}:")
    for question in [
        FeedbackQuestion("fun", "How much fun was it?", _SCALE, "1 is none, 5 is a lot"),
        FeedbackQuestion("clarity", "How clear were the rules?", _SCALE, "1 is baffling, 5 is plain"),
        FeedbackQuestion("fairness", "How fair did it feel?", _SCALE, "1 is rigged, 5 is fair"),
        FeedbackQuestion("length", "How was the length?", ("too short", "right", "too long")),
        FeedbackQuestion("again", "Would you play again?", ("yes", "no")),
        FeedbackQuestion("worst", "What was the worst moment?"),
        FeedbackQuestion("change", "What one thing would you change?"),
    ]
}

_RATINGS: dict[Rating, tuple[str, str | None]] = {
    Rating("fun", "Fun", "From 1 to 5.", margin=0.25): ("fun", None),
    Rating("clarity", "Clarity", "From 1 to 5.", margin=0.25): ("clarity", None),
    Rating("fairness", "Felt fairness", "From 1 to 5.", margin=0.25): ("fairness", None),
    Rating("too_long", "Too long", "People who found it too long.", "rate"): ("length", "too long"),
    Rating("too_short", "Too short", "People who found it too short.", "rate"): ("length", "too short"),
    Rating("play_again", "Would play again", "People who would play again.", "rate"): ("again", "yes"),
}
"""Each one's question and, for a rate, the answer that it counts."""


_OWN_CHOICES: dict[str, tuple[int | str, ...]] = {"scale": _SCALE, "yes_no": ("yes", "no"), "text": ()}


def as_feedback_question(own: OwnQuestion) -> FeedbackQuestion:
    label = own.text if own.text.endswith(("?", ":")) else f"{own.text}:"
    return FeedbackQuestion(
        own.name, own.text, _OWN_CHOICES[own.kind], label=label, retired=own.retired, counts_as=own.name
    )


def questions_of(journal: Journal, game: str) -> Questions:
    """Every question that a session of this game may have an answer to, by name. Those not asked now are `retired`.

    Other games' are among them, since a session can be moved to another game, or pooled with another's.
    """
    questions = dict(QUESTIONS)
    for group in duplicates(journal, game):
        first = questions[group[0].name] = as_feedback_question(as_one(group))
        questions |= {other.name: replace(first, name=other.name, retired=True) for other in group[1:]}
    for own in journal.questions():
        questions.setdefault(own.name, as_feedback_question(replace(own, retired=True)))
    return questions


def questions_under(journal: Journal, rules_id: str) -> Questions:
    rules = journal.snapshot(rules_id)
    return questions_of(journal, rules.game) if rules else QUESTIONS


def form_for(journal: Journal, game: str, given: Mapping[str, Value]) -> list[FeedbackQuestion]:
    """The questions for a player who has given these answers: those, and any others that are asked now."""
    questions = questions_of(journal, game)
    answered = {questions[name].counts_as for name in given if name in questions}
    return [
        question for name, question in questions.items() if name in given or not (question.retired or name in answered)
    ]


def give(bench: Bench, session_id: int, seat: int, answers: Mapping[str, Value | None]) -> Session:
    """Store one player's answers. A blank one takes back what was said; a question left out keeps it."""
    with bench.journal.writing():
        session = bench.session(session_id)
        if session.status == "playing":
            raise Invalid("answers", "feedback is for after the game")
        if seat >= len(players := list(session.players)) or players[seat].bot:
            raise Invalid("seat", f"no person has seat {seat}")
        game, questions = session.snapshot.game, questions_of(bench.journal, session.snapshot.game)
        # A retired question still takes answers, from a slip that was printed or a form that was open.
        known = {*QUESTIONS, *(own.name for own in bench.journal.questions() if own.game == game)}
        for name, answer in answers.items():
            if name not in known and not (name in questions and name in players[seat].feedback):
                raise Invalid("answers", f"there is no question {quoted(name)}{suggestion(name, known)}")
            _check(questions[name], answer)
        merged = {**players[seat].feedback, **answers}
        players[seat] = replace(players[seat], feedback={name: it for name, it in merged.items() if it})
        return bench.journal.annotate(replace(session, players=tuple(players)))


def _check(question: FeedbackQuestion, answer: Value | None) -> None:
    choices = question.choices
    fits = type(answer) in (int, str) and answer in choices if choices else isinstance(answer, str)
    if answer not in (None, "") and not (fits and len(str(answer)) <= LONGEST_TEXT):
        wanted = listed(choices, "or") if choices else f"text of at most {LONGEST_TEXT:,} characters"
        subject = f"the answer to {quoted(question.text)}" if question.counts_as else question.name
        raise Invalid(f"answers.{question.name}", f"{subject} must be {wanted}")


def _own_ratings(questions: Iterable[FeedbackQuestion]) -> Iterator[tuple[Rating, tuple[str, str | None]]]:
    """As `_RATINGS`, for those of a team's own questions that have choices."""
    for question in questions:
        name, title = f"question:{question.counts_as}", question.text
        if question.choices == _SCALE:
            yield Rating(name, title, "From 1 to 5.", margin=0.25), (question.counts_as, None)
        elif question.choices:
            yield Rating(name, title, "People who said yes.", "rate"), (question.counts_as, "yes")


def add_ratings(sample: Sample, answers: Iterable[Answer], own: Sequence[FeedbackQuestion] = ()) -> None:
    """Add feedback to a sample's figures. Each person counts once, with the mean of their answers."""
    ratings = _RATINGS | dict(_own_ratings(own))
    questions = QUESTIONS | {question.counts_as: question for question in own}
    counts_as = {question.name: question.counts_as for question in own}
    said: defaultdict[str, list[Answer]] = defaultdict(list)
    names: dict[str, str] = {}
    for answer in answers:
        name = names.setdefault(name_key(answer.name), answer.name)
        said[counts_as.get(answer.question, answer.question)].append(answer._replace(name=name))
    sample.own, sample.raters = [*sample.own, *ratings], len(names)
    for rating, (question, counted) in ratings.items():
        by_person, by_session = defaultdict(list), defaultdict(list)
        for answer in said[question]:
            if answer.answer in questions[question].choices:
                value = float(answer.answer == counted if counted else answer.answer)
                by_person[answer.name].append(value)
                by_session[answer.session].append(value)
        if by_person:
            sample.by_person[rating.name] = {name: fmean(values) for name, values in by_person.items()}
            sample.by_session[rating.name] = {session: fmean(values) for session, values in by_session.items()}
            sample.tallies[rating.name] = ListedTally.of(sample.by_person[rating.name].values())
