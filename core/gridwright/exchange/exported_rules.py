"""The rules of a play in Gridwright's own sheet, even where their plugins are not installed."""

from __future__ import annotations

import re
from contextlib import suppress

from ..engine import GridwrightError, quoted
from ..importing.plays import Log
from ..importing.sheets.exported_plays import ExportedPlay
from ..journal.records import MOST_PLAYERS, PluginUsed, Snapshot, digest
from ..journal.tweaked_rules import with_tweaks
from ..playtest.bench.bench import Bench
from ..playtest.bench.rule_labels import Labels
from ..playtest.bench.uncoded import TWEAK_EDIT
from ..playtest.rules.tweaks import tweak_for

_EXPORTED_SPEC = re.compile(r"[a-z0-9-]+:bare(,[^,]+)*")


def rules_of(bench: Bench, play: ExportedPlay, log: Log) -> Snapshot | None:
    """None if its label is to be matched like any other sheet's."""
    if play.snapshot or not play.labels:
        return play.snapshot
    spec = ",".join(part for part in play.labels[0].split(",") if not TWEAK_EDIT.fullmatch(part))
    if play.old_revisions:
        label = Labels(bench)
        for stored, _ in bench.journal.rules_in_use():
            if stored.spec == spec and label(stored).endswith(f"({play.old_revisions})"):
                return stored
    elif play.in_words or play.has_only_a_spec:
        with suppress(GridwrightError):
            base = bench.written(spec)
            if not (play.has_only_a_spec and _has_a_maker(base)):
                return with_tweaks(base, [*base.tweaks, *(tweak_for(bench, text) for text in play.in_words)])
        if play.has_only_a_spec:
            for stored, _ in bench.journal.rules_in_use():
                if stored.spec == spec and not _has_a_maker(stored):
                    return stored
    if not (play.has_only_a_spec and _EXPORTED_SPEC.fullmatch(spec)):
        return None
    log.remark(
        f"{quoted(spec, 200)} is not installed as it was played, so its sessions are kept apart, with no rule sheet."
        " The JSON export has those rules in full"
    )
    return _known_only_by_spec(bench, spec, play.old_revisions)


def _has_a_maker(rules: Snapshot) -> bool:
    """A sheet that has only a spec cannot mean such a plugin, but only a team's own of the same name."""
    return any(it.maker for it in rules.plugins)


def _known_only_by_spec(bench: Bench, spec: str, revisions: str) -> Snapshot:
    """Revision 0, which no plugin has, keeps these rules from being played or pooled with others."""
    name = spec.partition(":")[0]
    title = game.title if (game := bench.plugins.games.get(name)) else name.replace("-", " ").title()
    plugins, counts = (PluginUsed(name, 0, None, None, {}),), tuple(range(1, MOST_PLAYERS + 1))
    return Snapshot(digest("spec", spec, revisions), spec, spec, title, counts, plugins, ())
