"""Games that both sides play perfectly, once the chance and the secrets of set-up are behind them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random

from ...bots.exact import OutOfReach, Solver
from ...engine import (
    MOST_ACTIONS,
    Bot,
    GridwrightError,
    IllegalAction,
    Replay,
    RestrictedBot,
    Rules,
    State,
    bot_action,
    make_bot,
    quoted,
)

WORK = 5_000_000
"""The positions that the solver may visit in one game."""
_GAMES_TO_TRY = 3
_ACTIONS_TO_TRY = 400


class NoExactPlay(GridwrightError):
    """Its message is the reason."""


def play_exactly(replay: Replay, bots: Sequence[Bot], dice: Random, bots_rng: Random) -> None:
    """Play a game on to its end. One that cannot be solved is left unfinished: no bot ever takes a turn."""
    rules = replay.rules
    while not rules.is_over(state := replay.state) and len(replay.moves) < MOST_ACTIONS:
        if (seat := rules.to_move(state)) is None:
            replay.play(rules.random_action(state, dice))
            continue
        try:
            line = _perfect_line(rules, state, WORK)
        except OutOfReach as stopped:
            if state.turn or stopped.reason not in ("chance", "secret"):
                return
            replay.play(bot_action(bots[seat], rules, state, bots_rng))
        else:
            for action in line:
                replay.play(action)


@lru_cache(maxsize=8)  # With fixed openings, every game comes to the same position.
def _perfect_line(rules: Rules, state: State, work: int) -> tuple[str, ...]:
    solver, line = Solver(rules, work), []
    while not rules.is_over(state):
        line.append(str(action := solver.solve(state).action))
        state = rules.apply(state, action)
    return tuple(line)


def check_exact_play(rules: Rules, bots: Sequence[str]) -> None:
    """Raises `NoExactPlay` if a few random games show that these bots' games could not be played exactly."""
    if (sides := len(rules.start(len(bots)).sides)) != 2:
        raise NoExactPlay(f"it is for two {'players' if sides == len(bots) else 'sides'}, not {sides}")
    if rules.at_once:
        raise NoExactPlay("everyone plays at once, without seeing the others' moves")
    rng, within_reach = Random(0), []
    restricted = [bot for name in bots if isinstance(bot := make_bot(name, rules.registry), RestrictedBot)]
    with rules.naming_faults():
        for _ in range(_GAMES_TO_TRY):
            game, first_choice = Replay(rules, len(bots)), None
            while not rules.is_over(state := game.state) and len(game.moves) < _ACTIONS_TO_TRY:
                if first_choice is None and state.turn and rules.to_move(state) is not None:
                    first_choice = state
                if first_choice is not None:
                    _check_position(rules, state, restricted)
                game.play(rules.random_action(state, rng))
            within_reach.append(first_choice is None or _is_within_reach(rules, first_choice, rng))
    if not any(within_reach):
        raise NoExactPlay("the game is too large to solve")


def _is_within_reach(rules: Rules, state: State, rng: Random) -> bool:
    try:
        Solver(rules, WORK).check_reach(state, rng)
    except OutOfReach:
        return False
    return True


def _check_position(rules: Rules, state: State, restricted: Sequence[RestrictedBot]) -> None:
    if rules.to_move(state) is None:
        raise NoExactPlay("chance still lies ahead once the turns have begun")
    question = rules.question(state)
    if state.secrets or rules.secret_to(state) is not None:
        raise NoExactPlay("there are still secrets once the turns have begun")
    for bot in restricted:
        binding = [f"no-{extra.verb}" for extra in question.extras if extra.verb in bot.never]
        for action in bot.opening:
            with suppress(IllegalAction):
                binding.append(f"opening={question.read(action)}")
        if binding:
            raise NoExactPlay(f"it cannot keep to {quoted(binding[0])}, since bots choose only in set-up")
