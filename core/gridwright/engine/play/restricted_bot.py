"""Any bot, told never to use a verb or given a fixed opening. What it then loses is what that choice was worth."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any

from ..errors import IllegalAction, RulesError, listed, quoted
from ..loading.extensions import Bot
from ..loading.wiring import Implementation
from ..position.question import Action
from ..position.seating import Seat
from ..position.state import State
from ..position.steps import Decision
from .replay import Replay
from .rules import Rules

_GAMES_TO_CHECK = 40
_ACTIONS_TO_CHECK = 300


class RestrictedBot(Bot):
    def __init__(self, bot: Bot, never: Sequence[str], opening: Sequence[str]) -> None:
        self.name, self.bot, self.never, self.opening = bot.name, bot, never, opening

    def choose(self, rules: Rules, seen: State, rng: Random) -> Action | str:
        for action in self.opening:
            with suppress(IllegalAction):
                return rules.question(seen).read(action)
        if not self.never:
            return self.bot.choose(rules, seen, rng)
        seat, question = rules.to_move(seen), rules.question(seen)
        if isinstance(question.step, Decision) and question.step.only_with_extra in self.never:
            # Under the narrowed rules this step would be skipped, so there is nothing to think about.
            return question.answer(question.choices.sample(rng))
        return self.bot.choose(_never_offering(rules, seat, tuple(self.never)), seen, rng)

    def check(self, rules: Rules, players: int) -> None:
        """Raises `RulesError` for a verb or an opening that never comes up, since it would restrict nothing."""
        rng, optional = Random(0), set[str]()
        unplayed = {wanted: Counter[str]() for wanted in self.opening}
        for _ in range(_GAMES_TO_CHECK):
            game = Replay(rules, players)
            with rules.naming_faults():
                while not rules.is_over(game.state) and len(game.moves) < _ACTIONS_TO_CHECK:
                    question, action = rules.question(game.state), rules.random_action(game.state, rng)
                    optional.update(extra.verb for extra in question.extras)
                    if rules.to_move(game.state) is not None:
                        for wanted in self.opening:
                            try:
                                action = question.read(wanted)
                                unplayed.pop(wanted, None)
                                break
                            except IllegalAction as error:
                                if wanted in unplayed and wanted.split()[0] == question.step.verb:
                                    unplayed[wanted][str(error)] += 1
                    game.play(action)
            if not unplayed and optional.issuperset(self.never):
                return
        if unplayed:
            wanted, reasons = next(iter(unplayed.items()))
            reason = max(reasons, key=reasons.__getitem__, default="no seat is ever asked for that")
            raise RulesError(f"the opening {quoted(wanted)} is never legal under these rules: {reason}")
        missing = min(set(self.never) - optional)
        raise RulesError(f"{quoted(missing)} is no optional action here; these rules have {listed(sorted(optional))}")


@lru_cache(maxsize=16)
def _never_offering(rules: Rules, seat: Seat | None, verbs: tuple[str, ...]) -> Rules:
    """Rules in which a seat is never offered these verbs, however far a bot looks ahead.

    They are kept, since a bot learns about each new `Rules` by playing trial games.
    """

    def narrowed(giver: Implementation) -> Callable[..., Any]:
        if giver.hook != "extra_actions":
            return giver.call
        return lambda state, step: [
            extra for extra in giver.call(state, step) if step.seat != seat or extra.verb not in verbs
        ]

    return rules._rewired(narrowed)
