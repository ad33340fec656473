"""`Rules`: a rule set, ready to play."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager
from copy import copy
from dataclasses import replace
from operator import attrgetter
from random import Random
from types import MappingProxyType
from typing import Any

from ..errors import RulesError, listed
from ..loading.extensions import Aim, Metric
from ..loading.faults import naming_the_plugin
from ..loading.registry import Registry, default_registry
from ..loading.rule_set import RuleSet
from ..loading.spec import read_spec
from ..loading.wiring import Implementation, Wiring, wire
from ..position.areas import NamedArea, find_area
from ..position.at_once import Hidden, as_seen_by, with_hidden
from ..position.question import Action
from ..position.seating import Seat, seating_of
from ..position.state import State
from ..position.steps import BETWEEN, Decision, Step
from .flow import Flow
from .merging import merged_setup, merged_winners
from .openings import fitted_to_board


def load_rules(spec: str, plugins: Registry | None = None) -> Rules:
    """The rules named by `GAME[:PRESET][,EDIT]...`. Raises `RulesError` with the reason if there are none."""
    plugins = default_registry() if plugins is None else plugins
    return Rules(read_spec(spec, plugins), plugins)


class Rules(Flow):
    """Starts games and moves them on. It holds no game of its own, so one `Rules` serves any number."""

    def __init__(self, rule_set: RuleSet, registry: Registry) -> None:
        self.spec = rule_set.spec
        self.game = rule_set.options[rule_set.game.name]
        """The game's options."""
        self.options = MappingProxyType(rule_set.options)
        """The options of the game and of each variant that is on, by name."""
        self.player_counts = rule_set.player_counts
        self.order_matters = any(it.order_matters for it in rule_set.declarations)
        """Whether two orders of the same placements may play differently."""
        # The next three are for the rest of the core, and are not public.
        self.rule_set = rule_set
        self.registry = registry
        self.plugins = [registry.plugin(it.name) for it in rule_set.declarations]
        self._hooks = hooks = wire(rule_set, registry, self)
        self.has_placing = bool(hooks.placement_rules.implementations)
        self.at_once = rule_set.game.at_once
        self.has_scores = bool(hooks.score.implementations)
        self.is_won_on_points = not hooks.winners.implementations
        """Whether the highest score always wins."""
        self.ends_on_points = hooks.ends_on_points
        """Whether the highest score wins, unless a variant has ended the game and named a winner."""
        self.goes_by_points = hooks.goes_by_points
        """Whether bots can go by points: they always decide, or each variant that overrules them gives `aims`."""
        self.can_draw = rule_set.game.can_draw or bool(rule_set.variants)
        self.can_end_early = bool(hooks.end.implementations)
        """Whether a rule may end the game while a seat could still play."""
        self.areas = MappingProxyType(rule_set.areas)
        """The areas that have names."""
        self._areas: dict[tuple[str, int], NamedArea] = {}
        self.rule_set = fitted_to_board(self)
        self.rules_id = self.rule_set.rules_id

    def __repr__(self) -> str:
        return f"<Rules {self.spec}>"

    def naming_faults(self) -> AbstractContextManager[None]:
        """Turn a crash into a `PluginError` that names the plugin."""
        return naming_the_plugin(self.plugins)

    def start(self, players: int = 2) -> State:
        """A new game."""
        if players not in self.player_counts:
            title = self.rule_set.game.title
            if self.player_counts != tuple(self.rule_set.game.players):
                title += f" with {listed(it.name for it in self.rule_set.variants if it.players)}"
            raise RulesError(f"{title} is for {listed(self.player_counts, 'or')} players, not {players}")
        state = State._new_game(self.game, seating_of(players, self.rule_set.sides), BETWEEN)
        return self._advance(state.then(*merged_setup(self._hooks.setup, range(players))))

    def area(self, value: str, within: int = 0) -> NamedArea:
        """The area that is the value of an `Area` option, grown by this many steps."""
        if (area := self._areas.get((value, within))) is None:
            area = self._areas[value, within] = find_area(value, self.areas).grown(within)
        return area

    def step(self, state: State) -> Step | None:
        """The step at hand; None at the end."""
        return state._step

    def to_move(self, state: State) -> Seat | None:
        """The seat that must act; None at a chance step and at the end."""
        return state._step.seat if isinstance(state._step, Decision) else None

    def secret_to(self, state: State) -> Seat | None:
        """The one seat that may see the action at hand, if it is a secret: by its step, or as all decide at once."""
        keeper, hidden = state._step.secret_to() if state._step else None, state._clock.hidden
        return hidden.seat if keeper is None and hidden else keeper

    def is_over(self, state: State) -> bool:
        return state._step is None

    def legal_actions(self, state: State) -> Iterator[Action]:
        """Every legal action, lazily and in no set order. There can be millions."""
        return self.question(state).actions() if state._step else iter(())

    def random_action(self, state: State, rng: Random) -> Action:
        """Some legal action, quickly. Chance has its true odds; a seat's actions are not equally likely."""
        question = state._question
        if question is None or question._rules is not self:
            question = self.question(state)
        for extra in question.extras:
            if rng.random() < extra.odds:
                return Action(extra.verb, (), question)
        choice = question.choices.sample(rng)
        return question.answer(None) if choice is None else Action(question.step.verb, choice, question)

    def score(self, state: State, seat: Seat) -> int:
        """One seat's score so far."""
        score: int = self._hooks.score.total(state, seat)
        return score

    def scores(self, state: State) -> list[int]:
        """Each seat's score so far."""
        return [self._hooks.score.total(state, seat) for seat in state.seats]

    def evaluate(self, state: State, seat: Seat) -> float | None:
        """The points that a seat can still hope for, by the `evaluate` hook; None if no plugin has one."""
        return self._hooks.evaluate.total(state, seat) if self._hooks.evaluate.implementations else None

    def aims(self, state: State, seat: Seat) -> list[Aim]:
        """The cells that matter more, or less, to a seat than others do, by the `aims` hook."""
        return self._hooks.aims.results(state, seat) if self._hooks.aims.implementations else []

    def winners(self, state: State) -> list[Seat]:
        """The seats of the winning sides once the game is over; until then, none."""
        if state._step:
            return []
        if not self.is_won_on_points:
            named = merged_winners(self._hooks, state, state._clock.waiting[0])
            if named is not None or len(state.sides) == 1:  # A lone side has no score to beat.
                return named or []
        scores = self.scores(state)
        totals = {side: sum([scores[seat] for seat in side]) for side in state.sides}
        best = max(totals.values())
        return sorted([seat for side, total in totals.items() if total == best for seat in side])

    def view(self, state: State, seat: Seat | None) -> State:
        """The state without what that seat may not know. With None, what an onlooker sees."""
        hidden, state = state._clock.hidden, as_seen_by(state, seat)
        if stored := state._layout.stored:
            visible = [it for it in stored if not it.secret or (seat is not None and it.seat == seat)]
            state = state if len(visible) == len(stored) else state._with_stored(tuple(visible))
        if hidden and hidden.seat == seat:  # A seat knows that it is deciding at once with the others.
            return with_hidden(state, Hidden.beginning(state._layout, hidden.seat))
        return state

    def key(self, state: State) -> Hashable:
        """Equal for states that play alike under these rules, so that a search can merge them."""
        _, _, grid, pieces, barred, _, placed, retired, stored = state._layout
        # A search keeps many keys, and a set would take several times the room.
        history = placed if self.order_matters else tuple(sorted(placed, key=attrgetter("cells")))
        return grid, pieces, barred, history, retired, stored, state._clock, state._step, state._pending

    def metrics(self) -> list[tuple[str, Metric]]:
        """The plugins' own metrics, each with its plugin's name."""
        return [(giver.plugin, metric) for giver in self._hooks.metrics.implementations for metric in giver.call()]

    def _rewired(self, change: Callable[[Implementation], Callable[..., Any]]) -> Rules:
        """A copy that calls `change(implementation)` in place of each implementation."""
        rules, hooks = copy(self), self._hooks
        rules._hooks = Wiring([replace(it, call=change(it)) for it in hooks.implementations], hooks.replaced)
        return rules
