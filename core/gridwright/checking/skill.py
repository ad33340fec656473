"""Whether the default bot does any better than random play, and whether an extra action that it takes harms it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from math import hypot, sqrt
from random import Random
from time import thread_time

from ..bots import DEFAULT_BOT, RandomBot
from ..bots.steady import Steady
from ..engine import MOST_ACTIONS, Bot, GridwrightError, RestrictedBot, Rules, listed
from ..lab.simulation.plan import usual_count
from .blind_spots import outcome
from .effect import random_game
from .report import CheckReport
from .trail import trail
from .trials import Trial
from .warnings import only_result

_STANDARD_ERRORS = 2.7
"""The gain at which the bot is taken to be better. It is tested after every deal, so this is more than the usual 2."""
_FEWEST_TO_WARN = 60
_SMALL_GAIN = 0.3
"""In standard deviations of the gain from one deal. The warning needs the whole 95% interval below this."""
_FEWEST_TO_CLEAR = 4
"""If never taking an extra action has gained nothing after this many deals, it is tried no further."""
_MOST_FOR_A_HABIT = 30
_GAMES_TO_SEE_EXTRAS = 3


class _Finding(Enum):
    BETTER = "better"
    NO_BETTER = "no better"
    UNCLEAR = "unclear"


def check_skill(trials: Sequence[Trial], seconds: float, seed: int, report: CheckReport) -> None:
    """Add a warning for each trial in which the bot is no better or has a bad habit, and a note if time ran out."""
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
    deadline = thread_time() + seconds
    for trial in trials:
        with suppress(GridwrightError), trial.rules.naming_faults():
            report.warnings += _bad_habits(trial, seed, deadline)
    if unclear:
        report.notes.append(
            f"The games were too few to tell whether {DEFAULT_BOT} does better than random in "
            f"{listed(unclear)}. A higher --games plays more."
        )


def _bad_habits(trial: Trial, seed: int, until: float) -> Iterator[str]:
    """A warning for each extra action of this plugin's that the bot would do better never to take."""
    rules = trial.rules
    for verb in sorted(_extra_verbs(rules, seed) - (_extra_verbs(trial.without, seed) if trial.without else set())):
        if _does_better_without(verb, rules, seed, until):
            yield (
                f'{DEFAULT_BOT} does better in {rules.spec} if it never takes "{verb}", so its figures will mislead. '
                f"Simulate with --bot {DEFAULT_BOT},no-{verb}, or add an `evaluate` hook to guide it."
            )


def _extra_verbs(rules: Rules, seed: int) -> set[str]:
    players = usual_count(rules.player_counts)
    games = (random_game(rules, players, f"{seed} {number}") for number in range(_GAMES_TO_SEE_EXTRAS))
    return {extra.verb for game in games for move in game.moves for extra in rules.question(move.before).extras}


def _does_better_without(verb: str, rules: Rules, seed: int, until: float) -> bool:
    gains, bots = list[float](), (RestrictedBot(Steady(), [verb], ()), Steady())
    for deal in range(_MOST_FOR_A_HABIT):
        never, usual = (_play(rules, bot, deal, seed, until) for bot in bots)
        if never is None or usual is None:
            break
        gains.append(never - usual)
        if _errors(gains) >= _STANDARD_ERRORS:
            return True
        if len(gains) >= _FEWEST_TO_CLEAR and sum(gains) <= 0:
            break
    return False


def _errors(gains: Sequence[float]) -> float:
    """By how many standard errors the mean gain is above zero."""
    return sum(gains) / (hypot(*gains) or 1)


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
        errors = _errors(gains)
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
