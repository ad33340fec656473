"""The one question that puts a sheet's guesses to a person."""

from __future__ import annotations

from dataclasses import replace

from .plays import Log, PossibleAnswer, Unreadable

_MOST_GUESSES_SHOWN = 12


def proposal(log: Log) -> Unreadable:
    """Its first answer accepts the guesses. Each other answer corrects one of them, and accepts the rest."""
    sentences = list(log.guesses.values())
    if left_out := sentences[_MOST_GUESSES_SHOWN:]:
        sentences[_MOST_GUESSES_SHOWN:] = [f"There are {len(left_out):,} more guesses"]
    answers = [
        replace(answer, settings={**answer.settings, "accept": True})
        for answer in [PossibleAnswer("that is right"), *log.alternatives]
    ]
    return Unreadable(". ".join(["part of how it is read is a guess", *sentences, "Is that right?"]), "accept", answers)
