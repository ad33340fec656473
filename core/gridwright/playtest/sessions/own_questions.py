"""Adding, rewording and retiring a team's own feedback questions."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from ...engine import quoted, suggestion
from ...journal.journal import Journal
from ...journal.records import OwnQuestion, QuestionKind, digest, name_key
from ..bench.bench import Bench
from ..bench.errors import Invalid, NotFound

MOST_QUESTIONS = 5
"""How many a game may ask. A merge can bring more, and they are all asked until some are retired."""


def duplicates(journal: Journal, game: str) -> list[list[OwnQuestion]]:
    """A game's questions, oldest first, with those of one kind and wording together.

    They are one question, which two laptops first worded differently. In every journal the same one leads the group.
    """
    groups = defaultdict(list)
    for question in journal.questions():
        if question.game == game and not question.undone:
            groups[question.kind, _words(question.text)].append(question)
    return [sorted(group, key=lambda question: question.name) for group in groups.values()]


def as_one(group: list[OwnQuestion]) -> OwnQuestion:
    return replace(group[0], retired=all(question.retired for question in group))


def of_game(bench: Bench, game: str) -> list[OwnQuestion]:
    """A game's questions, retired ones too. Raises `NotFound` if there is no such game."""
    journal = bench.journal
    games = {*bench.plugins.games, *(paper.name for paper in journal.paper_games())}
    if game not in games and all(rules.game != game for rules, _ in journal.rules_in_use()):
        raise NotFound(f"there is no game {quoted(game)}{suggestion(game, games)}")
    return list(map(as_one, duplicates(journal, game)))


def add(bench: Bench, game: str, text: str, kind: QuestionKind) -> OwnQuestion:
    """Add a question. If the game has one of this kind with these words, that one is asked again."""
    text = _tidied(text)
    with bench.journal.writing():
        questions = of_game(bench, game)
        for question in questions:
            if (question.kind, _words(question.text)) == (kind, _words(text)):
                return change(bench, game, question.name, retired=False)
        _check_room(questions)
        taken = {question.name for group in duplicates(bench.journal, game) for question in group}
        name = f"{kind}_{digest(_words(text))}"
        while name in taken:  # By a question that has been reworded since.
            name = f"{kind}_{digest(name)}"
        bench.journal.put_question(added := OwnQuestion(game, name, text))
    return added


def change(bench: Bench, game: str, name: str, text: str | None = None, retired: bool | None = None) -> OwnQuestion:
    """Reword a question, retire it or ask it again. It keeps its name and its answers."""
    with bench.journal.writing():
        groups = duplicates(bench.journal, game)
        group = next((group for group in groups if any(question.name == name for question in group)), None)
        if group is None:
            raise NotFound(f"{quoted(game)} has no question {quoted(name)} of its own")
        before, others = as_one(group), [as_one(other) for other in groups if other is not group]
        text = before.text if text is None else _tidied(text)
        retired = before.retired if retired is None else retired
        if any((other.kind, _words(other.text)) == (before.kind, _words(text)) for other in others):
            raise Invalid("text", "those words belong to another question, with answers of its own")
        if before.retired and not retired:
            _check_room(others)
        for question in group:
            bench.journal.put_question(replace(question, text=text, retired=retired))
    return replace(before, text=text, retired=retired)


def _check_room(questions: list[OwnQuestion]) -> None:
    if (asked := sum(not question.retired for question in questions)) >= MOST_QUESTIONS:
        raise Invalid(
            "questions",
            f"a game can ask {MOST_QUESTIONS} questions of its own, and this one asks {asked};"
            f" retire {asked - MOST_QUESTIONS + 1} first",
        )


def _words(text: str) -> str:
    """Case, spacing and a last full stop or question mark make no difference to a wording."""
    return name_key(text).rstrip(".? ")


def _tidied(text: str) -> str:
    if not any(char.isalnum() for char in text):
        raise Invalid("text", "a question needs at least one letter or digit")
    return " ".join(text.split())
