"""Phrases that the terminal, the report and the page share."""

from gridwright.engine import counted, listed
from gridwright.lab.sample import Arm
from gridwright.lab.sweep.effects import RuleEffect

LETTERS = "ABCDEFGH"


def games_of(arm: Arm) -> str:
    """`400 games of 2 players, by the bot greedy (left out: 1 unfinished)`."""
    text = f"{counted(arm.n, 'game')} of {counted(arm.players, 'player')}"
    if bots := list(dict.fromkeys(bot.name for bot in arm.bots)):
        text += f", by the {'bot' if len(bots) == 1 else 'bots'} {listed(bots)}"
    if arm.first_timer_games:
        text += f", {arm.first_timer_games:,} with a first-timer"
    if arm.raters:
        text += f", with feedback from {counted(arm.raters, 'person', 'people')}"
    if arm.left_out:
        text += f" (left out: {', '.join(f'{count:,} {reason}' for reason, count in arm.left_out.items())})"
    return text


def edit_label(effect: RuleEffect) -> str:
    """`coin-toss` for a variant that is turned on, or `size=10, not 8` for an option."""
    _, is_option, before = effect.instead_of.partition("=")
    return f"{effect.edit}, not {before}" if is_option else effect.edit
