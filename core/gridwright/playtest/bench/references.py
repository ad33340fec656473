"""Reading a reference to rules: what its head names in the journal, and which of its edits are tweaks."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from ...engine import Registry, RulesError, listed, quoted, suggestion
from ...journal.journal import Journal
from ...journal.records import PaperGame, PluginUsed, SavedRuleSet, Snapshot, Tweak, name_key
from .uncoded import ON_PAPER, TWEAK_EDIT, is_uncoded, paper_snapshot, with_tweaks

_RULES_ID = re.compile(r"[0-9a-f]{12}")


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
        return [it for it in used if makers.get(it.name, it.maker) != it.maker]

    def _refuse_namesakes(self, used: Iterable[PluginUsed]) -> None:
        if found := self.namesakes(used):
            then, now = found[0], self.plugins.plugin(found[0].name)
            raise RulesError(
                f"that was {whose(then.name, then.maker)}{f', from {then.package}' if then.package else ''}, and"
                f" {whose(now.name, now.maker)} is a different plugin with the same name"
            )

    def tweaks(self, reference: str) -> tuple[Tweak, ...]:
        """The part of a reference that is in words."""
        return self._read(reference).tweaks

    def pooled(self, snapshot: Snapshot) -> Snapshot:
        """The rules with code that these were declared the same as, or else these."""
        declared = self.journal.same_rules() if is_uncoded(snapshot) else ()
        return next((it.coded for it in declared if it.coded and it.words.rules_id == snapshot.rules_id), snapshot)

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
        """A saved rule set, by its slug or by one that it had before it was renamed."""
        slug, every = slug.strip().lower().removeprefix("@"), self.journal.rule_sets()
        known = {former: it for it in every for former in it.former_slugs} | {it.slug: it for it in every}
        if slug not in known:
            hint = suggestion(f"@{slug}", [f"@{it.slug}" for it in every])
            raise RulesError(f"there is no saved rule set {quoted('@' + slug)}{hint}")
        return known[slug]

    def with_at_sign(self, reference: str) -> str:
        """A reference that starts with a saved rule set's bare slug or name, as `@slug` and its edits.

        Any other is returned as it is. Raises `RulesError` if it could mean two saved rule sets.
        """
        head = reference.partition(",")[0].strip().lower()
        if head.startswith("@") or self._is_game(head):
            return reference
        readings = self._readings(reference)
        if not readings or self._is_absent_game(head) or self.journal.snapshot(head):
            return reference
        if len(readings) > 1:
            choices = listed((f'"{spelled}" ({self._described(it)})' for spelled, it in readings.items()), "or")
            raise RulesError(f"{quoted(reference)} could mean more than one saved rule set; write {choices}")
        return next(iter(readings))

    def other_meaning(self, reference: str) -> str | None:
        """What to tell someone who names a game, if a saved rule set has that name too."""
        head, readings = reference.partition(",")[0].strip().lower(), self._readings(reference)
        if not readings or not (self._is_game(head) or self._is_absent_game(head)):
            return None
        spelled, saved = next(iter(readings.items()))
        return (
            f"{quoted(head)} is taken to be the game. For the saved rule set {quoted(saved.name)},"
            f' write "{spelled}", with the quotes.'
        )

    def in_commands(self, saved: SavedRuleSet) -> str:
        """How to type a saved rule set in any shell. PowerShell drops a word such as `@v2` unless it is in quotes."""
        with suppress(RulesError):
            if self.with_at_sign(saved.slug) != saved.slug:
                return saved.slug
        return f'"@{saved.slug}"'

    def _is_game(self, head: str) -> bool:
        name = head.partition(":")[0].strip()
        return name in self.plugins.games or bool(self._paper_game(name))

    def _is_absent_game(self, head: str) -> bool:
        """A game's name must not come to mean something else while its plugin is broken or uninstalled."""
        broken = {it.claims or it.name for it in self.plugins.plugins if it.error}
        stored = [it for it, _ in self.journal.rules_in_use()] + [it.snapshot for it in self.journal.rule_sets()]
        return head.partition(":")[0].strip() in broken | {it.game for it in stored}

    def _readings(self, reference: str) -> dict[str, SavedRuleSet]:
        """The saved rule sets whose slug or name a reference starts with, by how it is written to mean each."""
        parts, found = reference.split(","), {}
        typed = [name_key(part) for part in parts]
        for saved in self.journal.rule_sets():
            for name in (saved.slug, *saved.former_slugs, saved.name):
                words = [name_key(part) for part in name.split(",")]
                if typed[: len(words)] == words:
                    found[",".join([f"@{saved.slug}", *map(str.strip, parts[len(words) :])])] = saved
        return found

    def _described(self, saved: SavedRuleSet) -> str:
        coded = with_tweaks(saved.snapshot, ()).short_spec
        return " + ".join([coded, *(quoted(it.text, 40) for it in self.reworded(saved.snapshot).tweaks)])

    def _read(self, reference: str) -> Reference:
        head, *parts = (part.strip() for part in self.with_at_sign(reference).lower().split(","))
        edits = [part for part in parts if part and not TWEAK_EDIT.fullmatch(part)]
        stored = self._named_paper_game(head)
        if not stored and (stored := self._stored(head)):
            # Edits to words that have since been coded are edits to the code.
            stored = self.reworded(self.pooled(stored) if any(parts) else stored)
        tweaks = {it.key: it for it in stored.tweaks} if stored else {}
        if stored and stored.paper and edits:
            coded = self.plugins.games.get(stored.game)
            raise RulesError(
                f"{stored.title} is on paper, so it has no variant {quoted(edits[0])}; add a rule in words"
                + (f', or write "{coded.name}:{coded.default}" for the one with code' if coded else "")
            )
        for edit in filter(None, map(TWEAK_EDIT.fullmatch, parts)):
            if edit["off"]:
                tweaks.pop(edit["key"], None)
            else:
                tweaks[edit["key"]] = self._tweak(edit["key"])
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
            raise RulesError(f"{game.title} is on paper, so it has no preset {quoted(preset)}; add a rule in words")
        return paper_snapshot(game)

    def _paper_game(self, name: str) -> PaperGame | None:
        return next((game for game in self.journal.paper_games() if game.name == name), None)

    def _tweak(self, key: str) -> Tweak:
        for tweak in self.journal.tweaks():
            if tweak.key == key:
                return tweak
        raise RulesError(f"this journal has no rule in words with the key {key}; import the journal that has it")
