"""One whole game between bots, for scripts and notebooks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import index

from ...bots import DEFAULT_BOT
from ...engine import Rules, RulesError, Seat, State, load_rules
from ..metrics import Measures
from .plan import Plan, plan_for, play, record_from

_GAMES_A_SEED = 10_000_000
"""The most games that a simulation can have."""


@dataclass(frozen=True)
class BotGame:
    """A game that bots played. One that never ended has no scores, winners or metrics."""

    bots: list[str]
    """By seat, as are the scores."""
    scores: list[int]
    winners: list[Seat]
    metrics: Measures
    finished: bool
    actions: list[str]
    state: State = field(repr=False)


def seed_of(plan: Plan, game: int) -> int:
    """The seed with which `play_game` plays one of a plan's games again."""
    return plan.seed * _GAMES_A_SEED + game


def play_game(
    rules: Rules | str, bots: str | Sequence[str] = DEFAULT_BOT, *, players: int | None = None, seed: int = 0
) -> BotGame:
    """Have bots play a whole game, as they do in `gridwright simulate`.

    `bots` is one name for every seat, or a list with a name for each seat or each side.
    Raises `GridwrightError` for unknown rules or bots, or a number of players that the game is not for.
    """
    rules = load_rules(rules) if isinstance(rules, str) else rules
    names = [bots] if isinstance(bots, str) else list(bots)
    if not names:
        raise RulesError(f'name at least one bot, such as "{DEFAULT_BOT}"')
    if players is None and not isinstance(bots, str) and len(names) in rules.player_counts:
        players = len(names)
    plan_seed, game = divmod(index(seed), _GAMES_A_SEED)
    plan = plan_for(rules, names, game + 1, players, plan_seed)
    # A plan moves its bots round one seat with each game, so start them that far back.
    back = -game % len(plan.bots)
    plan = replace(plan, bots=plan.bots[back:] + plan.bots[:back])
    replay = play(plan, rules, game)
    record = record_from(plan, game, replay)
    return BotGame(
        bots=plan.names(game),
        scores=list(record.scores) if record else [],
        winners=list(record.winners) if record else [],
        metrics=record.measures if record else {},
        finished=record is not None,
        actions=replay.actions,
        state=replay.state,
    )
