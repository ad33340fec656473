"""The step at hand together with its legal answers, which are actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from ..errors import IllegalAction, MalformedAction, MistypedAction, PluginError, listed, quoted
from .choices import VERB_ALONE, Choices
from .state import State
from .steps import Decision, Extra, Place, Step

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
    """What one state asks: its step, that step's choices, and what a seat may do instead."""

    __slots__ = ("_rules", "choices", "extras", "step")

    def __init__(self, rules: object, step: Step, choices: Choices[Any], extras: Sequence[Extra] = ()) -> None:
        self._rules = rules
        self.step = step
        self.choices = choices
        self.extras = extras

    def must_pass(self) -> bool:
        return isinstance(self.step, Decision) and next(iter(self.choices), None) is None

    def verbs(self) -> list[str]:
        verbs = [PASS if self.must_pass() else self.step.verb, *(extra.verb for extra in self.extras)]
        return list(dict.fromkeys(verbs))

    def answer(self, choice: Any) -> Action:
        """The action for one of the choices, which is taken on trust. None is a pass."""
        return Action(PASS, (), self) if choice is None else Action(self.step.verb, choice, self)

    def extra_actions(self) -> list[Action]:
        """The action for each of `extras`."""
        return [Action(extra.verb, (), self) for extra in self.extras]

    def actions(self) -> Iterator[Action]:
        yield from self.extra_actions()
        verb, action = self.step.verb, None
        for choice in self.choices:
            yield (action := Action(verb, choice, self))
        if action is None and isinstance(self.step, Decision) and all(extra.verb != PASS for extra in self.extras):
            yield Action(PASS, (), self)

    def read(self, text: str) -> Action:
        """The action that some text names. Raises `IllegalAction` with the rule that it breaks."""
        if not (words := text.lower().split()):
            raise MalformedAction(f"an action starts with a verb: {listed(self.verbs(), 'or')}")
        verb, *rest = words
        if verb == self.step.verb:
            return Action(verb, self.choices.read(rest), self)
        if verb in (verbs := self.verbs()):
            return Action(verb, VERB_ALONE.read(rest), self)
        if verb == PASS and isinstance(self.step, Decision):
            raise IllegalAction(f"you may pass only when you cannot {self.step.verb}")
        # Any other word may be a real move that the rules forbid just now.
        is_slip = not verb.replace("-", "").isalpha() or get_close_matches(verb, verbs, cutoff=0.75)
        refusal = MistypedAction if is_slip else IllegalAction
        raise refusal(f"{quoted(verb)} is not allowed now; the rules call for {listed(verbs, 'or')}")

    def _play(self, state: State, action: Action) -> State:
        """The state once one of this question's actions has been done, before the game moves on."""
        step = self.step
        if action.verb == step.verb:
            before = state._with_shape(step.seat, action.choice) if isinstance(step, Place) else state
            after = step.play(before, action.choice)
        else:
            after = state  # A forced pass does nothing.
            for extra in self.extras:
                if extra.verb == action.verb:
                    after = extra.play(state)
        if not isinstance(after, State):
            raise PluginError(f"playing {action.verb} gave no state: its `play` must return one")
        return after
