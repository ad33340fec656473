"""What a worker does for a review: solve the game's end, play on from its positions, or test a turning point."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Literal, NamedTuple

from ...bots.exact import OutOfReach, Solver
from ...bots.results import results
from ...engine import Move, OneOf, Picture, Replay, Rules, Seat, State, bot_action, load_rules, picture, with_hidden
from .other_rules import Judgement, judge
from .playouts import Playouts

LEAST_SWING = 0.15
_STANDARD_ERRORS = 3
_POSITIONS_SOLVED = 15_000
_POSITIONS_IN_A_SHORT_GAME = 120_000
"""More search may solve all of a short game. In a long one it adds a move or two, and can take a minute."""
_SHORT_GAME = 20
_MOST_OUTCOMES = 12
_FEWEST_PAIRS, _MOST_PAIRS = 24, 400
_ALTERNATIVES = 5


@dataclass(frozen=True)
class TurningPoint:
    """A move that changed a seat's chances from `before` to `after`. `step` counts the actions before it."""

    step: int
    action: str
    seat: Seat
    cause: Literal["luck", "choice"]
    before: float
    after: float
    exact: bool
    better: str | None = None
    board: Picture | None = None
    """As the better move would have left it."""

    @property
    def swing(self) -> float:
        return abs(self.after - self.before)


@dataclass(frozen=True)
class Recorded:
    players: int
    actions: tuple[str, ...]

    def replayed(self, rules: Rules) -> tuple[list[Move], list[State]]:
        """The moves, and the state at each step. A move that is still a secret is left out, with all that follow."""
        game = Replay(rules, self.players, self.actions)
        shown = zip(game.moves, game.actions_seen_by(None), strict=True)
        hidden = (
            step
            for step, (move, text) in enumerate(shown)
            if text != str(move.action) or move.after.secrets & game.state.secrets
        )
        if not rules.is_over(game.state):
            game.rewind(next(hidden, len(game.moves)))
        return game.moves, [*(move.before for move in game.moves), game.state]


class Surveyed(NamedTuple):
    steps: int
    """How many of the actions may be looked at."""
    sides: Sequence[Sequence[Seat]]
    movers: list[Seat | None]
    solved: dict[int, list[float]]
    turning_points: list[TurningPoint]
    """Those between solved positions."""
    work: int
    """Of one playout from each other position."""
    is_random: bool


@dataclass(frozen=True)
class Survey:
    """Solve backwards from the end for as long as the work lasts, and see what playing on from the rest would take."""

    game: Recorded

    def __call__(self, rules: Rules) -> Surveyed:
        with rules.naming_faults():
            moves, states = self.game.replayed(rules)
            positions = _POSITIONS_IN_A_SHORT_GAME if len(moves) <= _SHORT_GAME else _POSITIONS_SOLVED
            solver, solved, best = Solver(rules, positions), {}, {}
            with suppress(OutOfReach):
                for step in reversed(range(len(states))):
                    solved[step], best[step] = _solve(solver, states[step])
            points = []
            for step in sorted(solved)[:-1]:
                move, before, after = moves[step], solved[step], solved[step + 1]
                seat = _whose(move, before, after)
                if abs(after[seat] - before[seat]) >= LEAST_SWING:
                    points.append(_point(rules, step, move, seat, before[seat], after[seat], best[step], exact=True))
            playouts = Playouts(rules, self.game.players)
            work = sum(next(playouts.after(it, "survey")).work for it in states[: len(states) - len(solved)])
        movers = [move.seat for move in moves]
        return Surveyed(len(moves), states[0].sides, movers, solved, points, work, playouts.are_random)


def _solve(solver: Solver, state: State) -> tuple[list[float], str | None]:
    """Each seat's share of the win, and the best action. One chance step is averaged over, if none comes later."""
    rules = solver.rules
    if rules.is_over(state) or rules.to_move(state) is not None:
        return _solve_decision(solver, state)
    question = rules.question(state)
    if not isinstance(question.choices, OneOf) or len(question.choices.values) > _MOST_OUTCOMES:
        raise OutOfReach("chance")
    outcomes = [rules.apply(state, question.answer(it)) for it in question.choices.values]
    return _mean([_solve_decision(solver, it)[0] for it in outcomes]), None


def _solve_decision(solver: Solver, state: State) -> tuple[list[float], str | None]:
    if solver.rules.is_over(state):
        return results(solver.rules, state), None
    solver.check_reach(state, Random(0))
    solution = solver.solve(state)
    return solution.shares(solver.rules, state), str(solution.action)


@dataclass(frozen=True)
class EstimateChances:
    """Each seat's share of the wins in `games` playouts from each of these steps."""

    game: Recorded
    steps: tuple[int, ...]
    games: int

    def __call__(self, rules: Rules) -> dict[int, list[float]]:
        with rules.naming_faults():
            (_, states), playouts = self.game.replayed(rules), Playouts(rules, self.game.players)
            return {
                step: _mean([it.wins for it in islice(playouts.after(states[step], "line"), self.games)])
                for step in self.steps
            }


class Retested(NamedTuple):
    before: list[float]
    after: list[float]
    point: TurningPoint | None


@dataclass(frozen=True)
class Retest:
    """Play fresh games from before and after a move. The games that made it stand out would overstate its effect."""

    game: Recorded
    step: int
    work: int

    def __call__(self, rules: Rules) -> Retested:
        with rules.naming_faults():
            move, playouts = self.game.replayed(rules)[0][self.step], Playouts(rules, self.game.players)
            pairs = _Pairs(playouts, move.before, move.after, "retest", self.work)
            before, after = _mean(pairs.first), _mean(pairs.second)
            seat = _whose(move, before, after)
            change = pairs.clear_change(seat)
            # The bots take extra actions at random, so a gain from taking one shows only their own carelessness.
            if not change or (change > 0 and move.action.verb != move.step.verb):
                return Retested(before, after, None)
            better = self._better(playouts, move, seat) if move.seat is not None and change < 0 else None
            return Retested(before, after, _point(rules, self.step, move, seat, before[seat], after[seat], better))

    def _better(self, playouts: Playouts, move: Move, seat: Seat) -> str | None:
        """The most promising other action, if it clearly does better than the one that was played."""
        rules, state, rng = playouts.rules, move.before, Random(self.step)
        actions = list(islice(rules.legal_actions(state), _ALTERNATIVES + 2))
        if len(actions) > _ALTERNATIVES + 1:
            actions = [bot_action(playouts.bot, rules, state, rng) for _ in range(_ALTERNATIVES)]
            actions += rules.question(state).extra_actions()
        others = {str(it): rules.apply(state, it) for it in actions if it != move.action}
        if not others:
            return None
        games = max(self.work // len(others) // next(playouts.after(state, "pick")).work, _FEWEST_PAIRS // 2)

        def promise(action: str) -> float:
            return sum(it.wins[seat] for it in islice(playouts.after(others[action], "pick"), min(games, _MOST_PAIRS)))

        best = max(others, key=promise)
        return best if _Pairs(playouts, move.after, others[best], "better", self.work).clear_change(seat) > 0 else None


class _Pairs:
    """Games from two positions, each pair with the same dice."""

    def __init__(self, playouts: Playouts, first: State, second: State, seed: str, work: int) -> None:
        self.first: list[list[float]] = []
        self.second: list[list[float]] = []
        for one, other in zip(playouts.after(first, seed), playouts.after(second, seed), strict=False):
            self.first.append(one.wins)
            self.second.append(other.wins)
            work -= one.work + other.work
            if len(self.first) >= (_MOST_PAIRS if work > 0 else _FEWEST_PAIRS):
                break

    def clear_change(self, seat: Seat) -> float:
        """How much better the seat does from the second position; 0 if that is small, or could be noise."""
        changes = [other[seat] - one[seat] for one, other in zip(self.first, self.second, strict=True)]
        change, error = fmean(changes), stdev(changes) / sqrt(len(changes))
        return change if abs(change) >= max(LEAST_SWING, _STANDARD_ERRORS * error) else 0


@dataclass(frozen=True)
class Judge:
    """What the rules with this spec make of the game."""

    game: Recorded
    spec: str
    names: tuple[str, ...]

    def __call__(self, rules: Rules) -> Judgement | None:
        """None while the game holds a secret, which the answer could give away."""
        if len(self.game.replayed(rules)[0]) < len(self.game.actions):
            return None
        return judge(rules, load_rules(self.spec, rules.registry), self.game.players, self.game.actions, self.names)


def _whose(move: Move, before: Sequence[float], after: Sequence[float]) -> Seat:
    """The seat that moved, or in whose turn chance did, or else the one that chance favoured."""
    seat = move.before.owner if move.seat is None else move.seat
    return max(move.before.seats, key=lambda it: after[it] - before[it]) if seat is None else seat


def _point(
    rules: Rules,
    step: int,
    move: Move,
    seat: Seat,
    before: float,
    after: float,
    better: str | None,
    exact: bool = False,
) -> TurningPoint:
    board = None
    if better:
        left = rules.view(with_hidden(rules.preview(move.before, better), None), None)
        changed = sum(now & ~then for now, then in zip(left.pieces, move.before.pieces, strict=True))
        board = picture(rules, left, changed) if changed else None
    cause: Literal["luck", "choice"] = "luck" if move.seat is None else "choice"
    return TurningPoint(step, str(move.action), seat, cause, before, after, exact, better, board)


def _mean(games: Sequence[Sequence[float]]) -> list[float]:
    return [fmean(shares) for shares in zip(*games, strict=True)]
