"""What to call a rule set in front of people."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from ...engine import (
    Area,
    Choice,
    GridwrightError,
    Number,
    Pattern,
    RuleSet,
    draft_spec,
    naming_the_plugin,
    quoted,
    words_for,
)
from ...journal.records import SavedRuleSet, Snapshot, name_key
from .bench import Bench
from .references import whose
from .uncoded import TWEAK_EDIT


def _meaning(snapshot: Snapshot) -> tuple[str, ...]:
    """What a saved name stands for: a spec at any revision, but of these makers' plugins and no namesakes."""
    return (snapshot.spec, *(f"{it.maker}/{it.name}" for it in snapshot.plugins if it.maker))


def readable_edits(edits: Sequence[str], rule_set: RuleSet) -> list[str]:
    """The edits that lead to a rule set, with all those of one pattern as one: `Keep out (the edge, last round 2)`."""
    patterns = {variant.name: variant for variant in rule_set.variants if isinstance(variant, Pattern)}
    owners = (patterns.get(edit.partition(".")[0]) for edit in edits)
    texts = (_in_brief(owner, rule_set) if owner else edit for owner, edit in zip(owners, edits, strict=True))
    return list(dict.fromkeys(texts))


def _in_brief(pattern: Pattern, rule_set: RuleSet) -> str:
    """Its title, its areas, and whichever other blanks are not at their defaults."""
    values, blanks = vars(rule_set.options[pattern.name]), []
    for option in pattern.options:
        is_menu = isinstance(option, Number) and option.is_menu  # Its words need the rest of their sentence.
        words = str(values[option.name]) if is_menu else words_for(option, values[option.name], rule_set.areas)
        if isinstance(option, Area):
            blanks.append(words)
        elif values[option.name] != option.default:
            blanks.append(words if isinstance(option, Choice) else f"{option.label.lower()} {words}")
    return f"{pattern.title} ({', '.join(blanks)})" if blanks else pattern.title


class Labels:
    """What to call rules: the names that the team gave them, or else their nearest preset and its edits."""

    def __init__(self, bench: Bench) -> None:
        self._plugins = bench.plugins
        self._patterns = {plugin.name for plugin in bench.plugins.plugins if isinstance(plugin.declaration, Pattern)}
        self._revisions = {it.name: it.declaration.revision for it in bench.plugins.plugins if it.declaration}
        self._makers = {it.name: it.maker for it in bench.plugins.plugins if it.declaration}
        self._reworded, pooling = cache(bench.reworded), bench.journal.pooling()
        self._unified = pooling.unified
        self._saved: dict[tuple[str, ...], list[SavedRuleSet]] = {}
        self._meanings: dict[tuple[str, str], set[tuple[str, ...]]] = {}
        """The rules that each game's names stand for. After a merge, one name may stand for several."""
        for saved in sorted(bench.journal.rule_sets(), key=lambda it: it.created_at):
            pooled = _meaning(pooling.pooled(saved.snapshot))
            self._meanings.setdefault((saved.game, name_key(saved.name)), set()).add(pooled)
            # The same rules can have two specs, as when a pattern's copies swap numbers.
            for meaning in {_meaning(pooling.unified(saved.snapshot)), pooled, (saved.snapshot.rules_id,)}:
                self._saved.setdefault(meaning, []).append(saved)

    def __call__(self, snapshot: Snapshot) -> str:
        """A label that names the game, such as `v2 (Harbour Lights)`."""
        return self._label(snapshot, names_the_game=True)

    def game(self, snapshot: Snapshot) -> str:
        """The title that their game has now."""
        return self._reworded(snapshot).title

    def side_by_side(self, snapshots: Sequence[Snapshot]) -> tuple[str | None, list[str]]:
        """The title of the game that they share and their short labels, or else None and their full labels."""
        if len({self.game(snapshot) for snapshot in snapshots}) == 1:
            return self.game(snapshots[0]), [self.short(snapshot) for snapshot in snapshots]
        return None, [self(snapshot) for snapshot in snapshots]

    def short(self, snapshot: Snapshot) -> str:
        """A label for where the game is named already. A saved name stands alone."""
        return self._label(snapshot, names_the_game=False)

    def version(self, snapshot: Snapshot) -> str:
        """What to put under the game's title. It is empty for the plain rules of a game that has no other preset."""
        title = self.game(snapshot)
        label = self.short(snapshot).removesuffix(f" ({title})")
        game = self._plugins.games.get(snapshot.game)
        only_preset = game.presets[0].name if game and len(game.presets) == 1 else ""
        if self._saved_as(snapshot):
            return label.removesuffix(f" ({only_preset})")
        return label.removeprefix(title).strip().removeprefix(only_preset).strip()

    def heading(self, snapshot: Snapshot) -> str:
        """The game and its version, for the players' screens. A label would say "bare" even where there is no other."""
        return f"{self.game(snapshot)} {self.version(snapshot)}".strip()

    def _saved_as(self, snapshot: Snapshot) -> list[SavedRuleSet] | None:
        snapshot = self._unified(snapshot)
        return self._saved.get(_meaning(snapshot)) or self._saved.get((snapshot.rules_id,))

    def _label(self, snapshot: Snapshot, *, names_the_game: bool) -> str:
        saved, snapshot = self._saved_as(snapshot), self._unified(snapshot)
        label = self._named(self._reworded(snapshot), saved, names_the_game) if saved else self.unnamed(snapshot)
        used = () if snapshot.paper else snapshot.plugins
        namesakes = [it for it in used if it.revision and it.maker != self._makers.get(it.plugin_name, "")]
        outdated = [it for it in used if self._revisions.get(it.plugin_name, it.revision) != it.revision]
        old = [whose(it.name, it.maker) for it in namesakes]
        old += [f"{it.name} revision {it.revision}" for it in outdated if it not in namesakes]
        return f"{label} ({', '.join(old)})" if old else label

    def _named(self, snapshot: Snapshot, saved: list[SavedRuleSet], names_the_game: bool) -> str:
        saved = [it for it in saved if not it.archived] or saved
        names = " / ".join(dict.fromkeys(it.name for it in saved))
        if any(len(self._meanings[it.game, name_key(it.name)]) > 1 for it in saved):
            return f"{names} ({self.unnamed(snapshot)})"
        has_title = f"{name_key(names)} ".startswith(f"{name_key(snapshot.title)} ")
        game = snapshot.title if names_the_game and not has_title else ""
        if "," in snapshot.short_spec:
            return f"{names} ({game})" if game else names
        preset = snapshot.title if snapshot.paper else f"{game} {snapshot.short_spec.partition(':')[2]}".strip()
        return f"{names} ({preset})"

    def unnamed(self, snapshot: Snapshot) -> str:
        """What they would be called if nobody had saved them."""
        snapshot = self._reworded(self._unified(snapshot))
        preset, *edits = snapshot.short_spec.partition(":")[2].split(",")
        coded = [edit for edit in edits if not TWEAK_EDIT.fullmatch(edit)]
        if any(used.plugin_name in self._patterns for used in snapshot.plugins):
            with suppress(GridwrightError), naming_the_plugin(self._plugins.plugins):  # Another plugin may have gone.
                spec = ",".join([f"{snapshot.game}:{preset}", *coded])
                coded = readable_edits(coded, draft_spec(spec, self._plugins).rule_set)
        words = [f"− {edit[3:]}" if edit.startswith("no-") else f"+ {edit}" for edit in coded]
        words += [f"+ {quoted(it.text, 40)}" for it in snapshot.tweaks]
        if not snapshot.paper:
            return " ".join([snapshot.title, preset, *words])
        has_code_too = snapshot.game in self._revisions
        return " ".join([f"{snapshot.title} on paper" if has_code_too else snapshot.title, *words])
