"""What a worker does for `solve`: search one position, or play one game as well as it can be played."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from ...bots import DEFAULT_BOT
from ...bots.exact import OutOfReach, Reason, Solution, Solver
from ...bots.results import results
from ...engine import MOST_ACTIONS, IllegalAction, Move, Replay, Rules, Seat, State, bot_action, make_bot

_HOPE_PER_SECOND = 2_000_000
"""A search is tried unless it looks a hundred times larger than the time allows, since the look is rough."""
_POSITIONS_IN_A_GAME = 600_000


class Solved(NamedTuple):
    wins: list[float]
    line: list[str]
    """Best play from the position: at least its first action, unless the game is over."""


@dataclass(frozen=True)
class SolvePosition:
    players: int
    actions: tuple[str, ...]
    seconds: float

    def __call__(self, rules: Rules) -> Solved | Reason:
        state = Replay(rules, self.players, self.actions).state
        solver = Solver(rules, _HOPE_PER_SECOND * self.seconds, time.monotonic() + self.seconds)
        with rules.naming_faults():
            if rules.is_over(state):
                return Solved(results(rules, state), [])
            try:
                solver.check_reach(state, Random(0))
                solution = solver.solve(state)
            except OutOfReach as error:
                return error.reason
            return Solved(solution.shares(rules, state), _line(solver, state, solution))


def _line(solver: Solver, state: State, solution: Solution) -> list[str]:
    """As much of it as there is time for. A seat that must lose plays whatever looks best."""
    rules, line = solver.rules, []
    losers = [seat for seat, share in enumerate(solution.shares(rules, state)) if not share]
    with suppress(OutOfReach):
        while True:
            line.append(str(solution.action))
            if rules.is_over(state := rules.apply(state, solution.action)):
                break
            solution = next(solver.improvements(state)) if rules.to_move(state) in losers else solver.solve(state)
    return line


Opening = tuple[str, ...]
"""A seat's choices in set-up or, in a game that starts with no set-up or chance, the first move."""


class TrialResult(NamedTuple):
    wins: list[float]
    is_exact: bool
    first: Seat | None
    openings: dict[Seat, Opening]


@dataclass(frozen=True)
class TrialGame:
    """One game from a position. Set-up choices are the default bot's; then play is exact, or else `bot`'s."""

    players: int
    actions: tuple[str, ...]
    bot: str
    seed: str
    seconds: float
    exactly: bool = True
    seat: Seat | None = None
    opening: Opening = ()
    """What `seat` begins with, as far as it is legal."""

    def __call__(self, rules: Rules) -> TrialResult | None:
        """None if the time ran out, or the game never ends."""
        game, deadline = Replay(rules, self.players, self.actions), time.monotonic() + self.seconds
        dice, rng, to_come = Random(f"{self.seed} chance"), Random(f"{self.seed} bots"), list(self.opening)
        usual, playing = (make_bot(name, rules.registry) for name in (DEFAULT_BOT, self.bot))
        is_untried = self.exactly
        with rules.naming_faults():
            while not rules.is_over(state := game.state):
                if time.monotonic() > deadline or len(game.moves) >= MOST_ACTIONS:
                    return None
                if (seat := rules.to_move(state)) is None:
                    game.play(rules.random_action(state, dice))
                elif seat == self.seat and to_come:
                    with suppress(IllegalAction):
                        game.play(to_come.pop(0))
                elif not state.turn:
                    game.play(bot_action(usual, rules, state, rng))
                elif is_untried:
                    is_untried = False
                    if wins := _exact_shares(rules, state, deadline, rng):
                        return TrialResult(wins, True, game.first, _openings(game.moves))
                else:
                    game.play(bot_action(playing, rules, state, rng))
            return TrialResult(results(rules, state), False, game.first, _openings(game.moves))


def _exact_shares(rules: Rules, state: State, deadline: float, rng: Random) -> list[float] | None:
    solver = Solver(rules, _POSITIONS_IN_A_GAME, deadline)
    try:
        solver.check_reach(state, rng)
        return solver.solve(state).shares(rules, state)
    except OutOfReach:
        return None


def _openings(moves: list[Move]) -> dict[Seat, Opening]:
    openings: dict[Seat, Opening] = {}
    for move in [it for it in moves if not it.before.turn] or moves[:1]:
        if move.seat is not None:
            openings[move.seat] = (*openings.get(move.seat, ()), str(move.action))
    return openings
