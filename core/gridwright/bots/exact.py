"""Exact play for two sides, by alpha-beta search, wherever no chance or secret lies ahead."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice
from math import inf, log
from operator import itemgetter
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from gridwright import Action, Decision, Place, Question, Rules, Seat, State

from .evaluation import Evaluator
from .random_games import chances_in_random_games
from .results import results

LOSS, DRAW, WIN = 0, 1, 2
"""A side's result, in halves of the win."""

MOST_REMEMBERED = 400_000
"""Positions and actions that a solver keeps. Past this it forgets them all, so its memory is bounded."""
MOST_ACTIONS_AT_A_STEP = 20_000
"""A step with more actions than this is too wide to search."""
_DEEPEST = 400
_LISTED_PER_POSITION = 24
"""Listing this many actions is about as much work as visiting one position."""
_PROBES = 3
_FADING = 0.9
"""What is left of an action's record each time that it is tried again."""
_LIKELY_WINNERS = 40
_RANDOM_STEPS = 500
"""For each action that is to be put in order by random games."""
_MOST_RANDOM_STEPS = 10_000

Reason: TypeAlias = Literal["alone", "sides", "at once", "chance", "secret", "size"]


class OutOfReach(Exception):
    """There is no exact answer."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class Solution(NamedTuple):
    """A result that the seat to move can be sure of, and an action that gets it."""

    result: int
    action: Action

    def shares(self, rules: Rules, state: State) -> list[float]:
        """Each seat's share of the win, given the state that was solved."""
        share, mover = self.result / WIN, rules.to_move(state)
        return [1 - share if mover in state.opponents(seat) else share for seat in state.seats]


class Solver:
    """Its methods raise `OutOfReach`, also once it has visited `work` positions or the clock passes `deadline`."""

    def __init__(self, rules: Rules, work: float = inf, deadline: float = inf) -> None:
        self.rules, self.work, self.deadline = rules, work, deadline
        self._bounds: dict[Hashable, tuple[int, int]] = {}
        """The least and the most that seat 0's side can get from a position."""
        self._success = defaultdict[Seat, dict[Hashable, float]](dict)
        """For each seat, how often each of its actions has lately settled a position when tried. The best go first."""
        self._visited = 0

    def solve(self, state: State) -> Solution:
        """The best result for the seat to move."""
        return list(self.improvements(state))[-1]

    def improvements(self, state: State) -> Iterator[Solution]:
        """Ever better results for the seat to move, the last of which is the best."""
        rules, (question, seat) = self.rules, self._root(state)
        actions = self._likeliest_first(state, seat, [action for _, action in self._actions(question, seat)])
        yield Solution(best := LOSS, actions[0])
        for action in actions[:_LIKELY_WINNERS]:  # Showing a draw first would double the work of most wins.
            if self._gets(rules.apply(state, action), seat, WIN):
                yield Solution(WIN, action)
                return
        for action in actions:
            after = rules.apply(state, action)
            while self._gets(after, seat, best + 1):
                yield Solution(best := best + 1, action)
                if best == WIN:
                    return

    def _likeliest_first(self, state: State, seat: Seat, actions: list[Action]) -> list[Action]:
        """The actions, the most promising first: proving that one fails is far more work than finding one that wins."""
        rules = self.rules
        if rules.is_won_on_points:
            evaluator = Evaluator(rules, state)
            hopes = [evaluator.leads(rules.preview(state, action))[seat] for action in actions]
        else:
            steps = int(min(_RANDOM_STEPS * len(actions), self.work / 10, _MOST_RANDOM_STEPS))
            hopes = chances_in_random_games(rules, state, seat, actions, steps, Random(0))
        return [action for _, action in sorted(zip(hopes, actions, strict=True), key=lambda it: -it[0])]

    def check_reach(self, state: State, rng: Random) -> None:
        """Give up at once if a few random lines meet chance or a secret, or show far too much for the work left.

        The widths along a line multiply to about the size of the tree, and alpha-beta visits about its square root.
        """
        self._root(state)
        log_size = sum(self._log_of_widths(state, rng) for _ in range(_PROBES)) / _PROBES
        if log_size / 2 > log(10 * max(self.work, 1)):
            raise OutOfReach("size")

    def _log_of_widths(self, state: State, rng: Random) -> float:
        total = 0.0
        for _ in range(_DEEPEST):
            if self.rules.is_over(state):
                return total
            actions = self._actions(*self._decision(state))
            if (total := total + log(len(actions))) / 2 > log(1000 * max(self.work, 1)):
                break
            state = self.rules.apply(state, rng.choice(actions)[1])
        raise OutOfReach("size")

    def _root(self, state: State) -> tuple[Question, Seat]:
        if len(state.sides) != 2:
            raise OutOfReach("sides" if len(state.sides) > 2 else "alone")
        if self.rules.at_once:
            raise OutOfReach("at once")
        if state.secrets:
            raise OutOfReach("secret")
        return self._decision(state)

    def _decision(self, state: State) -> tuple[Question, Seat]:
        step = self.rules.step(state)
        if not isinstance(step, Decision):
            raise OutOfReach("chance")
        if self.rules.secret_to(state) is not None:
            raise OutOfReach("secret")
        return self.rules.question(state), step.seat

    def _gets(self, state: State, seat: Seat, result: int) -> bool:
        if seat in state.opponents(0):
            return not self._reaches(state, WIN + 1 - result, 0)
        return self._reaches(state, result, 0)

    def _reaches(self, state: State, target: int, depth: int) -> bool:
        """Whether seat 0's side can get at least `target`, whatever the other does."""
        rules = self.rules
        self._spend(depth)
        if rules.is_over(state):
            return WIN * results(rules, state)[0] >= target
        key, least, most = None, LOSS, WIN
        if not rules.order_matters:
            least, most = self._bounds.get(key := rules.key(state), (LOSS, WIN))
            if not least < target <= most:
                return target <= least
        question, seat = self._decision(state)
        wanted = seat not in state.opponents(0)
        reached = not wanted
        success = self._success[seat]
        for name, action in self._actions(question, seat):
            if self._reaches(rules.apply(state, action), target, depth + 1) is wanted:
                success[name], reached = _FADING * success.get(name, 0) + 1, wanted
                break
            if name in success:
                success[name] *= _FADING
        if key is not None:
            self._bounds[key] = (target, most) if reached else (least, target - 1)
        return reached

    def _spend(self, depth: int) -> None:
        self._visited += 1
        self.work -= 1
        if self.work < 0 or depth > _DEEPEST:
            raise OutOfReach("size")
        if self._visited % 64 == 0:
            if time.monotonic() > self.deadline:
                raise OutOfReach("size")
            if len(self._bounds) + sum(map(len, self._success.values())) > MOST_REMEMBERED:
                self._bounds.clear()
                self._success.clear()

    def _actions(self, question: Question, seat: Seat) -> list[tuple[Hashable, Action]]:
        """Each action with a name that is the same in every position, in the order in which to search them.

        Those that settled other positions come first, and then the largest placements.
        """
        actions = list(islice(question.actions(), MOST_ACTIONS_AT_A_STEP + 1))
        if len(actions) > MOST_ACTIONS_AT_A_STEP:
            raise OutOfReach("size")
        self.work -= len(actions) / _LISTED_PER_POSITION
        placing = question.step.verb if isinstance(question.step, Place) else None
        success, ranked = self._success[seat], list[tuple[float, int, Hashable, Action]]()
        for action in actions:
            if action.verb == placing:
                cells = getattr(action.choice, "cells", action.choice)
                ranked.append((success.get(cells, 0), cells.bit_count(), cells, action))
            elif placing:  # Not placing is tried last.
                ranked.append((-1, 0, action.verb, action))
            else:
                ranked.append((success.get(name := str(action), 0), 0, name, action))
        ranked.sort(key=itemgetter(0, 1), reverse=True)
        return [(name, action) for _, _, name, action in ranked]
