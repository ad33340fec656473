"""Games that quick bots play on from a recorded position."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import NamedTuple

from ...bots import DEFAULT_BOT
from ...bots.evaluation import Evaluator, chance_of_winning
from ...bots.playouts import COMMON_ODDS, quick_action
from ...bots.results import results
from ...engine import Action, Chance, GrownShapes, Place, Rules, Seat, State, bot_action, make_bot

_HORIZON = 400
"""Actions after which a game is called by its leads, so that a long record costs no more for each move."""

# Work is counted, never timed, so that a review is the same on any machine. One unit is a plain action.
_WORK_OF_SETTING_UP = 80
_WORK_OF_WEIGHING = 6
_LISTED_PER_UNIT = 12
_MOST_LISTED = 2000


class Playout(NamedTuple):
    wins: list[float]
    work: int


class Playouts:
    """The bots play alike from every position of a game, so a change in their results is that move's doing."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.bot = make_bot(DEFAULT_BOT, rules.registry)
        self._evaluator = Evaluator(rules, rules.start(players))

    @property
    def are_random(self) -> bool:
        """Where points do not decide, weighing each move is too slow to give enough games."""
        return not self.rules.is_won_on_points

    def after(self, state: State, seed: str) -> Iterator[Playout]:
        """Endless. With the same seed, the nth games from two positions meet the same dice in each turn."""
        return (self._play(state, f"{seed} {number}") for number in count())

    def _play(self, state: State, seed: str) -> Playout:
        rules, base, turn, work = self.rules, Random(seed).getrandbits(48), -1, 1
        rng, dice = Random(), Random()
        for _ in range(_HORIZON):
            if rules.is_over(state):
                return Playout(results(rules, state), work)
            if state.turn != turn:
                turn = state.turn
                dice.seed(base + turn)
                rng.seed(dice.random())
            seat = rules.to_move(state)
            action, cost = (rules.random_action(state, dice), 1) if seat is None else self._choose(state, seat, rng)
            state, work = rules.apply(state, action), work + cost
        return Playout(results(rules, state) if rules.is_over(state) else self._by_leads(state), work)

    def _choose(self, state: State, seat: Seat, rng: Random) -> tuple[Action, int]:
        if not state.turn:
            return bot_action(self.bot, self.rules, state, rng), _WORK_OF_SETTING_UP
        if self.are_random:
            return self.rules.random_action(state, rng), 1
        if gamble := self._rare_gamble(state, seat, rng):
            return gamble, 1
        action, question = quick_action(self._evaluator, state, rng), self.rules.question(state)
        if isinstance(question.choices, GrownShapes):
            return action, 2
        listed = sum(1 for _ in islice(question.choices, _MOST_LISTED))
        is_weighed = listed > 1 or isinstance(question.step, Place)
        return action, _WORK_OF_WEIGHING + listed // _LISTED_PER_UNIT if is_weighed else 1

    def _rare_gamble(self, state: State, seat: Seat, rng: Random) -> Action | None:
        """A rare extra action that leads to chance, taken at its odds or whenever the seat is blocked; else None.

        `quick_action` never takes one, so a blocked seat would otherwise lose with its way out unused.
        """
        rules, question = self.rules, self.rules.question(state)
        for extra, action in zip(question.extras, question.extra_actions(), strict=True):
            if extra.odds < COMMON_ODDS and (rng.random() < extra.odds or rules.is_blocked(state, seat)):
                after = rules.apply(state, action)
                if after.turn == state.turn and isinstance(rules.step(after), Chance):
                    return action
        return None

    def _by_leads(self, state: State) -> list[float]:
        chances = [chance_of_winning(lead) for lead in self._evaluator.leads(state)]
        total = sum(chances[side[0]] for side in state.sides) if len(state.sides) > 1 else 1
        return [chance / total for chance in chances]
