"""The bench: a team's journal together with the plugins that are installed."""

from __future__ import annotations

import re
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, lru_cache

from ..engine import (
    GridwrightError,
    Registry,
    Rules,
    RulesError,
    load_rules,
    naming_the_plugin,
    quoted,
    shortest_spec,
    suggestion,
)
from ..journal.journal import Journal
from ..journal.records import PaperGame, PluginUsed, SavedRuleSet, Session, Snapshot, Tweak, name_key
from .errors import NotFound, Stale
from .uncoded import ON_PAPER, TWEAK_EDIT, is_uncoded, no_code, paper_snapshot, with_tweaks

_RULES_ID = re.compile(r"[0-9a-f]{12}")


@dataclass(frozen=True)
class _Reference:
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


class Bench:
    """Wherever it takes a *reference* to rules, that is a spec, an `@slug` or a `rules_id`, with any edits."""

    def __init__(self, journal: Journal, plugins: Registry) -> None:
        self.journal = journal
        self.plugins = plugins
        self._load = lru_cache(maxsize=128)(self._load_afresh)
        self.closing = ExitStack()
        """Whatever works in the background says here how to stop it."""
        self.closing.callback(journal.close)

    def close(self) -> None:
        self.closing.close()

    def _load_afresh(self, spec: str) -> Rules:
        with naming_the_plugin(self.plugins.plugins):
            return load_rules(spec, self.plugins)

    def spec(self, reference: str) -> str:
        """The part of a reference that has code, as a spec that the engine can read."""
        return self._read(reference).spec

    def tweaks(self, reference: str) -> tuple[Tweak, ...]:
        """The part of a reference that is in words."""
        return self._read(reference).tweaks

    def rules(self, reference: str) -> Rules:
        """Rules to play now."""
        asked = self._read(reference)
        if asked.tweaks or asked.is_on_paper or asked.is_exact:
            return self.rules_of(self._written(asked))
        return self._load_asked(asked)

    def _load_asked(self, asked: _Reference) -> Rules:
        try:
            return self._load(asked.spec)
        except RulesError:
            head = asked.head
            if head not in self.plugins.games and any(saved.slug == head for saved in self.journal.rule_sets()):
                raise RulesError(f'there is no game "{head}"; did you mean "@{head}"?') from None
            on_paper = [game.name for game in self.journal.paper_games()]
            if on_paper and not asked.stored and all(it.name != asked.game for it in self.plugins.plugins):
                hint = suggestion(asked.game, [*self.plugins.games, *on_paper])
                raise RulesError(f"there is no game {quoted(asked.game)}{hint}") from None
            raise

    def rules_of(self, snapshot: Snapshot) -> Rules:
        """Stored rules, ready to play. Refused if they have no code, or the plugins no longer play as they did."""
        if is_uncoded(snapshot := self.pooled(snapshot)):
            raise no_code(self.reworded(snapshot))
        rules = self._load(snapshot.full_spec)
        for then, now in zip(snapshot.plugins, rules.rule_set.declarations, strict=True):
            if then.revision != now.revision:
                raise RulesError(f"that was revision {then.revision} of {then.name}, and {now.revision} is installed")
        return rules

    def can_play(self, snapshot: Snapshot) -> bool:
        try:
            return bool(self.rules_of(snapshot))
        except GridwrightError:
            return False

    def snapshot(self, reference: str) -> Snapshot:
        """Rules to look up or compare, for which stored ones serve when their plugins have gone."""
        return self.pooled(self.written(reference))

    def written(self, reference: str) -> Snapshot:
        """Rules to store with a session: as `snapshot`, but words stay words, so that pooling them can be undone."""
        return self._written(self._read(reference))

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

    def _written(self, asked: _Reference) -> Snapshot:
        beneath = self._beneath_tweaks(asked)
        return with_tweaks(beneath, asked.tweaks) if asked.tweaks else beneath

    def _beneath_tweaks(self, asked: _Reference) -> Snapshot:
        if asked.stored and (asked.is_exact or asked.is_on_paper):
            return asked.stored
        try:
            return self.snapshot_of(self._load_asked(asked))
        except RulesError:
            if stored := (not asked.edits and asked.stored) or self._spelled_like(",".join([asked.head, *asked.edits])):
                return stored
            raise

    def _spelled_like(self, spec: str) -> Snapshot | None:
        """Stored rules by the words of their spec, since without their plugins it cannot be read."""

        def words(spec: str) -> set[str]:
            return {word.strip() for word in spec.replace(":", ",").split(",")} - {""}

        asked, game = words(spec), self.plugins.games.get(spec.partition(",")[0].strip())
        stored = [it for it, _ in self.journal.rules_in_use()] + [it.words for it in self.journal.same_rules()]
        for snapshot in (with_tweaks(it, ()) for it in stored if not it.paper):
            preset = game.default if game else None if ":" in spec else snapshot.short_spec.split(",")[0].split(":")[1]
            if asked | ({preset} if preset else set()) in (words(snapshot.spec), words(snapshot.short_spec)):
                return snapshot
        return None

    def snapshot_of(self, rules: Rules) -> Snapshot:
        rule_set = rules.rule_set
        used = []
        for declared in rule_set.declarations:
            found, options = self.plugins.plugin(declared.name), dict(vars(rule_set.options[declared.name]))
            used.append(PluginUsed(declared.name, declared.revision, found.package, found.version, options))
        with rules.naming_faults():
            short, sheet = shortest_spec(rule_set, self.plugins), tuple(rule_set.sheet)
        return Snapshot(rules.rules_id, rules.spec, short, rule_set.game.title, rules.player_counts, tuple(used), sheet)

    def saved(self, slug: str) -> SavedRuleSet:
        """A saved rule set, by its slug or by one that it had before it was renamed."""
        slug, every = slug.strip().lower().removeprefix("@"), self.journal.rule_sets()
        known = {former: it for it in every for former in it.former_slugs} | {it.slug: it for it in every}
        if slug not in known:
            hint = suggestion(f"@{slug}", [f"@{it.slug}" for it in every])
            raise RulesError(f"there is no saved rule set {quoted('@' + slug)}{hint}")
        return known[slug]

    def _read(self, reference: str) -> _Reference:
        head, *parts = (part.strip() for part in reference.lower().split(","))
        edits = [part for part in parts if part and not TWEAK_EDIT.fullmatch(part)]
        stored = self._named_paper_game(head)
        if not stored and (stored := self._stored(head)):
            # Edits to words that have since been coded are edits to the code.
            stored = self.reworded(self.pooled(stored) if any(parts) else stored)
        tweaks = {it.key: it for it in stored.tweaks} if stored else {}
        if stored and stored.paper and edits:
            raise RulesError(
                f"{stored.title} is on paper, so it has no variant {quoted(edits[0])}; add a rule in words"
            )
        for edit in filter(None, map(TWEAK_EDIT.fullmatch, parts)):
            if edit["off"]:
                tweaks.pop(edit["key"], None)
            else:
                tweaks[edit["key"]] = self._tweak(edit["key"])
        return _Reference(head, stored and with_tweaks(stored, ()), tuple(edits), tuple(tweaks.values()))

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
        if (name in self.plugins.games and preset != ON_PAPER) or not (game := self._paper_game(name)):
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

    def session(self, session_id: int, version: int | None = None, *, deleted: bool = False) -> Session:
        """A session that exists and, if `version` is given, has not changed since."""
        session = self.journal.session(session_id)
        if session is None:
            raise NotFound(f"there is no session {session_id}")
        if session.deleted_at and not deleted:
            raise NotFound(f"session {session_id} has been deleted; restore it to use it")
        if version not in (None, session.version):
            raise Stale(
                f"session {session_id} has been changed elsewhere and is at version {session.version}; load it again"
            )
        return session


class Labels:
    """What to call rules: the names that the team gave them, or else their nearest preset and its edits."""

    def __init__(self, bench: Bench) -> None:
        self._revisions = {it.name: it.declaration.revision for it in bench.plugins.plugins if it.declaration}
        self._reworded = cache(bench.reworded)
        self._saved: dict[str, list[SavedRuleSet]] = {}
        self._meanings: dict[str, set[str]] = {}
        """The specs that each name stands for. After a merge, one name may stand for several."""
        for saved in sorted(bench.journal.rule_sets(), key=lambda it: it.created_at):
            pooled = bench.pooled(saved.snapshot).spec
            self._meanings.setdefault(name_key(saved.name), set()).add(pooled)
            for spec in {saved.snapshot.spec, pooled}:
                self._saved.setdefault(spec, []).append(saved)

    def __call__(self, snapshot: Snapshot) -> str:
        snapshot, label = self._reworded(snapshot), self.unnamed(snapshot)
        if saved := self._saved.get(snapshot.spec):
            label = self._named(snapshot, [it for it in saved if not it.archived] or saved)
        used = () if snapshot.paper else snapshot.plugins
        old = [
            f"{it.name} revision {it.revision}"
            for it in used
            if self._revisions.get(it.name, it.revision) != it.revision
        ]
        return f"{label} ({', '.join(old)})" if old else label

    def _named(self, snapshot: Snapshot, saved: list[SavedRuleSet]) -> str:
        names = " / ".join(dict.fromkeys(it.name for it in saved))
        if any(len(self._meanings[name_key(it.name)]) > 1 for it in saved):
            return f"{names} ({self.unnamed(snapshot)})"
        if "," in snapshot.short_spec:
            return names
        return f"{names} ({snapshot.title if snapshot.paper else snapshot.short_spec.partition(':')[2]})"

    def unnamed(self, snapshot: Snapshot) -> str:
        """What they would be called if nobody had saved them."""
        snapshot = self._reworded(snapshot)
        preset, *edits = snapshot.short_spec.partition(":")[2].split(",")
        coded = [edit for edit in edits if not TWEAK_EDIT.fullmatch(edit)]
        words = [f"− {edit[3:]}" if edit.startswith("no-") else f"+ {edit}" for edit in coded]
        words += [f"+ {quoted(it.text, 40)}" for it in snapshot.tweaks]
        if not snapshot.paper:
            return " ".join([snapshot.title, preset, *words])
        has_code_too = snapshot.game in self._revisions
        return " ".join([f"{snapshot.title} on paper" if has_code_too else snapshot.title, *words])
