"""The bots that come with Gridwright. They are an ordinary plugin, and import only the public names."""

from collections.abc import Iterator
from random import Random

from gridwright import Action, Bot, Rules, State, hookimpl

from .blocker import Blocker
from .expert import Expert
from .greedy import Greedy
from .mcts import Mcts
from .steady import Steady

DEFAULT_BOT = Steady.name
STRONG_BOT = Expert.name
LADDER = ("random", Greedy.name, Steady.name, Mcts.name)
"""From the weakest up."""


class RandomBot(Bot):
    name = "random"
    about = "Plays any legal move."

    def choose(self, rules: Rules, seen: State, rng: Random) -> Action:
        return rules.random_action(seen, rng)


@hookimpl
def bots() -> Iterator[type[Bot]]:
    yield from (Steady, Greedy, Expert, Mcts, Blocker, RandomBot)
