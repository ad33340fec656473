"""Whether the default bot does any better than random play."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum
from math import hypot, sqrt
from random import Random
from time import thread_time

from ..bots import DEFAULT_BOT, RandomBot
from ..bots.steady import Steady
from ..engine import MOST_ACTIONS, Bot, GridwrightError, Rules, listed
from ..lab.simulation.plan import usual_count
from .blind_spots import outcome
from .report import CheckReport
from .trail import trail
from .trials import Trial
from .warnings import only_result

_STANDARD_ERRORS = 2.7
"""The gain at which the bot is taken to be better. It is tested after every deal, so this is more than the usual 2."""
_FEWEST_TO_WARN = 60
_SMALL_GAIN = 0.3
"""In standard deviations of the gain from one deal. The warning needs the whole 95% interval below this."""


class _Finding(Enum):
    BETTER = "better"
    NO_BETTER = "no better"
    UNCLEAR = "unclear"


def check_skill(trials: Sequence[Trial], seconds: float, seed: int, report: CheckReport) -> None:
    """Add a warning for each trial in which the bot is no better, and a note if the time ran out first."""
    deadline, unclear = thread_time() + seconds, []
    for done, trial in enumerate(trials):
        until = thread_time() + (deadline - thread_time()) / (len(trials) - done)
        with suppress(GridwrightError), trial.rules.naming_faults():  # A rare crash is for the audits to find.
            if only_result(trial.rules, seed) is not None:
                continue  # That has a warning of its own.
            finding, deals = _against_random(trial.rules, seed, until)
            if finding is _Finding.UNCLEAR:
                unclear.append(trial.rules.spec)
            elif finding is _Finding.NO_BETTER and not _is_so_without_it(trial, seed, thread_time() + seconds):
                report.warnings.append(
                    f"{DEFAULT_BOT} did no better than random in {deals} games of {trial.rules.spec}. Either luck "
                    "decides it, or the bot cannot see what is good, and its figures will mislead. An `evaluate` hook "
                    "can tell it what a position is worth."
                )
    if unclear:
        report.notes.append(
            f"The games were too few to tell whether {DEFAULT_BOT} does better than random in "
            f"{listed(unclear)}. A higher --games plays more."
        )


def _is_so_without_it(trial: Trial, seed: int, until: float) -> bool:
    return trial.without is not None and _against_random(trial.without, seed, until)[0] is _Finding.NO_BETTER


def _against_random(rules: Rules, seed: int, until: float) -> tuple[_Finding, int]:
    """Play each deal twice, with the bot on one side and with random play there. Also gives the number of deals."""
    gains, outcomes = list[float](), set[float]()
    while True:
        with_bot, without = (_play(rules, bot, len(gains), seed, until) for bot in (Steady(), RandomBot()))
        if with_bot is None or without is None:
            return _Finding.UNCLEAR, len(gains)
        gains.append(with_bot - without)
        outcomes |= {with_bot, without}
        if len(gains) == _FEWEST_TO_WARN and len(outcomes) == 1 and not rules.is_won_on_points:
            return _Finding.UNCLEAR, len(gains)  # A goal that is always met, or never, cannot tell two bots apart.
        errors = sum(gains) / (hypot(*gains) or 1)
        if errors >= _STANDARD_ERRORS:
            return _Finding.BETTER, len(gains)
        if len(gains) >= _FEWEST_TO_WARN and (errors + 2) / sqrt(len(gains)) < _SMALL_GAIN:
            return _Finding.NO_BETTER, len(gains)


def _play(rules: Rules, bot: Bot, deal: int, seed: int, until: float) -> float | None:
    """How one side fares with this bot, while any others play at random. None if the game is not finished in time."""
    dice, rng = Random(f"{seed} {deal} chance"), Random(f"{seed} {deal}")
    state = rules.start(players := usual_count(rules.player_counts))
    side = state.sides[deal % len(state.sides)]
    with trail(rules, players) as actions:
        while not rules.is_over(state):
            if thread_time() > until or len(actions) >= MOST_ACTIONS:
                return None
            if (seat := rules.to_move(state)) in side:
                action = bot.choose(rules, rules.view(state, seat), rng)
            else:
                action = rules.random_action(state, dice if seat is None else rng)
            actions.append(str(action))
            state = rules.apply(state, action)
    return outcome(rules, state, side[0])
