"""Which rules on the sheet never came into play, such as a re-spin in a game with no roll."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ..loading.wiring import ONE_ANSWER, Implementation
from ..position.constraints import Avoid, Grown, Link, Shrink
from ..position.question import Action
from ..position.steps import Board, Instead, Round
from .replay import Replay
from .rules import Rules

_NO_RULES = ("aims", "describe", "evaluate", "metrics", "bots")


def watched_rules(rules: Rules) -> dict[str, str]:
    """The title of each line of the sheet that can be seen to come into play, by its key.

    A variant that only takes a rule away gives nothing to see, and nor do the core's own rules. One that seats the
    players in another way is always in play.
    """
    hooked = {_line_of(it) for it in rules._hooks.implementations if it.hook not in _NO_RULES}
    given = hooked | {it.name for it in rules.rule_set.variants if not (it.replaces or it.players)}
    usual = set(rules.rule_set.game.players)
    given -= {it.name for it in rules.rule_set.variants if it.sides or not usual.issuperset(it.players or ())}
    return {line.key: line.title or f'The rule "{line.key}"' for line in rules.rule_set.sheet if line.key in given}


def watched_hooks(rules: Rules, variant: str) -> dict[str, str]:
    """Like `watched_rules`, for each hook of one variant."""
    own = [it for it in rules._hooks.implementations if it.is_variants and it.plugin == variant]
    # What a variant adds to some turn, it may add to a blocked one too, and random games can miss that.
    unwatched = (*_NO_RULES, "blocked_steps") if any(it.hook == "turn_steps" for it in own) else _NO_RULES
    return {_hook_of(it): f"The {it.hook} hook of {variant}" for it in own if it.hook not in unwatched}


def idle_rules(game: Replay, keys: Iterable[str]) -> set[str]:
    """Those of these rules or hooks that gave no step, action, order, constraint, point, end or winner in a game."""
    if not (idle := set(keys)):
        return idle
    given: list[tuple[str, Any]] = []
    hooks = {it.hook for it in game.rules._hooks.implementations if {_line_of(it), _hook_of(it)} & idle} - {*_NO_RULES}

    def watched(it: Implementation) -> Callable[..., Any]:
        def call(*arguments: object) -> Any:
            result = it.call(*arguments)
            answers = [result] if it.hook in ONE_ANSWER else list(result)
            changes = [answer for answer in answers if _changes_something(it.hook, answer, arguments)]
            given.extend((key, answer) for answer in changes for key in (_line_of(it), _hook_of(it)))
            return result if it.hook in ONE_ANSWER else answers

        return call if it.hook in hooks else it.call

    rules, steps = game.rules._rewired(watched), []
    with rules.naming_faults():
        state = rules.start(len(game.state.seats))
        for move in game.moves:
            steps.append((question := rules.question(state)).step)
            state = rules.apply(state, Action(move.action.verb, move.action.choice, question))
            if "score" in hooks:
                rules.scores(state)
        rules.winners(state)
    is_grown = any(isinstance(it, Grown) for _, it in given)

    def counts(answer: object) -> bool:
        if isinstance(answer, Instead):
            return not hasattr(answer.step, "verb") or any(step is answer.step for step in steps)
        if isinstance(answer, Board):
            return (answer.width, answer.height) == (game.state.grid.width, game.state.grid.height)
        if isinstance(answer, Avoid):
            return answer.cells != 0
        return is_grown or not isinstance(answer, Link | Shrink)

    return idle - {key for key, answer in given if key in idle and counts(answer)}


def _changes_something(hook: str, answer: object, arguments: tuple[object, ...]) -> bool:
    if isinstance(answer, Round):
        return tuple(answer.seats) != arguments[1]  # The usual order.
    return hook == "winners" or bool(answer)


def _line_of(implementation: Implementation) -> str:
    return implementation.plugin if implementation.is_variants else implementation.key


def _hook_of(implementation: Implementation) -> str:
    return f"{implementation.plugin} {implementation.hook}"
