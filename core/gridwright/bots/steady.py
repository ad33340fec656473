"""The default bot: it looks at the reply to each of its best moves, wherever no chance comes first."""

from random import Random

from gridwright import Action, Bot, Rules, State

from .lookahead import BREADTH, Lookahead
from .packing import best_packing, can_pack
from .replies import weighed_by_replies
from .shortlist import rated, without_blunders


class Steady(Bot):
    name = "steady"
    about = "Looks at the score and the room left, and at the other player's best reply unless dice come first."

    def choose(self, rules: Rules, seen: State, rng: Random) -> Action:
        lookahead = Lookahead(rules, seen, rng)
        if can_pack(lookahead):
            return best_packing(lookahead)
        ranked = weighed_by_replies(lookahead, rated(lookahead, BREADTH))
        return next(without_blunders(lookahead, ranked)).action
