"""Reading a reference to rules: what its head names in the journal, and which of its edits are tweaks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from ...engine import Registry, RulesError, listed, quoted, suggestion
from ...journal.journal import Journal
from ...journal.records import PaperGame, PluginUsed, SavedRuleSet, Snapshot, Tweak, name_key
from ...journal.tweaked_rules import with_tweaks
from .errors import AmbiguousName
from .uncoded import ON_PAPER, TWEAK_EDIT, is_uncoded, paper_snapshot

_RULES_ID = re.compile(r"[0-9a-f]{12}")

_Reading: TypeAlias = tuple[SavedRuleSet, list[str]]
"""A saved rule set that a reference may mean, and the edits that follow its name."""


def _comparable(reference: str) -> list[list[str]]:
    """A reference split at its commas and colons, with case and spacing normalised."""
    return [[name_key(word) for word in part.split(":")] for part in reference.split(",")]


def whose(plugin: str, maker: str) -> str:
    return f"{maker}'s {plugin}" if maker else f"the team's own {plugin}"


@dataclass(frozen=True)
class Reference:
    """A reference to rules, with its tweaks set apart from the edits that the engine knows."""

    head: str
    stored: Snapshot | None
    """What the head names in the journal, without its tweaks."""
    edits: tuple[str, ...]
    tweaks: tuple[Tweak, ...]

    @property
    def game(self) -> str:
        return self.head.partition(":")[0].strip()

    @property
    def spec(self) -> str:
        return ",".join([self.stored.full_spec if self.stored else self.head, *self.edits])

    @property
    def is_on_paper(self) -> bool:
        return bool(self.stored and self.stored.paper)

    @property
    def is_exact(self) -> bool:
        """Whether it is a `rules_id`, which means the revisions that were stored and no later ones."""
        return bool(self.stored and _RULES_ID.fullmatch(self.head) and not self.edits)


class References:
    """The part of the bench that knows the team's own names for rules. It loads none."""

    def __init__(self, journal: Journal, plugins: Registry) -> None:
        self.journal = journal
        self.plugins = plugins

    def spec(self, reference: str) -> str:
        """The part of a reference that has code, as a spec that the engine can read."""
        return self._spec(self._read(reference))

    def _spec(self, asked: Reference) -> str:
        if asked.stored and not asked.is_on_paper:
            self._refuse_namesakes([it for it in asked.stored.plugins if f"no-{it.name}" not in asked.edits])
        return asked.spec

    def namesakes(self, used: Iterable[PluginUsed]) -> list[PluginUsed]:
        """Those whose names now belong to another maker's plugin."""
        makers = {it.name: it.maker for it in self.plugins.plugins if it.declaration}
        return [it for it in used if makers.get(it.plugin_name, it.maker) != it.maker]

    def _refuse_namesakes(self, used: Iterable[PluginUsed]) -> None:
        if found := self.namesakes(used):
            then, now = found[0], self.plugins.plugin(found[0].name)
            raise RulesError(
                f"that was {whose(then.name, then.maker)}{f', from {then.package}' if then.package else ''}, and"
                f" {whose(now.name, now.maker)} is a different plugin with the same name"
            )

    def tweaks(self, reference: str) -> tuple[Tweak, ...]:
        """The part of a reference that is in words."""
        duplicates = self.journal.pooling().duplicates
        return tuple(duplicates.get(tweak.key, tweak) for tweak in self._read(reference).tweaks)

    def pooled(self, snapshot: Snapshot) -> Snapshot:
        """The rules with code that these were declared the same as, or else these without duplicate tweaks."""
        return self.journal.pooled(snapshot)

    def coded(self, snapshot: Snapshot) -> Snapshot | None:
        """The rules with code that these were declared the same as."""
        return self.journal.pooling().coded(snapshot) if is_uncoded(snapshot) else None

    def reworded(self, snapshot: Snapshot) -> Snapshot:
        """Stored rules with their paper game and their tweaks as those are worded now."""
        if not is_uncoded(snapshot):
            return snapshot
        game = self._paper_game(snapshot.game) if snapshot.paper else None
        known = {it.key: it for it in self.journal.tweaks()}
        return with_tweaks(
            paper_snapshot(game) if game else snapshot, [known.get(it.key, it) for it in snapshot.tweaks]
        )

    def saved(self, slug: str) -> SavedRuleSet:
        """A saved rule set, by its slug or by one that it had before it was renamed, with or without `GAME:`.

        Raises `AmbiguousName` if several games have that slug, and `RulesError` if none has.
        """
        slug = slug.strip().lower().removeprefix("@")
        game, _, short_slug = (part.strip() for part in slug.rpartition(":"))
        holders = self._standing(self.journal.rule_sets_with_slug(short_slug, game or None))
        if not holders:
            hint = suggestion(f"@{slug}", [f"@{saved.slug}" for saved in self.journal.rule_sets()])
            raise RulesError(f"there is no saved rule set {quoted('@' + slug)}{hint}")
        if len(holders) > 1:
            raise self._ambiguous(f"@{slug}", [(saved, []) for saved in holders])
        return holders[0]

    def with_at_sign(self, reference: str) -> str:
        """A reference that starts with a saved rule set's slug or name, with or without `GAME:`, as `@slug` and edits.

        Any other is returned as it is. Raises `AmbiguousName` if it could mean two saved rule sets.
        """
        readings = self._saved_readings(reference)
        if len(readings) > 1:
            raise self._ambiguous(reference, readings)
        return next((",".join([f"@{saved.slug}", *edits]) for saved, edits in readings), reference)

    def _saved_readings(self, reference: str) -> list[_Reading]:
        """As `_readings`, but none if the reference has its `@` already, or names a preset or a `rules_id`."""
        head = reference.partition(",")[0].strip().lower()
        if head.startswith("@") or self._is_preset(head):
            return []
        readings = self._readings(reference)
        return [] if not readings or self._is_absent_preset(head) or self.journal.snapshot(head) else readings

    def _ambiguous(self, reference: str, readings: list[_Reading]) -> AmbiguousName:
        choices = (
            f'"{",".join([self._spelled(saved), *edits])}" ({self._described(saved)})' for saved, edits in readings
        )
        return AmbiguousName(
            f"{quoted(reference)} could mean more than one saved rule set; write {listed(choices, 'or')}"
        )

    def _spelled(self, saved: SavedRuleSet) -> str:
        """`GAME:SLUG` where that is its slug and enough, and otherwise `@slug`."""
        return saved.slug if ":" in saved.slug and self._needs_no_at_sign(saved) else f"@{saved.slug}"

    def other_meaning(self, reference: str) -> str | None:
        """What to tell someone who names a game or a preset, if a saved rule set has that name too."""
        head, readings = reference.partition(",")[0].strip().lower(), self._readings(reference)
        if not readings or not (self._is_preset(head) or self._is_absent_preset(head)):
            return None
        saved, edits = readings[0]
        return (
            f"{quoted(head)} is taken to be the {'preset' if ':' in head else 'game'}. For the saved rule set"
            f' {quoted(saved.name)}, write "{",".join([f"@{saved.slug}", *edits])}", with the quotes.'
        )

    def in_commands(self, saved: SavedRuleSet) -> str:
        """How to type a saved rule set in any shell. PowerShell drops a word such as `@v2` unless it is in quotes."""
        return saved.slug if self._needs_no_at_sign(saved) else f'"@{saved.slug}"'

    def _needs_no_at_sign(self, saved: SavedRuleSet) -> bool:
        return [found.uid for found, _ in self._saved_readings(saved.slug)] == [saved.uid]

    def presets(self, game: str) -> set[str]:
        """The names of the presets of a game that is installed or on paper."""
        coded = self.plugins.games.get(game)
        names = {preset.name for preset in coded.presets} if coded else set()
        return names | {ON_PAPER} if self._paper_game(game) else names

    def _is_preset(self, head: str) -> bool:
        """Whether it names a preset, or only a game, which stands for its default preset."""
        game, _, preset = (part.strip() for part in head.partition(":"))
        return preset in self.presets(game) if preset else bool(self.presets(game))

    def _is_absent_preset(self, head: str) -> bool:
        """A game's or a preset's name must not come to mean something else while its plugin is broken or gone."""
        game, _, preset = (part.strip() for part in head.partition(":"))
        stored = [rules for rules, _ in self.journal.rules_in_use()]
        stored += [saved.snapshot for saved in self.journal.rule_sets()]
        if preset:
            specs = (spec for rules in stored for spec in (rules.spec, rules.short_spec))
            return any(spec.partition(",")[0] == f"{game}:{preset}" for spec in specs)
        broken = {plugin.claims or plugin.name for plugin in self.plugins.plugins if plugin.error}
        return game in broken | {rules.game for rules in stored}

    def _readings(self, reference: str) -> list[_Reading]:
        """Each saved rule set whose slug or name a reference starts with, and the edits that follow."""
        parts, found = reference.split(","), {}
        typed = _comparable(reference)
        for saved in self.journal.rule_sets():
            for name in (saved.short_slug, *saved.former_slugs, saved.name):
                for words in (_comparable(name), _comparable(f"{saved.game}:{name}")):
                    if typed[: len(words)] == words:
                        found[saved.uid, len(words)] = saved, [part.strip() for part in parts[len(words) :]]
        standing = self._standing([saved for saved, _ in found.values()])
        return [(saved, edits) for saved, edits in found.values() if saved in standing]

    def _standing(self, namesakes: list[SavedRuleSet]) -> list[SavedRuleSet]:
        """A rule set whose import was undone, or whose game was removed, gives way to any other of its name."""
        if len(namesakes) < 2:
            return namesakes
        listed_uids = {saved.uid for saved in self.journal.listed_rule_sets() if not saved.undone}
        return [saved for saved in namesakes if saved.uid in listed_uids] or namesakes

    def _described(self, saved: SavedRuleSet) -> str:
        coded = with_tweaks(saved.snapshot, ()).short_spec
        return " + ".join([coded, *(quoted(it.text, 40) for it in self.reworded(saved.snapshot).tweaks)])

    def _read(self, reference: str) -> Reference:
        head, *parts = (part.strip() for part in self.with_at_sign(reference).lower().split(","))
        edits = [part for part in parts if part and not TWEAK_EDIT.fullmatch(part)]
        stored = self._named_paper_game(head)
        if not stored and (stored := self._stored(head)):
            # Edits to words that have since been coded are edits to the code.
            stored = self.reworded((self.coded(stored) or stored) if any(parts) else stored)
        if stored and stored.paper and stored.game in self.journal.games_gone():
            raise RulesError(f"{stored.title} has been removed; to bring it back, add a game on paper with that title")
        key_for = self.journal.pooling().key_for
        tweaks = {key_for(tweak.key): tweak for tweak in stored.tweaks} if stored else {}
        if stored and stored.paper and edits:
            coded = self.plugins.games.get(stored.game)
            raise RulesError(
                f"{stored.title} is on paper, so it has no variant {quoted(edits[0])}; add a rule in words"
                + (f', or write "{coded.name}:{coded.default}" for the one with code' if coded else "")
            )
        for edit in filter(None, map(TWEAK_EDIT.fullmatch, parts)):
            if edit["off"]:
                tweaks.pop(key_for(edit["key"]), None)
            else:
                tweaks[key_for(edit["key"])] = self._tweak(edit["key"])
        return Reference(head, stored and with_tweaks(stored, ()), tuple(edits), tuple(tweaks.values()))

    def _stored(self, head: str) -> Snapshot | None:
        if head.startswith("@"):
            return self.saved(head).snapshot
        if not _RULES_ID.fullmatch(head) or head in self.plugins.games:
            return None
        if stored := self.journal.snapshot(head):
            return stored
        for unplayed in map(paper_snapshot, self.journal.paper_games()):
            if unplayed.rules_id == head:
                return unplayed
        raise RulesError(f"no session or saved rule set has the rules_id {head}")

    def _named_paper_game(self, head: str) -> Snapshot | None:
        name, _, preset = (part.strip() for part in head.partition(":"))
        # A team's own plugin of that name is the code for their game. One with a maker is only a namesake.
        coded = self.plugins.games.get(name)
        means_code = coded and preset != ON_PAPER and (preset or not coded.maker)
        if means_code or not (game := self._paper_game(name)):
            return None
        if preset not in ("", ON_PAPER):
            hint = suggestion(preset, [saved.short_slug for saved in self.journal.rule_sets() if saved.game == name])
            raise RulesError(
                f"{game.title} is on paper, and has no preset or saved rule set {quoted(preset)}"
                + (hint or "; add a rule in words")
            )
        return paper_snapshot(game)

    def _paper_game(self, name: str) -> PaperGame | None:
        return next((game for game in self.journal.every_paper_game() if game.name == name), None)

    def _tweak(self, key: str) -> Tweak:
        for tweak in self.journal.tweaks():
            if tweak.key == key:
                return tweak
        raise RulesError(f"this journal has no rule in words with the key {key}; import the journal that has it")
