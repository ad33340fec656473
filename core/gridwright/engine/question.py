"""The step at hand together with its legal answers, which are actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from .choices import VERB_ALONE, Choices
from .errors import IllegalAction, MalformedAction, listed, quoted
from .steps import Decision, Extra, Step

PASS = "pass"


class Action:
    """A verb and what follows it. `str(action)` is its notation; equal notation is the same action."""

    __slots__ = ("_question", "choice", "verb")

    def __init__(self, verb: str, choice: Any, question: Question) -> None:
        self.verb = verb
        self.choice = choice
        self._question = question

    def __str__(self) -> str:
        if self.verb != self._question.step.verb:
            return self.verb
        return f"{self.verb} {self._question.choices.write(self.choice)}".rstrip()

    def __repr__(self) -> str:
        return f"<Action {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class Question:
    """A step, worked out for one state."""

    __slots__ = ("choices", "extras", "step")

    def __init__(self, step: Step, choices: Choices[Any], extras: Sequence[Extra] = ()) -> None:
        self.step = step
        self.choices = choices
        self.extras = extras

    def must_pass(self) -> bool:
        return isinstance(self.step, Decision) and next(iter(self.choices), None) is None

    def verbs(self) -> list[str]:
        return [PASS if self.must_pass() else self.step.verb, *(extra.verb for extra in self.extras)]

    def extra(self, verb: str) -> Extra:
        return {extra.verb: extra for extra in self.extras}[verb]

    def answer(self, choice: Any) -> Action:
        """The action for one of the choices, where None is a pass."""
        return Action(PASS, (), self) if choice is None else Action(self.step.verb, choice, self)

    def actions(self) -> Iterator[Action]:
        for extra in self.extras:
            yield Action(extra.verb, (), self)
        if self.must_pass():
            yield Action(PASS, (), self)
        for choice in self.choices:
            yield Action(self.step.verb, choice, self)

    def read(self, text: str) -> Action:
        if not (words := text.lower().split()):
            raise MalformedAction(f"an action starts with a verb: {listed(self.verbs(), 'or')}")
        verb, *rest = words
        if verb == self.step.verb:
            return Action(verb, self.choices.read(rest), self)
        if verb in (verbs := self.verbs()):
            return Action(verb, VERB_ALONE.read(rest), self)
        if verb == PASS and isinstance(self.step, Decision):
            raise IllegalAction(f"you may pass only when you cannot {self.step.verb}")
        raise IllegalAction(f"{quoted(verb)} is not allowed now; the rules call for {listed(verbs, 'or')}")
