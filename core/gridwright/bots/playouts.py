"""Playing on quickly, but with some thought for each placement."""

from collections.abc import Iterable, Iterator
from random import Random

from gridwright import Action, Decision, Place, Seat, State

from .candidates import can_sift, candidates
from .evaluation import Evaluator
from .outcomes import played_alone

COMMON_ODDS = 0.5
"""An extra action that random play takes at least this often is a common one."""
_SHAPES_TRIED = 4
_CHOICES_TRIED = 8
_MOST_STEPS = 60


def quick_action(evaluator: Evaluator, state: State, rng: Random) -> Action:
    """The best of a few answers by a rough measure. Of the extra actions, it takes only the common ones."""
    rules = evaluator.rules
    question = rules.question(state)
    if not isinstance(step := question.step, Decision):
        return rules.random_action(state, rng)
    for extra, action in zip(question.extras, question.extra_actions(), strict=True):
        if extra.odds >= COMMON_ODDS and (rng.random() < extra.odds or question.must_pass()):
            return action
    if isinstance(step, Place) and can_sift(rules, state, question):
        return question.answer(next(iter(candidates(rules, state, question, step.seat, _SHAPES_TRIED, rng, 1)), None))
    actions = [
        question.answer(it) for it in candidates(rules, state, question, step.seat, _CHOICES_TRIED, rng) or [None]
    ]
    if len(actions) == 1:
        return actions[0]
    rng.shuffle(actions)
    return max(actions, key=lambda it: evaluator.leads(rules.preview(state, it))[step.seat])


def after_next_placement(evaluator: Evaluator, state: State, seat: Seat, rng: Random) -> State:
    """The game once a seat has placed or passed, or as far as it can be followed without a secret."""
    rules = evaluator.rules
    for _ in range(_MOST_STEPS):
        step = rules.step(state)
        if step is None or step.secret_to() is not None:
            break
        action = quick_action(evaluator, state, rng)
        state = played_alone(rules, state, action)
        if isinstance(step, Place) and step.seat == seat and action.verb in (step.verb, "pass"):
            break
    return state


def played_on(evaluator: Evaluator, state: State, turns: Iterable[int], seed: float) -> Iterator[State]:
    """The game as each of these turns begins, or as far as it can be followed without a secret.

    Each turn's luck follows from the seed alone, so that two lines from one position meet the same dice.
    """
    rules, rng, luck, began = evaluator.rules, Random(seed), Random(seed), 0
    for turn in turns:
        for _ in range(_MOST_STEPS * (turn - state.turn)):
            step = rules.step(state)
            if step is None or step.secret_to() is not None or state.turn >= turn:
                break
            if isinstance(step, Decision):
                state = rules.apply(state, quick_action(evaluator, state, rng))
            else:
                if began != state.turn:
                    began = state.turn
                    luck.seed(int(seed * 2**40) + began)
                state = rules.apply(state, rules.random_action(state, luck))
        yield state
