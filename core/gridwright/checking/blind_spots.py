"""Choices that change who wins, and that the default bot cannot tell apart."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice
from random import Random
from statistics import fmean, stdev

from ..bots import DEFAULT_BOT
from ..bots.lookahead import Lookahead
from ..engine import MOST_ACTIONS, Decision, GridwrightError, Move, Place, Rules, Seat, State
from .effect import random_game

_GAMES = 3
_CHOICES = 4
_PLAYOUTS = 40
_STANDARD_ERRORS = 4


def blind_choices(rules: Rules, without: Rules | None, seed: int) -> Iterator[str]:
    """A warning for each such step that is not there in `without` too."""
    with suppress(GridwrightError), rules.naming_faults():
        known = {move.step.verb for move in _decisions(without, seed)} if without else set()
        for move in _decisions(rules, seed):
            if move.step.verb not in known and _is_blind_spot(rules, move.before):
                known.add(move.step.verb)
                yield (
                    f'The choice at "{move.step.verb}" changes the result, but looks all the same to {DEFAULT_BOT}, '
                    "which will pick at random. An `evaluate` hook can tell it what each is worth."
                )


def _decisions(rules: Rules, seed: int) -> Iterator[Move]:
    """In each of a few random games, the first decision with each verb that is not a placement."""
    for number in range(_GAMES):
        moves = random_game(rules, rules.player_counts[0], f"{seed} {number}").moves
        asked = [it for it in moves if isinstance(it.step, Decision) and not isinstance(it.step, Place)]
        yield from {move.step.verb: move for move in reversed(asked)}.values()


def _is_blind_spot(rules: Rules, state: State) -> bool:
    question, seat, rng = rules.question(state), rules.to_move(state) or 0, Random(0)
    if len(choices := list(islice(question.choices, _CHOICES + 1))) > _CHOICES:
        choices = [question.choices.sample(rng) for _ in range(_CHOICES)]
    if len(choices) < 2 or len(set(Lookahead(rules, state, rng).leads_after(choices))) > 1:
        return False
    after = [rules.apply(state, question.answer(choice)) for choice in choices]
    leads = [[_final_lead(rules, it, seat, Random(seed)) for seed in range(_PLAYOUTS)] for it in after]
    gaps = ([a - b for a, b in zip(*pair, strict=True)] for pair in combinations(leads, 2))
    return any(abs(fmean(gap)) > _STANDARD_ERRORS * stdev(gap) / _PLAYOUTS**0.5 for gap in gaps)


def _final_lead(rules: Rules, state: State, seat: Seat, rng: Random) -> float:
    """A seat's `outcome` at the end of a random game."""
    for _ in range(MOST_ACTIONS):
        if rules.is_over(state):
            break
        state = rules.apply(state, rules.random_action(state, rng))
    return outcome(rules, state, seat)


def outcome(rules: Rules, state: State, seat: Seat) -> float:
    """A side's lead, or its score if it has no opponent. Where points do not decide, whether it won."""
    if not rules.is_won_on_points:
        return seat in rules.winners(state)
    totals = {side: sum(rules.score(state, it) for it in side) for side in state.sides}
    own = next(side for side in totals if seat in side)
    return totals.pop(own) - max(totals.values(), default=0)
