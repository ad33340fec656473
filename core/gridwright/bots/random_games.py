"""Random games: to learn what kind of game some rules make, and to judge actions where nothing says who is ahead."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from gridwright import Action, Rules, Seat, State

from .results import results

_DOUBT = 4
"""Each action starts as if it had this many average games."""
_TRIAL_GAMES = 4
_TRIAL_STEPS = 40


class TrialMove(NamedTuple):
    before: State
    action: Action
    after: State


def random_line(
    rules: Rules, state: State, rng: Random, most: int, *, secrets: bool = False
) -> Iterator[tuple[Action, State]]:
    """Up to `most` random actions, each with the state after it. Without `secrets`, it stops at a secret step."""
    for _ in range(most):
        if rules.is_over(state) or not (secrets or rules.secret_to(state) is None):
            return
        action = rules.random_action(state, rng)
        yield action, (state := rules.apply(state, action))


@lru_cache(maxsize=2)
def trial_games(rules: Rules, players: int) -> list[list[TrialMove]]:
    """The starts of a few random games, from their second actions on. They are the same every time."""
    rng = Random(0)
    lines = (random_line(rules, rules.start(players), rng, _TRIAL_STEPS, secrets=True) for _ in range(_TRIAL_GAMES))
    return [[TrialMove(before, *move) for (_, before), move in pairwise(line)] for line in lines]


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
