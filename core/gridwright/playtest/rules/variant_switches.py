"""Where a variant's switch belongs, and what stands in the way of turning it on. No plugin has to say either."""

from functools import lru_cache
from random import Random

from ...engine import (
    MOST_ACTIONS,
    Game,
    GridwrightError,
    Registry,
    Rules,
    RulesError,
    RuleSet,
    Variant,
    draft_spec,
    load_rules,
    naming_the_plugin,
)

GROUPS = SET_UP, TURN, PLACING, SCORING, OTHER = ("Set-up", "Turn", "Placing", "Scoring and ending", "Other")

_HOOKS = {
    SCORING: {"score", "end", "winners"},
    PLACING: {"placement_rules"},
    TURN: {"round_steps", "turn_steps", "blocked_steps", "after_action", "extra_actions", "seat_order"},
    SET_UP: {"setup"},
}
"""The first that fits wins, since a rule often sets something up only in order to score it."""


def group_of(variant: Variant, game: Game, plugins: Registry) -> str:
    """By the hooks that it implements, and those of the game's rules that it replaces."""
    hooks = {hook for hook, _ in plugins.plugin(variant.name).hooks}
    hooks |= {hook for hook, it in plugins.plugin(game.name).hooks if it.function.__name__ in variant.replaces}
    if "first" in variant.replaces and "round" not in variant.replaces:
        hooks = hooks - {"seat_order"} | {"setup"}
    if variant.players or variant.sides:
        hooks.add("setup")
    if hooks & _HOOKS[TURN] == {"after_action"} and _adds_to_set_up(variant.name, game.name, plugins):
        hooks = hooks - {"after_action"} | {"setup"}
    return next((group for group, its_hooks in _HOOKS.items() if hooks & its_hooks), OTHER)


@lru_cache(maxsize=64)
def _adds_to_set_up(variant: str, game: str, plugins: Registry) -> bool:
    """Whether a variant adds a step to set-up. Only playing shows which action its steps follow."""
    try:
        with naming_the_plugin(plugins.plugins):
            before, after = (_set_up_verbs(load_rules(f"{game}:bare,{edit}", plugins)) for edit in ("", variant))
    except GridwrightError:
        return False
    return bool(after - before)


def _set_up_verbs(rules: Rules) -> set[str]:
    state, rng, verbs = rules.start(rules.player_counts[0]), Random(0), set()
    for _ in range(MOST_ACTIONS):
        if state.turn or rules.is_over(state):
            break
        action = rules.random_action(state, rng)
        verbs.add(action.verb)
        state = rules.apply(state, action)
    return verbs


def obstacles(variant: Variant, rule_set: RuleSet, plugins: Registry) -> tuple[list[str], str | None]:
    """The other variants that it needs turned on, and why it would still be refused, if it would."""
    try:
        with naming_the_plugin(plugins.plugins):
            draft = draft_spec(f"{rule_set.spec},{variant.name}", plugins)
            own = [it for it in draft.problems if variant.name in it.variants]
            needs = [it.needs for it in own if it.needs]
            if not draft.problems:
                Rules(draft.rule_set, plugins)
    except RulesError as error:
        return [], str(error) if _loads(rule_set, plugins) else None
    except GridwrightError:  # A plugin's crash is reported in full when it is turned on.
        return [], None
    no_count = (it.message for it in draft.problems if it.kind == "players" and not it.needs)
    return needs, next(no_count, None) if rule_set.player_counts else None


def can_apply(variant: Variant, rule_set: RuleSet, plugins: Registry) -> bool:
    """Whether a variant can be on in these rules, or at least once their other variants are off."""
    game = rule_set.game
    bare = RuleSet(game, (), {game.name: rule_set.options[game.name]})
    return any(obstacles(variant, start, plugins)[1] is None for start in (rule_set, bare))


def _loads(rule_set: RuleSet, plugins: Registry) -> bool:
    try:
        return bool(Rules(rule_set, plugins))
    except RulesError:
        return False
