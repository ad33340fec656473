"""A column while its role is being guessed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...engine import listed, quoted
from ...journal.records import name_key
from .. import values
from ..plays import PossibleAnswer
from .cells import DRAW, answer_to, scores_by_name
from .headings import words_of
from .roles import FEEDBACK_ROLES, kind_and_seat


@dataclass(eq=False)
class Guess:
    position: int
    heading: str
    cells: Sequence[str]
    """One for each of the sheet's first rows."""
    values: Sequence[str]
    """The first that are not blank, however far down they are."""
    role: str = ""
    is_given: bool = False
    holds_results: bool = False
    """Whether a `named` column has places or wins, and not scores."""

    @property
    def title(self) -> str:
        return self.heading or f"Column {self.position + 1}"

    @property
    def final_role(self) -> str:
        return "named-result" if self.role == "named" and self.holds_results else self.role or "keep"

    @cached_property
    def words(self) -> str:
        return " ".join(words_of(self.heading))

    @cached_property
    def holds_numbers(self) -> bool:
        return 2 * sum(map(values.is_score, self.values)) >= len(self.values) > 0

    @cached_property
    def numbers(self) -> list[float]:
        """Its cells, with 0 for any that is no number."""
        return [values.score(cell, ".")[0] or 0 for cell in self.cells]

    @cached_property
    def names(self) -> set[str]:
        return {name_key(value) for value in self.values if not values.is_blank(value)}

    def is_sum_of(self, parts: Sequence[Guess]) -> bool:
        sums = map(sum, zip(*(it.numbers for it in parts), strict=True))
        return len(parts) > 1 and all(abs(one - other) < 1e-6 for one, other in zip(self.numbers, sums, strict=True))


def titles(guesses: Iterable[Guess]) -> str:
    return listed(quoted(it.title) for it in guesses)


def answer(meaning: str, guesses: Iterable[Guess], role: str) -> PossibleAnswer:
    """The answer that gives these columns one role."""
    return PossibleAnswer(meaning, {it.position: role for it in guesses})


def confirmed(role: str, guess: Guess) -> str:
    """A heading's role, unless what is under it says otherwise."""
    kind, texts = kind_and_seat(role)[0], guess.values
    if not texts:
        return "play" if guess.words in ("game", "session") else role
    if not role:
        return "date" if all(not values.is_score(it) and values.readings(it) for it in texts) else ""
    if guess.words in ("game", "session"):
        return "play" if guess.holds_numbers or all(re.fullmatch(r"(?i)game ?[0-9]+", it) for it in texts) else role
    if role in ("players", "seats"):
        if all(values.whole(it) is not None for it in texts):
            return "seats"
        if role == "seats":
            return ""
        return "scores" if all(len(scores_by_name(it)) > 1 for it in texts) else role
    if role == "minutes" and all(answer_to("length", it) for it in texts):
        return "length"
    if role in ("first", "minutes") and all(re.match(r"(?i)[0-9]{1,2}:[0-9]{2}( ?[ap]m)?$", it) for it in texts):
        return ""  # The time of day, or a length that could be hours or minutes.
    return role if fits(kind, texts) else ""


def fits(kind: str, texts: Sequence[str]) -> bool:
    """Whether these cells could be of a role of this kind."""
    if kind == "status":
        return all(it.casefold() in ("finished", "playing", "abandoned") for it in texts)
    if kind in ("won", "first-time"):
        are_counts = any((values.whole(it) or 0) > 1 for it in texts)
        return not are_counts and all(values.tick(it) is not None or DRAW.fullmatch(it) for it in texts)
    if kind == "place":
        return any(values.whole(it) or values.tick(it) is not None for it in texts)
    if kind == "started":
        return all(values.tick(it) is not None for it in texts)
    if kind in FEEDBACK_ROLES:  # One number that is off the scale shows that it is another scale.
        misfits = [it for it in texts if answer_to(kind, it) is None]
        return len(misfits) < len(texts) and not any(re.match("[0-9]", it) for it in misfits)
    return True
