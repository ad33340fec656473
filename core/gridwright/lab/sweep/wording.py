"""A sweep's combinations and edits, in the titles that their variants and options have on the page."""

from collections.abc import Container, Iterable

from ...engine import Declaration, Rules, RuleSet, Switch, listed, spelled


def changes(start: RuleSet, other: RuleSet, varied: Container[str] = ()) -> str:
    """`Board size: 9; with Coin toss (Tosses each: 2); without Free fill`. Empty if they are the same.

    A variant that is turned on gives the options that are `varied` even at their defaults, to match its rivals.
    """

    def settings(plugin: Declaration) -> list[str]:
        is_added = plugin.name not in start.options
        before, after = vars(start.options.get(plugin.name, plugin.defaults)), vars(other.options[plugin.name])
        return [
            f"{it.label}: {_value(plugin, it.name, spelled(after[it.name]))}"
            for it in plugin.options
            if after[it.name] != before[it.name] or (is_added and f"{plugin.name}.{it.name}" in varied)
        ]

    parts, added = settings(other.game), []
    for variant in other.variants:
        own = ", ".join(settings(variant))
        if variant.name not in start.options:
            added.append(f"{variant.title} ({own})" if own else variant.title)
        elif own:
            parts.append(f"{variant.title} ({own})")
    if added:
        parts.append(f"with {listed(added)}")
    if removed := [it.title for it in start.variants if it.name not in other.options]:
        parts.append(f"without {listed(removed, 'or')}")
    text = "; ".join(parts)
    return text[:1].upper() + text[1:]


def edit_title(rules: Rules, edit: str, instead_of: str) -> str:
    """`Coin toss` for a variant that is turned on, or `Board size: 10, not 8` for an option."""
    if instead_of == f"no-{edit}":
        return variant_titles(rules, [edit])
    key, _, value = edit.lower().partition("=")
    game, (owner, _, name) = rules.rule_set.game, key.rpartition(".")
    plugin = rules.registry.variant(game, owner) if owner else game
    label = next(it.label for it in plugin.options if it.name == name)
    text = f"{label}: {_value(plugin, name, value)}, not {_value(plugin, name, instead_of.lower().partition('=')[2])}"
    return f"{plugin.title} ({text})" if owner else text


def variant_titles(rules: Rules, names: Iterable[str]) -> str:
    game = rules.rule_set.game
    variants = rules.registry.variants(game) | rules.registry.patterns(game)
    return listed([variants[name].title if name in variants else name for name in names])


def _value(plugin: Declaration, name: str, text: str) -> str:
    option = next(it for it in plugin.options if it.name == name)
    if isinstance(option, Switch):
        return "on" if option.read(text, plugin.defaults) else "off"
    return text
