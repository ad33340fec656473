"""Whether rules do anything: random games with a variant and without, and rules that never come into play."""

from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from random import Random

from ..engine import IllegalAction, Replay, Rules, idle_rules
from .audit import STEPS_WATCHED, listing
from .trail import trail

GAMES_TO_SEE_A_RULE = 100
_ACTIONS_TO_SEE_A_RULE = 5_000
"""Long games are fewer."""


def never_in_play(
    rules: Rules, keys: Iterable[str], seed: int, games: int = GAMES_TO_SEE_A_RULE
) -> tuple[set[str], int]:
    """Those of these rules that none of some random games calls on, and how many games that took."""
    idle, played, to_come = set(keys), 0, islice(random_games(rules, seed), games)
    while idle and (game := next(to_come, None)):
        idle, played = idle_rules(game, idle), played + 1
    return idle, played


def random_games(rules: Rules, seed: int, players: int | None = None) -> Iterator[Replay]:
    """Enough games to see a rule in, with each number of players in turn unless one is given."""
    actions = 0
    for number, count in enumerate(islice(cycle(rules.player_counts), GAMES_TO_SEE_A_RULE)):
        yield (game := random_game(rules, players or count, f"{seed} {number}"))
        if (actions := actions + len(game.moves)) > _ACTIONS_TO_SEE_A_RULE:
            return


def plays_differently(rules: Rules, without: Rules, players: int, seed: str) -> bool:
    """Whether one random game shows any difference between two rule sets."""
    with trail(rules, players) as actions:
        if _differs_in_step(rules, without, players, seed, actions):
            return True
    # Chance may have the same outcomes with other odds.
    return random_game(rules, players, seed).actions != random_game(without, players, seed).actions


def _differs_in_step(rules: Rules, without: Rules, players: int, seed: str, actions: list[str]) -> bool:
    rng, ours, theirs = Random(seed), rules.start(players), without.start(players)
    for _ in range(STEPS_WATCHED):
        seen = [
            (it.to_move(state), it.scores(state), it.winners(state), state.sides, state.pieces, listing(it, state))
            for it, state in [(rules, ours), (without, theirs)]
        ]
        if seen[0] != seen[1]:
            return True
        if rules.is_over(ours):
            break
        try:
            action = str(rules.random_action(ours, rng) if rng.random() < 0.5 else without.random_action(theirs, rng))
            actions.append(action)
            ours, theirs = rules.apply(ours, action), without.apply(theirs, action)
        except IllegalAction:
            return True
    return False


def random_game(rules: Rules, players: int, seed: str) -> Replay:
    with trail(rules, players) as actions:
        rng, game = Random(seed), Replay(rules, players)
        while not rules.is_over(game.state) and len(game.moves) < STEPS_WATCHED:
            actions.append(str(action := rules.random_action(game.state, rng)))
            game.play(action)
    return game
