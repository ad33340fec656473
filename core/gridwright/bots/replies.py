"""Choosing among a few moves by the replies to them: an alpha-beta search that deepens while its work lasts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from math import inf

from gridwright import Action, Decision, IllegalAction, Place, Rules, Seat, State

from .likely_moves import blocking_moves, central_moves, likely_moves
from .lookahead import Lookahead, Rated
from .random_games import trial_games
from .shortlist import needs_playing_out

_MOVES = 6
"""How many of the moves that look best are searched, besides those that block."""
_BLOCKING_MOVES = 4
_CENTRAL_MOVES = 2
_WORK_FOR_A_GAME = 1000
"""How many positions are played or evaluated in a game. They are shared among its moves, within the next two limits."""
_LEAST_WORK = 30
_MOST_WORK = 80
_MOST_TURNS_AHEAD = 6
_FEWEST_KEPT = 2


def weighed_by_replies(lookahead: Lookahead, ranked: list[Rated]) -> list[Rated]:
    """The ranked actions, led by the one that stands up best to replies. Unchanged if no reply can be foreseen."""
    work = work_for_a_move(lookahead.rules, len(lookahead.state.seats))
    if not work or len(ranked) == 1 or not _can_foresee_reply(lookahead, ranked[0].action):
        return ranked
    rules, state, seat, verb = lookahead.rules, lookahead.state, lookahead.seat, lookahead.question.step.verb
    central = central_moves(rules, state, seat, _CENTRAL_MOVES, lookahead.rng)
    if central and not any(state.pieces):  # A few replies out of hundreds say nothing of an opening.
        best = central[0]
    else:
        moves = [action for _, action in ranked if action.verb == verb][:_MOVES]
        moves += [*blocking_moves(rules, state, seat, _BLOCKING_MOVES), *central]
        work = max(work, 2 * len(ranked))  # Where many moves had to be evaluated, so must many replies.
        best = Search(lookahead, work).best_of(list(dict.fromkeys(moves)))
    return [Rated(ranked[0].chance, best), *(other for other in ranked if other.action != best)]


@lru_cache(maxsize=32)
def work_for_a_move(rules: Rules, players: int) -> int:
    """Less in a long game, and 0 if most turns of a few trial games begin with chance or a secret."""
    games = trial_games(rules, players)
    turn_changes = [(before, after) for game in games for before, _, after in game if after.turn > before.turn > 0]
    is_reply = [_is_reply(rules, before, after) for before, after in turn_changes if not rules.is_over(after)]
    if 2 * sum(is_reply) < len(is_reply) or not is_reply:
        return 0
    return min(max(_WORK_FOR_A_GAME * len(games) // sum(is_reply), _LEAST_WORK), _MOST_WORK)


def _can_foresee_reply(lookahead: Lookahead, action: Action) -> bool:
    """Whether an action is a public answer to the step, as an extra action is not, and a reply comes next."""
    rules, state = lookahead.rules, lookahead.state
    if action.verb != lookahead.question.step.verb or _open_mover(rules, state) is None:
        return False
    return not needs_playing_out(lookahead) and _is_reply(rules, state, rules.apply(state, action))


def _is_reply(rules: Rules, before: State, after: State) -> bool:
    """Whether an action ended its turn, and the next begins with another seat's public decision."""
    return after.turn > before.turn and _open_mover(rules, after) not in (None, rules.to_move(before))


def _open_mover(rules: Rules, state: State) -> Seat | None:
    """The seat to move; None at chance, at the end, and where playing on may need a secret, as it may in set-up."""
    step = rules.step(state)
    return step.seat if isinstance(step, Decision) and rules.secret_to(state) is None and state.turn else None


class OutOfWork(Exception):
    """The search has used up its positions."""


class Node:
    """An action in the search tree. What is worked out about it is kept for the next, deeper pass."""

    def __init__(self, search: Search, before: State, action: Action) -> None:
        self.search, self.before, self.action = search, before, action
        self.is_placement = isinstance(search.rules.step(before), Place)
        self.children: list[Node] = []
        self.has_all_children = False

    @cached_property
    def after(self) -> State:
        self.search.spend()
        return self.search.rules.apply(self.before, self.action)

    @cached_property
    def lead(self) -> float:
        """The searching seat's lead after this action, without looking further."""
        search = self.search
        search.spend()
        state = search.placed(self.before, self.action) if self.is_placement else self.after
        return search.evaluator.leads(state)[search.seat]


class Search:
    """One decision. Every opponent is taken to play against the searching seat, and every partner for it."""

    def __init__(self, lookahead: Lookahead, work: int) -> None:
        self.rules, self.state, self.seat = lookahead.rules, lookahead.state, lookahead.seat
        self.evaluator, self.rng = lookahead.evaluator, lookahead.rng
        self.placed = lookahead.placed
        self._opponents = self.state.opponents(self.seat)
        self._work = work
        self._killers: dict[int, Action] = {}
        """For each turn, the action that was last best there. It often refutes the next line too."""

    def best_of(self, actions: list[Action]) -> Action:
        """Each pass looks one turn further, and drops the worse half. Of equal actions, the earlier is taken."""
        nodes = [Node(self, self.state, action) for action in actions]
        best = nodes[0]
        with suppress(OutOfWork):
            for ahead in range(1, _MOST_TURNS_AHEAD + 1):
                leads, to_beat = {}, -inf
                for node in nodes:
                    leads[node] = self._lead(node, self.state.turn + ahead, to_beat, inf)
                    if leads[node] > to_beat:
                        best, to_beat = node, leads[node]
                nodes = sorted(nodes, key=leads.__getitem__, reverse=True)[: max(len(nodes) // 2, _FEWEST_KEPT)]
        return best.action

    def spend(self) -> None:
        """Count one position, or raise `OutOfWork`."""
        self._work -= 1
        if self._work < 0:
            raise OutOfWork

    def _lead(self, node: Node, last_turn: int, alpha: float, beta: float) -> float:
        """The seat's lead as `last_turn` ends. Outside `alpha` to `beta`, it is only a bound."""
        if node.is_placement and node.before.turn >= last_turn:
            return node.lead
        mover = _open_mover(self.rules, node.after)
        if mover is None or node.after.turn > last_turn:
            return self.evaluator.leads(node.after)[self.seat]
        is_ours, leads = mover not in self._opponents, {}
        for child in self._children(node, mover):
            leads[child] = lead = self._lead(child, last_turn, alpha, beta)
            alpha, beta = (max(alpha, lead), beta) if is_ours else (alpha, min(beta, lead))
            if alpha >= beta:
                break
        best = (max if is_ours else min)(leads, key=leads.__getitem__)
        node.children.sort(key=lambda child: child is not best)
        self._killers[node.after.turn] = best.action
        return leads[best]

    def _children(self, node: Node, mover: Seat) -> Iterator[Node]:
        """The likeliest first. Listing moves is slow, so it waits until those at hand have failed to settle things."""
        state = node.after
        if not node.children and (killer := self._killers.get(state.turn)):
            with suppress(IllegalAction):
                node.children.append(Node(self, state, self.rules.question(state).read(str(killer))))
        yield from node.children
        if not node.has_all_children:
            tried = [child.action for child in node.children]
            moves = likely_moves(self.rules, state, mover, self.rng)
            others = [Node(self, state, action) for action in moves if action not in tried]
            node.children += others
            node.has_all_children = True
            yield from others
