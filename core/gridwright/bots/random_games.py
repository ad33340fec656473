"""Judging actions by random games, where nothing on the board says who is ahead."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from statistics import fmean

from gridwright import Action, Rules, Seat, State

from .results import results

_DOUBT = 4
"""Each action starts as if it had this many average games."""


def random_line(
    rules: Rules, state: State, rng: Random, most: int, *, secrets: bool = False
) -> Iterator[tuple[Action, State]]:
    """Up to `most` random actions, each with the state after it. Without `secrets`, it stops at a secret step."""
    for _ in range(most):
        if (step := rules.step(state)) is None or not (secrets or step.secret_to() is None):
            return
        action = rules.random_action(state, rng)
        yield action, (state := rules.apply(state, action))


def chances_in_random_games(
    rules: Rules, state: State, seat: Seat, actions: Sequence[Action], steps: int, rng: Random
) -> list[float]:
    """How often the seat wins with each action, over games of about `steps` actions in all.

    A game counts for every action that the seat took in it, and not only the first, so a few games go a long way.
    """
    found, every = defaultdict[Action, list[float]](list), list[float]()
    for first in cycle(rng.sample(actions, len(actions))):
        taken, last = {first}, rules.apply(state, first)
        for action, after in random_line(rules, last, rng, steps):
            if rules.to_move(last) == seat:
                taken.add(action)
            last, steps = after, steps - 1
        every.append(results(rules, last)[seat] if rules.is_over(last) else 1 / len(state.sides))
        for action in taken:
            found[action].append(every[-1])
        if (steps := steps - 1) <= 0:
            break
    usual = fmean(every)
    return [(sum(found[it]) + _DOUBT * usual) / (len(found[it]) + _DOUBT) for it in actions]
