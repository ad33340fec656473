"""Snapshots of rules that have no code: a paper game, and tweaks on top of any rules."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ...engine import RulesError, SheetLine, listed, quoted
from ...journal.records import MOST_PLAYERS, PaperGame, PluginUsed, Snapshot, Tweak, digest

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


def tweak_edit(tweak: Tweak) -> str:
    """What stands for a tweak in a spec, and is the key of its line on the sheet."""
    return f"tweak={tweak.key}"


def tweak_lines(tweaks: Iterable[Tweak]) -> list[SheetLine]:
    return [SheetLine(tweak_edit(it), it.text, "In words") for it in sorted(tweaks, key=lambda it: it.key)]


def with_tweaks(snapshot: Snapshot, tweaks: Iterable[Tweak]) -> Snapshot:
    """The same rules with these tweaks, in place of any that they had."""
    had, has = snapshot.tweaks, tuple(sorted({it.key: it for it in tweaks}.values(), key=lambda it: it.key))
    gone = {tweak_edit(it) for it in had}

    def respelled(spec: str) -> str:
        return ",".join([*(part for part in spec.split(",") if part not in gone), *map(tweak_edit, has)])

    lines = [line for line in snapshot.sheet if line.key not in gone]
    return replace(
        snapshot,
        rules_id=f"{int(snapshot.rules_id, 16) ^ _mask(had) ^ _mask(has):012x}",
        spec=respelled(snapshot.spec),
        short_spec=respelled(snapshot.short_spec),
        sheet=(*lines, *tweak_lines(has)),
        tweaks=has,
    )


def _mask(tweaks: Iterable[Tweak]) -> int:
    """What these tweaks contribute to a `rules_id`.

    Tweaks enter a `rules_id` by exclusive or, so that the id beneath them can be had without its plugins.
    """
    keys = sorted(it.key for it in tweaks)
    return int(digest("tweaks", *keys), 16) if keys else 0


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
