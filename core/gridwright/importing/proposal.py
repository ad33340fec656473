"""The one question that puts a sheet's guesses to a person."""

from __future__ import annotations

from ..engine import listed, quoted
from .plays import Column, Log, PossibleAnswer, Unreadable
from .sheets.headings import is_only_kept, role_of

_MOST_GUESSES_SHOWN = 12


def proposal(log: Log) -> Unreadable:
    """Its first answer accepts the guesses, and each other answer corrects one of them."""
    sentences = [f"{sentence}." for sentence in log.guesses.values()]
    if left_out := sentences[_MOST_GUESSES_SHOWN:]:
        sentences[_MOST_GUESSES_SHOWN:] = [f"And {len(left_out):,} more."]
    answers = [PossibleAnswer("that is right", settings={"accept": True}), *log.alternatives]
    unknown = [quoted(column.heading) for column in log.columns if _is_guessed(column)][:_MOST_GUESSES_SHOWN]
    if not unknown:
        return Unreadable("part of how it is read is a guess. Is this right?", "accept", answers, sentences)
    headings = f"heading {unknown[0]} is" if len(unknown) == 1 else f"headings {listed(unknown)} are"
    return Unreadable(f"the {headings} not known, so this is a guess. Is it right?", "accept", answers, sentences)


def _is_guessed(column: Column) -> bool:
    has_heading = column.heading != f"Column {column.position + 1}"
    is_known = not column.role.startswith("named") and (role_of(column.heading) or is_only_kept(column.heading))
    return has_heading and column.role != "keep" and not (column.is_given or is_known)
