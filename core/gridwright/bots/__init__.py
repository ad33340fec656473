"""The bots that come with Gridwright. They are an ordinary plugin, and import only the public names."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from gridwright import Action, Bot, Rules, State, hookimpl

from .blocker import Blocker
from .expert import Expert
from .greedy import Greedy
from .lookahead import Lookahead
from .mcts import Mcts
from .packing import can_pack
from .random_games import trial_games
from .replies import work_for_a_move
from .steady import Steady

DEFAULT_BOT = Steady.name
STRONG_BOT = Expert.name
LADDER = ("random", Greedy.name, Steady.name, Mcts.name)
"""From the weakest up."""


def ladder(rules: Rules, players: int) -> tuple[str, ...]:
    """`LADDER`, less any bot that would play as steady does: a match of equals would pass for a game of luck."""
    equals = {
        Greedy.name: not (work_for_a_move(rules, players) or _is_packing(rules, players)),
        Mcts.name: not _is_searched(rules, players),
    }
    return tuple(name for name in LADDER if not equals.get(name))


@lru_cache(maxsize=32)
def can_outplay_steady(rules: Rules, players: int) -> bool:
    """Whether expert plays any differently: by playing on from its moves, or by solving a game that has no chance."""
    if _is_searched(rules, players):
        return True
    in_turns = [move.before for game in trial_games(rules, players) for move in game if move.before.turn]
    is_open = all(rules.to_move(state) is not None and rules.secret_to(state) is None for state in in_turns)
    return is_open and len(rules.start(players).sides) == 2


def _is_searched(rules: Rules, players: int) -> bool:
    """False where mcts and expert play on from no move: all play at once, or each only packs."""
    if rules.at_once and players > 1:
        return False
    start = rules.start(players)
    return (start.grid.boards == 1 and len(start.sides) > 1) or not _is_packing(rules, players)


def _is_packing(rules: Rules, players: int) -> bool:
    """Whether most choices in the turns of a few trial games are placements where no opponent can go."""
    states = [move.before for game in trial_games(rules, players) for move in game if move.before.turn]
    choices = [state for state in states if rules.to_move(state) is not None]
    return 2 * sum(can_pack(Lookahead(rules, state, Random(0))) for state in choices) > len(choices)


class RandomBot(Bot):
    name = "random"
    about = "Plays any legal move."

    def choose(self, rules: Rules, seen: State, rng: Random) -> Action:
        return rules.random_action(seen, rng)


@hookimpl
def bots() -> Iterator[type[Bot]]:
    yield from (Steady, Greedy, Expert, Mcts, Blocker, RandomBot)
