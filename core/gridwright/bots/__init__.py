"""The bots that come with Gridwright. They are an ordinary plugin, and import only the public names."""

from collections.abc import Iterator
from random import Random

from gridwright import Action, Bot, Rules, State, hookimpl

from .blocker import Blocker
from .expert import Expert
from .greedy import Greedy
from .mcts import Mcts
from .replies import work_for_a_move
from .steady import Steady

DEFAULT_BOT = Steady.name
STRONG_BOT = Expert.name
LADDER = ("random", Greedy.name, Steady.name, Mcts.name)
"""From the weakest up."""


def ladder(rules: Rules, players: int) -> tuple[str, ...]:
    """`LADDER`, less greedy where steady has no reply to look at: a match of equals would pass for a game of luck."""
    return tuple(name for name in LADDER if name != Greedy.name or work_for_a_move(rules, players))


class RandomBot(Bot):
    name = "random"
    about = "Plays any legal move."

    def choose(self, rules: Rules, seen: State, rng: Random) -> Action:
        return rules.random_action(seen, rng)


@hookimpl
def bots() -> Iterator[type[Bot]]:
    yield from (Steady, Greedy, Expert, Mcts, Blocker, RandomBot)
