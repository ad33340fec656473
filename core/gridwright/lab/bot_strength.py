"""Which of two bots is the stronger, going by their names, and whose seats the strong bot takes in a check."""

from collections.abc import Sequence

from ..bots import DEFAULT_BOT, LADDER, can_outplay_steady
from ..bots.blocker import Blocker
from ..bots.expert import Expert
from ..bots.mcts import Mcts
from ..engine import Rules

_WEAKEST_FIRST = (*LADDER, Expert.name)
_USUAL_EFFORT = {bot.name: bot.strength for bot in (Mcts, Expert)}
_AS_STRONG_AS_STEADY = (DEFAULT_BOT, Mcts.name, Expert.name)
NO_STRONGER_PLAY = f"{Expert.name} plays this game no better than {DEFAULT_BOT}"


def kind_of(name: str) -> str:
    """`mcts`, from `MCTS:400,no-toss`."""
    return name.partition(",")[0].partition(":")[0].strip().lower()


def strength_of(name: str) -> tuple[int, int]:
    """A sort key: the bot's rank, and then its N. A bot with no known rank, such as a team's own, has the default's."""
    kind = kind_of(name).removeprefix("gridwright-")
    effort = name.partition(",")[0].partition(":")[2].strip()
    rank = _WEAKEST_FIRST.index(kind if kind in _WEAKEST_FIRST else DEFAULT_BOT)
    return rank, int(effort) if effort.isdecimal() else _USUAL_EFFORT.get(kind, 0)


def strongest_of(names: Sequence[str]) -> str:
    """The strongest bot that plays to win, or "" if there is none. The blocker has another aim."""
    return max((name for name in names if kind_of(name) != Blocker.name), key=strength_of, default="")


def is_default_strongest(names: Sequence[str]) -> bool:
    """Whether the default bot plays, and none that is stronger."""
    return kind_of(strongest_of(names)) == DEFAULT_BOT


def has_stronger_play(rules: Rules, players: int) -> bool:
    """Whether the strong bot plays these rules any better than the default one."""
    with rules.naming_faults():
        return can_outplay_steady(rules, players)


def with_strong_bot(names: Sequence[str], rules: Rules, players: int) -> tuple[str, ...]:
    """The bots of a check against stronger play. They are the same names if there is no stronger play.

    The strong bot takes the seats of the strongest bot, and keeps their restrictions. So a match stays a match.
    """
    strong, strongest = rules.registry.name_of(Expert), strongest_of(names)
    if kind_of(strongest) in _AS_STRONG_AS_STEADY and not has_stronger_play(rules, players):
        return tuple(names)
    if kind_of(strongest) == strong and strength_of(strongest) >= strength_of(strong):
        return tuple(names)

    def is_replaced(name: str) -> bool:
        return kind_of(name) == kind_of(strongest) and strength_of(name) == strength_of(strongest)

    return tuple(",".join([strong, *name.split(",")[1:]]) if is_replaced(name) else name for name in names)
