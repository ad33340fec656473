"""The actions that a bot chooses among: those that look best, less any that throw the game away."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice

from gridwright import Action, Chance, GrownShapes

from .candidates import candidates
from .declining import may_decline, with_declining_weighed
from .lookahead import BREADTH, Lookahead, Rated
from .random_games import chances_in_random_games
from .results import is_sudden
from .tactics import Tactics

_RANDOM_STEPS = 150
"""For each unit of breadth."""
_MOST_CHECKED = 400


def best_at_a_glance(lookahead: Lookahead) -> Action:
    return next(without_blunders(lookahead, rated(lookahead, BREADTH))).action


def needs_playing_out(lookahead: Lookahead) -> bool:
    """Whether only playing to the end can tell the actions apart."""
    return _can_play_on(lookahead) and not lookahead.evaluator.direction


def rated(lookahead: Lookahead, breadth: int) -> list[Rated]:
    """Some actions, the best first."""
    if may_decline(lookahead):
        return with_declining_weighed(lookahead, lookahead.ranked(breadth, extras=False))
    if not needs_playing_out(lookahead):
        return lookahead.ranked(breadth)
    rules, state, seat, rng = lookahead.rules, lookahead.state, lookahead.seat, lookahead.rng
    question = lookahead.question
    choices = candidates(rules, state, question, seat, breadth, rng, breadth) or [None]
    actions = [*map(question.answer, choices), *question.extra_actions()]
    if len(actions) == 1:
        return [Rated(0.5, actions[0])]
    chances = chances_in_random_games(rules, state, seat, actions, _RANDOM_STEPS * breadth, rng)
    return sorted(map(Rated, chances, actions), key=lambda it: (-it.chance, rng.random()))


def win_in_one(lookahead: Lookahead) -> Action | None:
    return _tactics(lookahead).winning([]) if _can_play_on(lookahead) else None


def without_blunders(lookahead: Lookahead, ranked: list[Rated]) -> Iterator[Rated]:
    """A win in one, alone; or else those that do not lose in one, in order; or else all. It checks them as it goes."""
    if not _can_play_on(lookahead) or _is_quiet(lookahead, ranked):
        return iter(ranked)
    tactics = _tactics(lookahead)
    if win := tactics.winning([it.action for it in ranked]):
        return iter([Rated(1, win)])
    safe = (it for it in ranked if tactics.is_safe(it.action))
    if first := next(safe, None):
        return chain([first], safe)
    rescue = next(filter(tactics.is_safe, islice(tactics.actions(lookahead.state), _MOST_CHECKED)), None)
    return iter([Rated(0, rescue)] if rescue else ranked)


def _is_quiet(lookahead: Lookahead, ranked: list[Rated]) -> bool:
    """Whether the best shape by points and aims ends nothing, and chance comes next. Then no other is likely to."""
    rules, question = lookahead.rules, lookahead.question
    if not (rules.goes_by_points and isinstance(question.choices, GrownShapes)):
        return False
    best = next((action for _, action in ranked if action.verb == question.step.verb), None)
    return best is None or isinstance(rules.step(rules.apply(lookahead.state, best)), Chance)


def _tactics(lookahead: Lookahead) -> Tactics:
    return Tactics(lookahead.rules, lookahead.state, lookahead.seat, lookahead.rng)


def _can_play_on(lookahead: Lookahead) -> bool:
    """Whether the end is worth looking for, and can be reached without the others' secrets."""
    state = lookahead.state
    return is_sudden(lookahead.rules, state) and state.turn > 0 and lookahead.rules.secret_to(state) is None
