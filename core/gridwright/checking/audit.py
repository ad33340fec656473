"""One seeded game, watched at every step for the ways in which a plugin can break its contract."""

from __future__ import annotations

import json
import random
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random

from ..engine import (
    MOST_ACTIONS,
    PASS,
    Action,
    EndlessRecursion,
    IllegalAction,
    Move,
    PluginFailed,
    Replay,
    Rules,
    Seat,
    State,
    failure,
    fingerprint,
    picture,
    scene,
    sides_with,
    with_placements_reversed,
)
from ..lab.metrics import measure_play, own_metrics
from .trail import trail

_LARGEST_SCORE = 10**9
"""The journal holds no larger."""
_LISTED = 200
"""How many legal actions are listed at a step. With more, the unlisted ones are not probed."""
_COMPARED = 20
_PASSES = 100
STEPS_WATCHED = 400
"""Past this many actions, a game is only watched for crashing or never ending."""


@dataclass
class Fault(Exception):
    """What went wrong, and the actions that lead to it."""

    kind: str
    message: str
    rules: str = ""
    players: int = 0
    actions: list[str] = field(default_factory=list)
    plugins: tuple[str, ...] = ()
    """For a crash, the plugins that it may have come from."""


def audit(rules: Rules, players: int, seed: str, longest: int = MOST_ACTIONS) -> Fault | None:
    """Play one random game, of at most `longest` actions, and give its first fault."""
    try:
        with trail(rules, players) as actions:
            _Audit(rules, players, Random(seed), actions).run(longest)
    except Fault as fault:
        return replace(fault, rules=rules.spec, players=players, actions=actions)
    except (Exception, SystemExit) as error:
        named = error if isinstance(error, PluginFailed) else failure(error, rules.plugins)
        kind = "recursion" if isinstance(named, EndlessRecursion) else "crash"
        return Fault(kind, str(named), rules.spec, players, actions, named.plugins)
    return None


class _Audit:
    def __init__(self, rules: Rules, players: int, rng: Random, actions: list[str]) -> None:
        self.rules, self.rng, self.actions = rules, rng, actions
        self.global_dice = random.getstate()
        self.game = Replay(rules, players)
        # The same game again, under rules loaded afresh and through the actions' text.
        self.second_game = Replay(Rules(rules.rule_set, rules.registry), players)
        self.past: list[tuple[State, Hashable]] = []
        self.twin: tuple[Seat, State] | None = None
        """The game as it would stand had a seat's latest secret been another."""

    def run(self, longest: int) -> None:
        rules, game = self.rules, self.game
        own_metrics(rules)
        while len(self.actions) < longest:
            watching = len(self.actions) < STEPS_WATCHED
            if watching:
                self.watch(game.state)
                self.check_scores(game.state)
            if rules.is_over(game.state):
                self.check_not_mutated(self.past)
                winners = rules.winners(game.state)
                if not rules.can_draw and len(sides_with(winners, game.state.sides)) != 1:
                    raise Fault("draw", "no side won outright, but the game says can_draw=False")
                measure_play(game)
                if not game.state.turn:
                    raise Fault("unplayable", f"the game is over before its first turn, since {self.why_over()}")
                return
            action = self.draw(game.state)
            self.actions.append(str(action))
            game.play(action)
            if watching:
                self.check_not_mutated(self.past[-2:])
                self.replay_action(str(action))
                self.check_secrets(game.moves[-1])
        if longest == MOST_ACTIONS:
            why = ""
            if game.moves[-_PASSES].before.pieces == game.state.pieces and PASS in self.actions[-_PASSES:]:
                why = (
                    ": a seat has room for some shape, but never for the one that it is asked for, and passes for ever"
                )
            del self.actions[12:]
            raise Fault("endless", f"a game that starts like this was still going after {MOST_ACTIONS:,} actions{why}")

    def check_scores(self, state: State) -> None:
        if abs(largest := max(self.rules.scores(state), key=abs)) > _LARGEST_SCORE:
            advice = "a set of cells is a huge number, so count it with state.grid.count(cells)"
            raise Fault("score", f"a score has reached {largest:,}; {advice}")

    def why_over(self) -> str:
        rules, state = self.rules, self.game.state
        if not all(rules.is_blocked(state, seat) for seat in state.seats):
            return "an `end` hook is true from the start"
        return "nothing can be placed" if rules.has_placing else "no seat has a move"

    def watch(self, state: State) -> None:
        rules = self.rules
        self.past.append((state, fingerprint(state)))
        try:
            hash(state)
        except TypeError as error:
            raise Fault(
                "mutation", f"the state holds something that can change ({error}); use tuples and frozen dataclasses"
            ) from None
        listed = listing(rules, state)
        second_game = self.second_game
        seen = (self.past[-1][1], _scores_and_winners(rules, state), listed[:_COMPARED])
        replayed = (
            fingerprint(second_game.state),
            _scores_and_winners(second_game.rules, second_game.state),
            listing(second_game.rules, second_game.state, _COMPARED),
        )
        if seen != replayed or random.getstate() != self.global_dice:
            raise Fault(
                "randomness", "the same actions do not always give the same game; only a Chance step may be random"
            )
        if not rules.is_over(state):
            self.check_listing(state, listed)
        if not rules.order_matters and len(state.placed) > 1:
            self.check_order(state, listed)
        if len(self.actions) < 4 or self.rng.random() < 0.1:
            json.dumps(scene(self.game, rules.to_move(state), asking=self.rng.random() < 0.3), allow_nan=False)

    def check_order(self, state: State, listed: list[str]) -> None:
        rules, other = self.rules, with_placements_reversed(state)
        is_listed_alike = len(listed) == _LISTED or set(listing(rules, other)) == set(listed)
        if not is_listed_alike or _scores_and_winners(rules, other) != _scores_and_winners(rules, state):
            raise Fault("order", "it declares order_matters=False, but another order of the placements plays otherwise")

    def draw(self, state: State) -> Action:
        seed = self.rng.random()
        action = self.rules.random_action(state, Random(seed))
        if action != self.rules.random_action(state, Random(seed)):
            raise Fault("randomness", "the same seed drew two different actions; `sample` must use only its rng")
        return action

    def replay_action(self, text: str) -> None:
        try:
            self.second_game.play(text)
        except IllegalAction as error:
            raise Fault("disagreement", f"the last action is drawn at random, but refused: {error}") from None

    def check_not_mutated(self, past: list[tuple[State, Hashable]]) -> None:
        if any(fingerprint(state) != before for state, before in past):
            raise Fault("mutation", "an action changed an earlier state; make a new value instead of changing one")

    def check_listing(self, state: State, listed: list[str]) -> None:
        question = self.rules.question(state)

        def refusal(text: str) -> str | None:
            try:
                question.read(text)
            except IllegalAction as error:
                return str(error)
            return None

        if not listed:
            raise Fault("disagreement", f"the game is not over, but no {question.step.verb} is possible")
        if len(set(listed)) < len(listed):
            raise Fault("disagreement", f"{max(listed, key=listed.count)} is listed twice")
        for text in self.rng.sample(listed, min(len(listed), 8)):
            if (reason := refusal(text)) is not None:
                raise Fault("disagreement", f"{text} is listed as legal next, but refused: {reason}")
        if len(listed) < _LISTED:
            for text in self.near_misses(state, listed):
                if refusal(text) is None and str(question.read(text)) not in listed:
                    raise Fault("disagreement", f"{text} is accepted next, but not listed as legal")

    def near_misses(self, state: State, listed: list[str]) -> Iterator[str]:
        """Actions that might be legal: a drawn one, earlier ones, and listed ones with a number nudged."""
        yield str(self.rules.random_action(state, self.rng))
        yield from self.rng.sample(self.actions, min(len(self.actions), 3))
        for text in (listed[0], listed[-1], self.rng.choice(listed)):
            if numbers := list(re.finditer(r"[0-9]+", text)):
                number = self.rng.choice(numbers)
                for nudge in (-1, 1):
                    yield f"{text[: number.start()]}{int(number[0]) + nudge}{text[number.end() :]}"

    def check_secrets(self, move: Move) -> None:
        """A secret is kept if nobody else could tell this game from one with another secret."""
        rules, holder = self.rules, move.step.secret_to()
        other = (
            self.another_action(move) if holder is not None or _secrets(move.after) != _secrets(move.before) else None
        )
        if other is not None:
            ours, theirs = (move.step.play(move.before, action.choice) for action in (move.action, other))
            if holder is None and _secrets(ours) != _secrets(theirs):
                raise Fault("leak", "the last action decides a secret, but is public; give its step `secret_to`")
            if holder is not None:
                self.check_indistinguishable(holder, ours, theirs, at_rest=False)
                self.twin = (holder, rules.apply(move.before, other))
        if self.twin and (holder is None or other is None):
            try:
                self.twin = (self.twin[0], rules.apply(self.twin[1], str(move.action)))
            except IllegalAction:
                self.twin = None
        if not move.after.secrets or move.before.secrets - move.after.secrets:
            self.twin = None  # Something was revealed, on purpose.
        if self.twin and len({rules.is_blocked(state, self.twin[0]) for state in (move.after, self.twin[1])}) > 1:
            self.twin = None  # Everyone may see that a seat cannot play from its hand, as they would at a table.
        if self.twin:
            self.check_indistinguishable(self.twin[0], move.after, self.twin[1], at_rest=True)

    def another_action(self, move: Move) -> Action | None:
        drawn = (self.rules.random_action(move.before, self.rng) for _ in range(8))
        return next(
            (action for action in drawn if action.verb == move.action.verb == move.step.verb and action != move.action),
            None,
        )

    def check_indistinguishable(self, holder: Seat, ours: State, theirs: State, *, at_rest: bool) -> None:
        rules = self.rules

        def seen(state: State, seat: Seat | None) -> object:
            view = rules.view(state, seat)
            asked = at_rest and seat is not None and rules.to_move(state) == seat
            return fingerprint(view), at_rest and picture(rules, view), asked and listing(rules, state)

        for seat in (None, *(other for other in ours.seats if other != holder)):
            if seen(ours, seat) != seen(theirs, seat):
                who = "an onlooker" if seat is None else f"seat {seat}"
                advice = "store it only with secret=True, and let nothing public depend on it until `reveal`"
                raise Fault("leak", f"{who} can tell what seat {holder} has in secret; {advice}")


def listing(rules: Rules, state: State, most: int = _LISTED) -> list[str]:
    return [str(action) for action in islice(rules.legal_actions(state), most)]


def _scores_and_winners(rules: Rules, state: State) -> tuple[list[int], list[Seat]]:
    return rules.scores(state), rules.winners(state)


def _secrets(state: State) -> dict[tuple[str, Seat | None], Hashable]:
    """The value of each secret, by its name and seat."""
    return {(name, seat): fingerprint(state.get(name, seat=seat)) for name, seat in state.secrets}
