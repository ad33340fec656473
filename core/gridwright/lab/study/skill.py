"""Checks that ask one question of weaker and of stronger play, and whether they get different answers."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from math import hypot

from ...bots import DEFAULT_BOT
from ...bots.blocker import Blocker
from ...engine import Rules, counted, listed
from ..bot_strength import kind_of, strength_of, strongest_of, with_strong_bot
from ..expectation import Answer
from ..formatting import estimate_text, gap_unit, with_unit
from ..statistics import FEWEST_GAMES, Figure, clearly_differs
from .answers import CheckResult
from .claims import Check, Setting

STRONGER_GAMES = 40


def is_by_quick_bots(check: Check) -> bool:
    """Whether bots play it to win, and none of them is known to be stronger than the default."""
    if check.is_hunt or any(setting.exact for setting in check.settings):
        return False
    strongest = strongest_of(check.bots)
    return bool(strongest) and strength_of(strongest) <= strength_of(DEFAULT_BOT)


def is_short_repeat(verdict: Answer, games: int, own_games: int) -> bool:
    """Whether a repeat is unclear, and has fewer games than a check against stronger play would give it."""
    return verdict == "unclear" and games < min(own_games, STRONGER_GAMES)


def strong_repeat(check: Check, rules: Rules) -> Check:
    """The same check with stronger play, on a few games."""
    bots, own = with_strong_bot(check.bots, rules, check.setting.players_in(rules)), len(check.setting.bots)
    setting, than = replace(check.setting, bots=bots[:own]), check.than and replace(check.than, bots=bots[own:])
    return replace(check, setting=setting, than=than, games=min(check.games, STRONGER_GAMES))


def is_at_best(check: Check, rules: Rules) -> bool:
    """Whether quick bots play it, and the strong bot would play these rules no better."""
    return is_by_quick_bots(check) and strong_repeat(check, rules).bots == check.bots


def question_of(check: Check) -> Hashable:
    """Equal for checks that differ only in how well they are played. The blocker differs in its aim, not its skill."""

    def aims(setting: Setting) -> Hashable:
        return tuple((kind_of(bot) == Blocker.name, _restrictions(bot)) for bot in setting.bots)

    settings = tuple((setting.rules, setting.players, aims(setting)) for setting in check.settings)
    expected = check.expected
    return settings, expected.metric.name, expected.bounds, expected.direction


def answers_differ(one: CheckResult, other: CheckResult, alpha: float) -> bool:
    """Of two checks of one question: whether their figures clearly differ, and fall on either side of the claim."""
    if _players(one.check) == _players(other.check) or one.verdict == other.verdict:
        return False
    if min(one.figure.n, other.figure.n) < FEWEST_GAMES or _leans_to_support(one) == _leans_to_support(other):
        return False
    if one.tally and other.tally and "unclear" in (one.verdict, other.verdict):
        return clearly_differs(one.check.expected.metric, one.tally, other.tally, alpha)
    return _is_clearly_above(one.figure, other.figure) or _is_clearly_above(other.figure, one.figure)


def disagreement(one: CheckResult, other: CheckResult) -> str:
    """Both figures, in a sentence."""
    metric = one.check.expected.metric

    def figure_of(result: CheckResult) -> str:
        text = estimate_text(metric, result.figure, signed=bool(result.check.than))
        text = with_unit(text, gap_unit(metric)) if result.check.than else text
        return f"{text} in {counted(result.figure.n, 'game')} of {played_by(result.check.setting)}"

    return f"{metric.title}: it depends on skill. It is {figure_of(one)}, but {figure_of(other)}."


def played_by(setting: Setting) -> str:
    """`greedy`, `blocker and expert:2` or `exact play after greedy's set-up`."""
    bots = listed(list(dict.fromkeys(map(_bot, setting.bots))))
    return f"exact play after {bots}'s set-up" if setting.exact else bots


def _leans_to_support(result: CheckResult) -> bool:
    if result.verdict != "unclear":
        return result.verdict == "supported"
    return result.check.expected.is_met_by(result.figure.value or 0.0)


def _is_clearly_above(upper: Figure, lower: Figure) -> bool:
    """Newcombe's way of joining two intervals, which also serves figures that are themselves differences."""
    if upper.value is None or upper.low is None or lower.value is None or lower.high is None:
        return False
    return upper.value - lower.value > hypot(upper.value - upper.low, lower.high - lower.value)


def _players(check: Check) -> Hashable:
    """A key that is equal for checks that have the same bots, in whatever seats."""
    return tuple(sorted((_bot(name), setting.exact) for setting in check.settings for name in setting.bots))


def _bot(name: str) -> str:
    return name.partition(",")[0].strip().lower()


def _restrictions(name: str) -> tuple[str, ...]:
    return tuple(sorted(part.strip().lower() for part in name.split(",")[1:]))
