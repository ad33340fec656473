"""What players say after a game. Answers are stored by question, so a question can be added to the list."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from statistics import fmean

from ...engine import Value, listed, quoted, suggestion
from ...journal.records import LONGEST_TEXT, Session, name_key
from ...journal.summaries import Answer
from ...lab.metrics import Rating
from ...lab.sample import Sample
from ...lab.statistics import ListedTally
from ..bench.bench import Bench
from ..bench.errors import Invalid


@dataclass(frozen=True)
class FeedbackQuestion:
    name: str
    text: str
    choices: tuple[int | str, ...] = ()
    """With none, the answer is in the player's own words."""
    hint: str = ""


_SCALE = (1, 2, 3, 4, 5)
QUESTIONS = {
    question.name: question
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


def give(bench: Bench, session_id: int, seat: int, answers: Mapping[str, Value | None]) -> Session:
    """Store one player's answers. A blank one takes back what was said; a question left out keeps it."""
    for name, answer in answers.items():
        if name not in QUESTIONS:
            raise Invalid("answers", f"there is no question {quoted(name)}{suggestion(name, QUESTIONS)}")
        choices = QUESTIONS[name].choices
        fits = type(answer) in (int, str) and answer in choices if choices else isinstance(answer, str)
        if answer not in (None, "") and not (fits and len(str(answer)) <= LONGEST_TEXT):
            wanted = listed(choices, "or") if choices else f"text of at most {LONGEST_TEXT:,} characters"
            raise Invalid(f"answers.{name}", f"{name} must be {wanted}")
    with bench.journal.writing():
        session = bench.session(session_id)
        if session.status == "playing":
            raise Invalid("answers", "feedback is for after the game")
        if seat >= len(players := list(session.players)) or players[seat].bot:
            raise Invalid("seat", f"no person has seat {seat}")
        merged = {**players[seat].feedback, **answers}
        players[seat] = replace(players[seat], feedback={name: it for name, it in merged.items() if it})
        return bench.journal.annotate(replace(session, players=tuple(players)))


def add_ratings(sample: Sample, answers: Iterable[Answer]) -> None:
    """Add feedback to a sample's figures. Each person counts once, with the mean of their answers."""
    said: defaultdict[str, list[Answer]] = defaultdict(list)
    names: dict[str, str] = {}
    for answer in answers:
        said[answer.question].append(answer._replace(name=names.setdefault(name_key(answer.name), answer.name)))
    sample.own, sample.raters = [*sample.own, *_RATINGS], len(names)
    for rating, (question, counted) in _RATINGS.items():
        by_person, by_session = defaultdict(list), defaultdict(list)
        for answer in said[question]:
            if answer.answer in QUESTIONS[question].choices:
                value = float(answer.answer == counted if counted else answer.answer)
                by_person[answer.name].append(value)
                by_session[answer.session].append(value)
        if by_person:
            sample.by_person[rating.name] = {name: fmean(values) for name, values in by_person.items()}
            sample.by_session[rating.name] = {session: fmean(values) for session, values in by_session.items()}
            sample.tallies[rating.name] = ListedTally.of(sample.by_person[rating.name].values())
