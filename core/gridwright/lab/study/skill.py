"""Checks that ask one question of weaker and of stronger play, and whether they get different answers."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from math import hypot

from ...bots import DEFAULT_BOT, LADDER, STRONG_BOT
from ...bots.blocker import Blocker
from ...engine import Metric, counted, listed
from ..formatting import estimate_text, gap_unit, with_unit
from ..statistics import FEWEST_GAMES, Figure, Tally
from ..stronger_play import clearly_disagree
from .answers import Answer
from .claims import HUNT, Check, Setting

STRONGER_GAMES = 40
_ABOVE_DEFAULT = (*LADDER[LADDER.index(DEFAULT_BOT) + 1 :], STRONG_BOT)


@dataclass(frozen=True)
class Measured:
    """What one check's games gave."""

    check: Check
    metric: Metric
    figure: Figure
    answer: Answer
    tally: Tally | None = None
    """None where the figure is not simply one tally's."""


def is_by_default_bot(check: Check) -> bool:
    """Whether the default bot plays in it, and nothing that is known to be stronger."""
    kinds = {_kind(name) for setting in check.settings for name in setting.bots}
    is_exact = any(setting.exact for setting in check.settings)
    return check.metric != HUNT.name and DEFAULT_BOT in kinds and kinds.isdisjoint(_ABOVE_DEFAULT) and not is_exact


def with_strong_bot(check: Check, strong: str = STRONG_BOT) -> Check:
    """The strong bot takes the default bot's seats, and keeps their restrictions."""

    def stronger(setting: Setting) -> Setting:
        bots = (",".join([strong, *_restrictions(it)]) if _kind(it) == DEFAULT_BOT else it for it in setting.bots)
        return replace(setting, bots=tuple(bots))

    than = stronger(check.than) if check.than else None
    return replace(check, setting=stronger(check.setting), than=than, games=min(check.games, STRONGER_GAMES))


def question_of(check: Check) -> Hashable:
    """Equal for checks that differ only in how well they are played. The blocker differs in its aim, not its skill."""
    settings = tuple(
        (it.rules, it.players, tuple((_kind(name) == Blocker.name, _restrictions(name)) for name in it.bots))
        for it in check.settings
    )
    return settings, check.metric, check.above, check.below, check.expect


def answers_differ(one: Measured, other: Measured, alpha: float) -> bool:
    """Of two checks of one question: whether their figures clearly differ, and fall on either side of the claim."""
    if _players(one.check) == _players(other.check) or one.answer == other.answer:
        return False
    if min(one.figure.n, other.figure.n) < FEWEST_GAMES or _leans_to_support(one) == _leans_to_support(other):
        return False
    if one.tally and other.tally and "unclear" in (one.answer, other.answer):
        return clearly_disagree(one.metric, one.tally, other.tally, alpha)
    return _is_clearly_above(one.figure, other.figure) or _is_clearly_above(other.figure, one.figure)


def disagreement(one: Measured, other: Measured) -> str:
    """Both figures, in a sentence."""

    def figure_of(it: Measured) -> str:
        text = estimate_text(it.metric, it.figure, signed=bool(it.check.than))
        text = with_unit(text, gap_unit(it.metric)) if it.check.than else text
        return f"{text} in {counted(it.figure.n, 'game')} of {played_by(it.check.setting)}"

    return f"{one.metric.title}: it depends on skill. It is {figure_of(one)}, but {figure_of(other)}."


def played_by(setting: Setting) -> str:
    """`greedy`, `blocker and expert:2` or `exact play after greedy's set-up`."""
    bots = listed(list(dict.fromkeys(map(_bot, setting.bots))))
    return f"exact play after {bots}'s set-up" if setting.exact else bots


def _leans_to_support(it: Measured) -> bool:
    check, value = it.check, it.figure.value or 0.0
    if it.answer != "unclear":
        return it.answer == "supported"
    if check.expect is None:
        return check.above < value < check.below
    return {"higher": value > 0, "lower": value < 0, "same": abs(value) < it.metric.margin}[check.expect]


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


def _kind(name: str) -> str:
    return _bot(name).partition(":")[0]


def _restrictions(name: str) -> tuple[str, ...]:
    return tuple(sorted(part.strip().lower() for part in name.split(",")[1:]))
