"""Making a bot from its name, and asking it for an action."""

from random import Random

from ..errors import GridwrightError, IllegalAction, PluginFailed, quoted, suggestion
from ..loading.extensions import Bot
from ..loading.faults import naming_the_plugin
from ..loading.registry import Registry, default_registry
from ..position.question import Action
from ..position.state import State
from .restricted_bot import RestrictedBot
from .rules import Rules


class UnknownBot(GridwrightError, ValueError):
    pass


def make_bot(name: str, plugins: Registry | None = None) -> Bot:
    """The bot that `name[:N][,no-VERB][,opening=ACTION;…]` stands for. Raises a `GridwrightError` if there is none."""
    head, *edits = (part.strip() for part in name.lower().split(","))
    bot, never, opening = _plain_bot(head, plugins or default_registry()), [], list[str]()
    for edit in edits:
        if edit.startswith("no-"):
            never.append(edit.removeprefix("no-"))
        elif edit.startswith("opening=") and (actions := edit.removeprefix("opening=").strip("; ")):
            opening += filter(None, map(str.strip, actions.split(";")))
        else:
            raise UnknownBot(f'after a bot\'s name come "no-VERB" or "opening=ACTION", not {quoted(edit)}')
    return RestrictedBot(bot, never, opening) if edits else bot


def _plain_bot(name: str, plugins: Registry) -> Bot:
    kind, colon, strength = name.partition(":")
    if not (found := plugins.bot(kind)):
        raise UnknownBot(f"there is no bot {quoted(kind)}{suggestion(kind, plugins.bots)}")
    bot = found()
    if bot.maker:
        bot.name = plugins.name_of(found)
    if colon:
        if not (allowed := bot.strengths):
            raise UnknownBot(f'the bot {kind} takes no number; write just "{kind}"')
        if not (strength.isascii() and strength.isdigit() and len(strength) < 10 and int(strength) in allowed):
            raise UnknownBot(f"in {kind}:N, N must be a whole number from {allowed[0]} to {allowed[-1]}")
        bot.strength = int(strength)
    return bot


def bot_action(bot: Bot, rules: Rules, state: State, rng: Random) -> Action:
    """What a bot plays for the seat to move. It is shown only what that seat may see, and its answer is checked."""
    with naming_the_plugin([rules.registry.provider(bot.name), *rules.plugins]):
        action = bot.choose(rules, rules.view(state, rules.to_move(state)), rng)
        try:
            return rules.question(state).read(str(action))
        except IllegalAction as error:
            raise PluginFailed(f"the bot {bot.name} chose {quoted(str(action))}, but {error}") from None
