"""`Rules`: a rule set, ready to play."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager
from random import Random

from .errors import RulesError, listed
from .faults import naming_the_plugin
from .flow import Flow
from .question import PASS, Action
from .registry import Registry, default_registry
from .rule_set import RuleSet
from .spec import read_spec
from .state import Seat, State
from .steps import Decision
from .wiring import Wiring


def load_rules(spec: str, plugins: Registry | None = None) -> Rules:
    """The rules named by `GAME[:PRESET][,EDIT]...`. Raises `RulesError` with the reason if there are none."""
    plugins = default_registry() if plugins is None else plugins
    return Rules(read_spec(spec, plugins), plugins)


class Rules(Flow):
    """Starts games and moves them on. It holds no game of its own, so one `Rules` serves any number."""

    def __init__(self, rule_set: RuleSet, plugins: Registry) -> None:
        self.spec = rule_set.spec
        self.rules_id = rule_set.rules_id
        self.game = rule_set.options[rule_set.game.name]
        """The game's options."""
        self.player_counts = tuple(rule_set.game.players)
        self._rule_set = rule_set
        self._plugins = plugins
        self._plugins_used = [plugins.plugin(it.name) for it in rule_set.declarations]
        self._hooks = Wiring(rule_set, plugins, self)

    def __repr__(self) -> str:
        return f"<Rules {self.spec}>"

    def _naming_faults(self) -> AbstractContextManager[None]:
        return naming_the_plugin(self._plugins_used)

    def start(self, players: int = 2) -> State:
        """A new game."""
        if players not in self.player_counts:
            title = self._rule_set.game.title
            raise RulesError(f"{title} is for {listed(self.player_counts, 'or')} players, not {players}")
        return self._settle(State(self.game, players).then(*self._hooks.setup(range(players))))

    def to_move(self, state: State) -> Seat | None:
        """The seat that must act; None at a chance step and at the end."""
        return state._step.seat if isinstance(state._step, Decision) else None

    def is_over(self, state: State) -> bool:
        return state._step is None

    def legal_actions(self, state: State) -> Iterator[Action]:
        """Every legal action, lazily and in no set order. There can be millions."""
        return self._question(state).actions() if state._step else iter(())

    def random_action(self, state: State, rng: Random) -> Action:
        """Some legal action, quickly. Chance has its true odds; a seat's actions are not equally likely."""
        question = state._question or self._question(state)
        for extra in question.extras:
            if rng.random() < extra.odds:
                return Action(extra.verb, (), question)
        choice = question.choices.sample(rng)
        return Action(PASS, (), question) if choice is None else Action(question.step.verb, choice, question)

    def scores(self, state: State) -> list[int]:
        """Each seat's score so far."""
        return [sum(self._hooks.score(state, seat)) for seat in state.seats]

    def winners(self, state: State) -> list[Seat]:
        """The seats with the highest score once the game is over; until then, none."""
        if state._step:
            return []
        scores = self.scores(state)
        return [seat for seat, score in enumerate(scores) if score == max(scores)]

    def view(self, state: State, seat: Seat | None) -> State:
        """The state without what that seat may not know. With None, what an onlooker sees."""
        visible = tuple(e for e in state._data if not e.secret or (seat is not None and e.seat == seat))
        return state if len(visible) == len(state._data) else state._changed(data=visible)
