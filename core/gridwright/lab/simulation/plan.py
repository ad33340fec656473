"""Which games a simulation plays. Each follows from the plan and its own number alone."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from itertools import permutations
from random import Random

from ...engine import (
    MOST_ACTIONS,
    Replay,
    RestrictedBot,
    Rules,
    RulesError,
    Seat,
    bot_action,
    digest_of,
    make_bot,
    under_watch,
)
from ..distributions import trace_of
from ..metrics import measure_play, win_shares
from ..probes import probe
from ..sample import Record
from .exact_play import play_exactly

_CORE = digest_of(sys.modules[__name__])


@dataclass(frozen=True)
class Plan:
    spec: str
    bots: tuple[str, ...]
    """One for each seat or, with `sides`, for each side. They move round one with each game."""
    games: int
    seed: int = 0
    stream: int = 0
    """Gives the same rules other games, so that two arms never share their luck."""
    probes: tuple[str, ...] = ()
    code: str = ""
    """Stands for the code of every plugin and bot that takes part."""
    exact: bool = False
    """Whether the bots choose only in set-up, and both seats then play perfectly."""
    sides: tuple[tuple[Seat, ...], ...] = ()
    """The teams, if a bot takes every seat of one."""

    @property
    def players(self) -> int:
        return sum(map(len, self.sides)) or len(self.bots)

    @property
    def key(self) -> str:
        """The same for plans whose games are the same, as far as the shorter goes."""
        return hashlib.sha256(repr(astuple(replace(self, games=0))).encode()).hexdigest()

    def seated(self, game: int) -> list[int]:
        """Which of the bots is in each seat."""
        side_of = {seat: index for index, side in enumerate(self.sides) for seat in side}
        return [(side_of.get(seat, seat) + game) % len(self.bots) for seat in range(self.players)]

    def rivals(self) -> list[tuple[Seat, Seat]]:
        """Each pair of seats that have different bots, both ways round."""
        seated = self.seated(0)
        return [(one, other) for one, other in permutations(range(self.players), 2) if seated[one] != seated[other]]

    def names(self, game: int) -> list[str]:
        """The bot in each seat, by name."""
        return [self.bots[index] for index in self.seated(game)]


def plan_for(rules: Rules, bots: Sequence[str], games: int, players: int | None = None, seed: int = 0) -> Plan:
    """Each bot takes a side, or a seat if there are more bots than sides. The last takes any that are left."""
    players = players or usual_count(rules.player_counts, len(bots))
    # This refuses a count that the game is not for. For a command, it is also the first call of the hooks.
    sides = under_watch(lambda: Replay(rules, players), rules.registry).state.sides
    if len(bots) > players:
        raise RulesError(f"there are {len(bots)} bots, but only {players} seats")
    names = [name.strip().lower() for name in bots]
    for bot in (make_bot(name, rules.registry) for name in names):
        if isinstance(bot, RestrictedBot):
            bot.check(rules, players)
    teams = sides if len(names) <= len(sides) < players else ()
    names += names[-1:] * ((len(teams) or players) - len(names))
    return Plan(rules.spec, tuple(names), games, seed, code=code_of(rules, names), sides=teams)


def usual_count(counts: Sequence[int], bots: int = 1) -> int:
    """The fewest players that seat the bots. One plays alone only where the rules allow nothing else."""
    return min((count for count in counts if count >= max(bots, 2)), default=max(counts))


def code_of(rules: Rules, bots: Sequence[str]) -> str:
    providers = [rules.registry.provider(make_bot(name, rules.registry).name) for name in bots]
    digests = [_CORE, *(plugin.digest for plugin in [*rules.plugins, *providers])]
    return hashlib.sha256(" ".join(digests).encode()).hexdigest()


def play(plan: Plan, rules: Rules, game: int) -> Replay:
    """One game, to its end or to the cap on actions."""
    seed = f"{plan.seed} {rules.rules_id} {plan.stream} {game}"
    # Chance has a generator of its own, so that no bot holds the one that rolls the dice.
    dice, bots_rng = Random(f"{seed} chance"), Random(f"{seed} bots")
    bots = [make_bot(name, rules.registry) for name in plan.names(game)]
    replay = Replay(rules, len(bots))
    with rules.naming_faults():
        if plan.exact:
            play_exactly(replay, bots, dice, bots_rng)
            return replay
        while not rules.is_over(state := replay.state) and len(replay.moves) < MOST_ACTIONS:
            seat = rules.to_move(state)
            replay.play(
                rules.random_action(state, dice) if seat is None else bot_action(bots[seat], rules, state, bots_rng)
            )
    return replay


def record_of(plan: Plan, rules: Rules, game: int) -> Record | None:
    """None if the game is unfinished. The benchmark against the last release calls this in both."""
    return record_from(plan, game, play(plan, rules, game))


def record_from(plan: Plan, game: int, replay: Replay) -> Record | None:
    rules = replay.rules
    if not rules.is_over(replay.state):
        return None
    with rules.naming_faults():
        seated, shares = plan.seated(game), win_shares(rules, end := replay.state)
        wins = {seated[seat]: share for side, share in zip(end.sides, shares, strict=True) for seat in side}
        measures = measure_play(replay) | probe(replay, plan.probes, seated.index(0))
        by_bot = [wins[bot] for bot in sorted(wins)] if len(shares) > 1 else ()
        scores = rules.scores(end) if rules.has_scores else ()
        return Record(measures, trace_of(replay), by_bot, scores, rules.winners(end))
