"""Monte Carlo tree search, over the moves that the greedy bot thinks best."""

from __future__ import annotations

from itertools import islice
from math import ceil, log, sqrt
from random import Random

from gridwright import Action, Bot, GrownShapes, Numbers, Place, Rules, State

from .evaluation import Evaluator, chance_of_winning
from .lookahead import BREADTH, Lookahead, Rated
from .packing import best_packing, can_pack
from .playouts import COMMON_ODDS
from .shortlist import best_at_a_glance, rated, without_blunders

_ROOT_BREADTH = 4 * BREADTH
_BREADTH = 6
_EXPLORATION = 0.12
_WIDENING = 0.8
_PLAYOUT_EFFORT = 60
"""A playout stops after about this many steps. A step with a list of shapes counts for more."""
_EFFORT_TO_THE_END = 5000
"""Where only the result says who was ahead."""
_WEIGHT_OF_EVALUATION = 0.3
"""How much a position's evaluation counts, against how random play from it goes."""


class Mcts(Bot):
    name = "mcts"
    about = "Plays out many possible futures before each move. Stronger, and much slower."
    strengths = range(1, 100_001)
    strength = 300

    def choose(self, rules: Rules, seen: State, rng: Random) -> Action:
        lookahead = Lookahead(rules, seen, rng)
        question = lookahead.question
        if can_pack(lookahead):  # Random play packs too badly to tell good placements apart.
            return best_packing(lookahead)
        if rules.secret_to(seen) is not None or isinstance(question.choices, Numbers) or question.must_pass():
            # Searching would need the others' secrets, or there is too little to choose between.
            return best_at_a_glance(lookahead)
        root = TreeNode(seen)
        root.untried = list(
            islice(without_blunders(lookahead, rated(lookahead, _ROOT_BREADTH)), _widest(self.strength))
        )[::-1]
        if len(root.untried) == 1:
            return root.untried[0].action
        search = TreeSearch(rules, lookahead.evaluator, rng)
        for _ in range(self.strength):
            search.visit(root)
        return max(root.children, key=lambda action: root.children[action].visits)


def _widest(visits: int) -> int:
    """How many moves to try from a position that has had this many visits."""
    return ceil(1 + _WIDENING * sqrt(visits))


class TreeNode:
    __slots__ = ("children", "state", "totals", "untried", "visits")

    def __init__(self, state: State) -> None:
        self.state = state
        self.visits = 0
        self.totals = [0.0] * len(state.pieces)
        self.children: dict[Action, TreeNode] = {}
        self.untried: list[Rated] | None = None
        """The best last. None until the node is visited again, since most never are."""


class TreeSearch:
    def __init__(self, rules: Rules, evaluator: Evaluator, rng: Random) -> None:
        self.rules, self.evaluator, self.rng = rules, evaluator, rng

    def visit(self, node: TreeNode) -> None:
        """Go down to a new position, play on from it, and tell the nodes on the way how that went."""
        path = [node]
        while self.is_open(node.state) and (node.visits or node.untried):
            node = self.child(node)
            path.append(node)
        chances = self.playout(node.state)
        for node in path:
            node.visits += 1
            node.totals = [total + chance for total, chance in zip(node.totals, chances, strict=True)]

    def is_open(self, state: State) -> bool:
        return not self.rules.is_over(state) and self.rules.secret_to(state) is None

    def child(self, node: TreeNode) -> TreeNode:
        rules, state = self.rules, node.state
        if (seat := rules.to_move(state)) is None:
            action = rules.random_action(state, self.rng)
            if action not in node.children:
                node.children[action] = TreeNode(rules.apply(state, action))
            return node.children[action]
        if node.untried is None:
            lookahead = Lookahead(rules, state, self.rng, self.evaluator)
            ranked = lookahead.ranked(_BREADTH, extras=False, keep=_BREADTH)
            ranked += [
                Rated(ranked[0].chance, action)
                for extra, action in zip(lookahead.question.extras, lookahead.question.extra_actions(), strict=True)
                if extra.odds >= COMMON_ODDS
            ]
            node.untried = sorted(ranked, key=lambda it: it.chance)
        if node.untried and len(node.children) < _widest(node.visits):
            action = node.untried.pop().action
            child = node.children[action] = TreeNode(rules.apply(state, action))
            return child
        doubt = _EXPLORATION * sqrt(log(node.visits + 1))
        return max(node.children.values(), key=lambda it: it.totals[seat] / it.visits + doubt / sqrt(it.visits))

    def playout(self, state: State) -> list[float]:
        """Each seat's chances: partly as the position looks, and partly as it looks after random play."""
        rules, rng, effort = self.rules, self.rng, _PLAYOUT_EFFORT if self.evaluator.direction else _EFFORT_TO_THE_END
        now = self.evaluator.leads(state)
        while effort > 0 and self.is_open(state):
            question = rules.question(state)
            if isinstance(question.step, Place) and not isinstance(question.choices, GrownShapes):
                effort -= 1 + len(list(question.choices)) // 2
                if effort < 0:
                    break
            effort -= 1
            action = rules.random_action(state, rng)
            state = rules.apply(state, action)
        later = self.evaluator.leads(state)
        return [chance_of_winning(b + _WEIGHT_OF_EVALUATION * (a - b)) for a, b in zip(now, later, strict=True)]
