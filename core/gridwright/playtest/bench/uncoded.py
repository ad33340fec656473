"""Rules that have no code: a paper game's snapshot, and why rules in words cannot be played."""

import re

from ...engine import RulesError, SheetLine, listed, quoted
from ...journal.records import MOST_PLAYERS, PaperGame, PluginUsed, Snapshot, digest

ON_PAPER = "on-paper"
"""A paper game's only preset. `NAME:on-paper` still names it once a plugin has taken `NAME`."""

TWEAK_EDIT = re.compile(r"(?P<off>no-)?tweak=(?P<key>[0-9a-f]{12})")

WINNING = {
    "highest": "The highest score wins.",
    "lowest": "The lowest score wins.",
    "together": "Everyone wins or loses together.",
}


def is_uncoded(snapshot: Snapshot) -> bool:
    return bool(snapshot.paper or snapshot.tweaks)


def paper_snapshot(game: PaperGame) -> Snapshot:
    """Its `rules_id` follows from its name alone, so that laptops agree on it."""
    spec, counts = f"{game.name}:{ON_PAPER}", tuple(range(1, MOST_PLAYERS + 1))
    plugins, sheet = (PluginUsed(game.name, 0, None, None, {}),), (SheetLine("winning", WINNING[game.wins]),)
    return Snapshot(digest("paper game", game.name), spec, spec, game.title, counts, plugins, sheet, paper=game.wins)


def no_code(snapshot: Snapshot) -> RulesError:
    """Why neither bots nor the screen can play these rules, and what to do about it."""
    if snapshot.paper:
        what = f"{snapshot.title} exists only on paper"
        how = "write it as a plugin (gridwright new-plugin starts a variant, and docs/plugins.md a game)"
    else:
        rules = listed(quoted(it.text, 120) for it in snapshot.tweaks)
        what = f"the rules {rules} exist" if len(snapshot.tweaks) > 1 else f"the rule {rules} exists"
        what, how = f"{what} only in words", f"start with: gridwright new-plugin NAME --game {snapshot.game}"
    return RulesError(
        f"{what}, with no code for bots or the screen to play. Log games from the table or, to code it, {how}"
    )
