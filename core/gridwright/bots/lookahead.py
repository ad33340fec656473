"""Rating the actions of one decision, by following each to the end of the turn."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from gridwright import (
    Action,
    Decision,
    GrownShapes,
    IllegalAction,
    Numbers,
    OneCell,
    OneOf,
    Place,
    Question,
    Room,
    Rules,
    State,
)

from .candidates import aimed_worth, candidates
from .evaluation import Evaluator, chance_of_winning, lead_for
from .outcomes import placer, played_alone
from .playouts import COMMON_ODDS, after_next_placement

BREADTH = 16
"""How many answers to the step at hand are tried."""
_SIFTED_TO = 5
"""One in this many grown shapes is evaluated in full."""
_GLANCE = 2
"""How many answers are tried at a step that chance or another seat has led to."""
_FEW = 6
"""With no more choices than this, the placement that each leads to is tried in full."""
_SHAPES_FOR_A_SIZE = 3
_DEPTH = 4
MOST_OUTCOMES = 8
_PLAYOUTS_FOR_A_TIE = 12
_NOISE = 0.1
"""Random points, so that near-equal moves take turns and games vary."""
WORTH_THE_BOTHER = 0.5
"""An extra action is judged roughly and may be a scarce one, so it must promise this many points."""


class Rated(NamedTuple):
    chance: float
    action: Action


class Lookahead:
    """One decision. It follows an action through chance, other seats' replies and the turn's placement."""

    def __init__(self, rules: Rules, state: State, rng: Random, evaluator: Evaluator | None = None) -> None:
        self.rules, self.state, self.rng = rules, state, rng
        self.question = rules.question(state)
        if not isinstance(step := self.question.step, Decision):
            raise IllegalAction("it is chance's move, not a seat's")
        self.seat = step.seat
        self.placed = placer(rules, len(state.seats))
        self._evaluator = evaluator
        self._leads: dict[Room, list[float]] = {}
        self._gains: dict[int, float] = {}
        """What grown shapes of up to two sizes were seen to add to the lead. Other sizes are taken to lie in line."""
        self._to_come: float | None = None
        """What the best answer adds to the lead, at a step that is no placement. An extra may lead back to it."""

    @property
    def evaluator(self) -> Evaluator:
        """Made when first needed, which at a forced step is never."""
        if self._evaluator is None:
            self._evaluator = Evaluator(self.rules, self.state)
        return self._evaluator

    def ranked(self, breadth: int, *, keep: int = 0, extras: bool = True, also: Sequence[Any] = ()) -> list[Rated]:
        """Some actions, the best first. Of `breadth` grown shapes, `keep` are evaluated in full."""
        question, state, seat = self.question, self.state, self.seat
        keep = keep or max(breadth // _SIFTED_TO, 2)
        choices = [*candidates(self.rules, state, question, seat, breadth, self.rng, keep), *also] or [None]
        others = self._extras_to_weigh(choices == [None]) if extras and question.extras else ()
        if len(choices) == 1 and not others:
            return [Rated(0.5, question.answer(choices[0]))]
        leads = dict(zip(choices, self.leads_after(choices), strict=True))
        if isinstance(question.step, Place) and (aims := [aim for aim in self.rules.aims(state, seat) if aim.points]):
            leads = {shape: lead + aimed_worth(aims, shape) for shape, lead in leads.items()}
        if not isinstance(question.step, Place) and isinstance(question.choices, Numbers):
            self._climb(leads, question.choices, 2 * breadth)
        random = self.rng.random
        rated = [Rated(chance_of_winning(lead + _NOISE * random()), question.answer(it)) for it, lead in leads.items()]
        if others and type(question.choices) is GrownShapes:
            best = max(leads, key=leads.__getitem__)
            now = self._leads_in(question.choices.room, state)[seat]
            # With nothing to place now, there is nothing to lose, so the plainest guess will do.
            self._gains = {best.bit_count(): leads[best] - now} if best else {0: 0, 1: self.evaluator.cell_value}
        elif others and not isinstance(question.step, Place):
            self._to_come = max(leads.values()) - self.evaluator.leads(state)[seat]
        for action, after in others:
            lead = self._outlook(after, _DEPTH, breadth)[seat]
            rated.append(
                Rated(chance_of_winning(lead - (WORTH_THE_BOTHER if choices[0] is not None else _NOISE)), action)
            )
        rated.sort(key=lambda it: -it.chance)
        return rated

    def _extras_to_weigh(self, must_pass: bool) -> list[tuple[Action, State]]:
        """Each with the state after it. A gamble is slow to weigh, so a rare one is weighed only now and then."""
        found = []
        for extra, action in zip(self.question.extras, self.question.extra_actions(), strict=True):
            after = played_alone(self.rules, self.state, action)
            is_gamble = self.rules.to_move(after) is None and after.turn == self.state.turn
            if must_pass or not is_gamble or self.rng.random() < extra.odds / COMMON_ODDS:
                found.append((action, after))
        return found

    def leads_after(self, choices: Sequence[Any]) -> list[float]:
        """The seat's lead after each of these answers, where None is a pass."""
        rules, state, question, seat = self.rules, self.state, self.question, self.seat
        step, evaluate = question.step, self.evaluator.leads
        if isinstance(step, Place) or step.secret_to() is not None or len(choices) == 1:
            return [self._after(state, question, it, _DEPTH, BREADTH)[seat] for it in choices]
        if isinstance(question.choices, OneCell):
            previews = [rules.preview(state, question.answer(it)) for it in choices]
            if all(it.pieces != state.pieces for it in previews):  # What it does is there to see.
                return [evaluate(it)[seat] for it in previews]
        leads = [
            self._after(state, question, it, _DEPTH, BREADTH if len(choices) <= _FEW else 0)[seat] for it in choices
        ]
        if max(leads) > min(leads) or not rules.has_placing:
            return leads
        # They all look the same within this turn, so play on. Each meets the same luck.
        seeds = [self.rng.random() for _ in range(_PLAYOUTS_FOR_A_TIE)]
        return [
            fmean(evaluate(after_next_placement(self.evaluator, after, seat, Random(it)))[seat] for it in seeds)
            for after in (played_alone(rules, state, question.answer(choice)) for choice in choices)
        ]

    def _climb(self, leads: dict[Any, float], numbers: Numbers, steps: int) -> None:
        """Random numbers are seldom all good, so improve the best set one number at a time."""
        best = max(leads, key=leads.__getitem__)
        for _ in range(steps):
            changed = list(best)
            changed[self.rng.randrange(numbers.count)] = self.rng.randint(numbers.low, numbers.high)
            choice = tuple(sorted(changed))
            leads[choice] = self._after(self.state, self.question, choice, _DEPTH, 0)[self.seat]
            best = choice if leads[choice] > leads[best] else best

    def _after(self, state: State, question: Question, choice: Any, depth: int, breadth: int) -> list[float]:
        """Each seat's lead once a step has this answer."""
        step = question.step
        if choice is None:
            return self.evaluator.leads(state)
        if isinstance(step, Place):
            return self.evaluator.leads(self.placed(state, question.answer(choice)))
        # What follows a secret step, or one in set-up, may need others' secrets.
        if step.secret_to() is not None or not state.turn:
            return self.evaluator.leads(self.rules.preview(state, question.answer(choice)))
        return self._outlook(played_alone(self.rules, state, question.answer(choice)), depth - 1, breadth)

    def _outlook(self, state: State, depth: int, breadth: int) -> list[float]:
        """Each seat's lead as this turn ends. For a gamble, it is the sure lead that is worth as much.

        `breadth` shapes are tried at a placement. With none, its gain is estimated from its size.
        """
        step = self.rules.step(state)
        if step is None or state.turn != self.state.turn or step.secret_to() is not None:
            return self.evaluator.leads(state)
        if self._to_come is not None and step == self.question.step:
            return self._with_gain(self.evaluator.leads(state), self._to_come)
        question = self.rules.question(state)
        is_ours = isinstance(step, Decision) and step.seat == self.seat
        if type(question.choices) is GrownShapes and is_ours and not breadth:
            return self._with_a_shape(state, question.choices)
        if depth <= 0:
            return self.evaluator.leads(state)
        if not isinstance(step, Decision):
            outcomes = [
                played_alone(self.rules, state, question.answer(it)) for it in reversed(outcomes_of(question, self.rng))
            ]
            gambles = [self._outlook(it, depth - 1, 0) for it in outcomes]
            return [_sure_lead([leads[seat] for leads in gambles]) for seat in state.seats]
        count, keep = (
            (breadth, max(breadth // _SIFTED_TO, 1)) if breadth and isinstance(step, Place) else (_GLANCE, None)
        )
        choices = candidates(self.rules, state, question, step.seat, count, self.rng, keep) or [None]
        onward = breadth if len(choices) == 1 else 0
        return max((self._after(state, question, it, depth, onward) for it in choices), key=lambda it: it[step.seat])

    def _with_a_shape(self, state: State, choices: GrownShapes) -> list[float]:
        leads, gains = self._leads_in(choices.room, state), self._gains
        size = choices.sizes[-1] if choices.sizes else 0
        if size and size not in gains and len(gains) < 2:
            gains[size] = self._outlook(state, 1, _SHAPES_FOR_A_SIZE)[self.seat] - leads[self.seat]
        if not size or size in gains:
            gain = gains.get(size, 0)
        else:
            (one, at_one), (other, at_other) = gains.items()
            gain = at_one + (size - one) * (at_other - at_one) / (other - one)
        return self._with_gain(leads, gain)

    def _with_gain(self, leads: list[float], gain: float) -> list[float]:
        rivals = self.state.opponents(self.seat)
        return [lead - gain if seat in rivals else lead + gain for seat, lead in enumerate(leads)]

    def _leads_in(self, room: Room, state: State) -> list[float]:
        """States of one turn that have the same room have the same position, so it is evaluated once."""
        if room not in self._leads:
            self._leads[room] = self.evaluator.leads(state)
        return self._leads[room]


def outcomes_of(question: Question, rng: Random, most: int = MOST_OUTCOMES) -> Sequence[Any]:
    """Equally likely outcomes of a chance step: all of them if there are few, else a sample."""
    choices = question.choices
    if isinstance(choices, OneOf) and len(choices.values) <= most:
        return choices.values
    return [choices.sample(rng) for _ in range(most)]


def _sure_lead(leads: list[float]) -> float:
    return lead_for(sum(map(chance_of_winning, leads)) / len(leads))
