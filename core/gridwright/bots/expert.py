"""A bot that plays exactly where it can, and otherwise tests its best moves by playing on from each."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from math import ceil
from random import Random
from statistics import fmean

from gridwright import Action, Bot, Cells, GrownShapes, Place, Question, Rules, State

from .declining import may_decline
from .evaluation import chance_of_winning
from .exact import LOSS, OutOfReach, Solver
from .lookahead import Lookahead, Rated
from .packing import best_packing, can_pack
from .playouts import played_on
from .shortlist import best_at_a_glance, needs_playing_out, rated, win_in_one, without_blunders

# Each of these is for a strength of 1.
_POSITIONS = 15_000
_SHAPES = 30
_BLIND_BREADTH = 60
_PLAYOUTS_A_ROUND = 10

_MOST_FINALISTS = 12
_TURNS_AHEAD = (1, 3, 7)
"""A playout is judged at each of these. The near ones vary less, and the far one sees more."""
_LISTED_IN_A_PLAYOUT = 400
_WEIGHT_OF_RATING = 3
"""How many playouts an action's rating at a glance counts as."""
_SURE = 0.9
"""A chance of winning or of losing at which the choice no longer matters."""


class Expert(Bot):
    name = "expert"
    maker = "Gridwright"
    about = "Weighs hundreds of moves, and plays perfectly once it can see to the end. Strong, and slow."
    strengths = range(1, 1001)
    strength = 10

    def choose(self, rules: Rules, seen: State, rng: Random) -> Action:
        lookahead = Lookahead(rules, seen, rng)
        question = lookahead.question
        if rules.secret_to(seen) is not None:  # Playing on would need the others' secrets.
            return best_packing(lookahead) if can_pack(lookahead) else best_at_a_glance(lookahead)
        if len(few := list(islice(question.actions(), 2))) == 1:
            return few[0]
        if exact := win_in_one(lookahead) or self._exact_action(rules, seen, rng):
            return exact
        if can_pack(lookahead):  # Quick play packs too badly to tell good placements apart.
            return best_packing(lookahead)
        if needs_playing_out(lookahead):
            return next(without_blunders(lookahead, rated(lookahead, _BLIND_BREADTH * self.strength))).action
        return self._best_in_playouts(lookahead, self._finalists(lookahead))

    def _exact_action(self, rules: Rules, state: State, rng: Random) -> Action | None:
        """One that is sure to win or draw. In a lost game there is none, and it plays for a mistake."""
        solver, action = Solver(rules, work=_POSITIONS * self.strength), None
        with suppress(OutOfReach):
            solver.check_reach(state, rng)
            for solution in solver.improvements(state):
                action = solution.action if solution.result > LOSS else None
        return action

    def _finalists(self, lookahead: Lookahead) -> list[Rated]:
        """The best of every choice or of a broad sample, and every extra action."""
        question, breadth = lookahead.question, _SHAPES * self.strength
        if may_decline(lookahead):  # Playouts count unused room as points, so they would favour placing nothing.
            return list(islice(without_blunders(lookahead, rated(lookahead, breadth)), _MOST_FINALISTS))
        choices, extras = question.choices, question.extra_actions()
        also: list[Cells | None] = list(islice(choices, breadth // 4 + 1)) if isinstance(choices, GrownShapes) else []
        if len(also) > breadth // 4:  # The usual shapes are all of the largest size, and seldom compact.
            also = [choices.sample(lookahead.rng) for _ in range(breadth // 20)]
        ranked = lookahead.ranked(breadth, keep=breadth // 10, also=also)
        verbs = {action.verb for action in extras}
        best = [it for it in ranked if it.action.verb not in verbs]
        chances = {it.action.verb: it.chance for it in ranked}
        others = [Rated(chances.get(action.verb, ranked[0].chance), action) for action in extras]
        return list(without_blunders(lookahead, best[: min(2 + self.strength, _MOST_FINALISTS)] + others))

    def _best_in_playouts(self, lookahead: Lookahead, finalists: list[Rated]) -> Action:
        """Each round plays on from every action with the same luck, and drops the worse half."""
        rules, state, rng = lookahead.rules, lookahead.state, lookahead.rng
        totals = {action: _WEIGHT_OF_RATING * chance for chance, action in finalists}
        actions, played = list(totals), _WEIGHT_OF_RATING
        after = {action: rules.apply(state, action) for action in actions}
        furthest = _turns_ahead(lookahead.question) if rules.has_placing else 1  # Moves are slower to pick.
        turns = sorted({state.turn + 1 + min(ahead, furthest) for ahead in _TURNS_AHEAD})

        def chance(later: State) -> float:
            """A lead counts for more once it is final."""
            lead = lookahead.evaluator.leads(later)[lookahead.seat]
            return chance_of_winning(lead * (4 if rules.is_over(later) else 2))

        def playout(action: Action, seed: float) -> float:
            return fmean(map(chance, played_on(lookahead.evaluator, after[action], turns, seed)))

        while len(actions) > 1:
            seeds = [rng.random() for _ in range(ceil(_PLAYOUTS_A_ROUND * self.strength / len(actions)))]
            for action in actions:
                totals[action] += sum(playout(action, seed) for seed in seeds)
            played += len(seeds)
            actions = sorted(actions, key=lambda it: -totals[it])[: ceil(len(actions) / 2)]
            if not 1 - _SURE < totals[actions[0]] / played < _SURE:
                break
        return actions[0]


def _turns_ahead(question: Question) -> int:
    """Fewer where shapes are listed by the hundred, since each turn of a playout lists them again."""
    is_listed = isinstance(question.step, Place) and not isinstance(question.choices, GrownShapes)
    listed = sum(1 for _ in islice(question.choices, _LISTED_IN_A_PLAYOUT)) if is_listed else 0
    return min(max(_LISTED_IN_A_PLAYOUT // (listed + 1), 1), _TURNS_AHEAD[-1])
