"""A quick, weak bot: it takes whatever leaves it best placed when its own turn ends."""

from random import Random

from gridwright import Action, Bot, Rules, State

from .lookahead import Lookahead
from .shortlist import best_at_a_glance


class Greedy(Bot):
    name = "greedy"
    about = "Looks one move ahead, at the score and the room left to each player."

    def choose(self, rules: Rules, seen: State, rng: Random) -> Action:
        return best_at_a_glance(Lookahead(rules, seen, rng))
