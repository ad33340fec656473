"""The bench: a team's journal together with the plugins that are installed."""

from __future__ import annotations

from contextlib import ExitStack
from functools import cache, lru_cache

from ..engine import (
    GridwrightError,
    Registry,
    Rules,
    RulesError,
    Watchdog,
    load_rules,
    naming_the_plugin,
    quoted,
    shortest_spec,
    suggestion,
)
from ..journal.journal import Journal
from ..journal.records import PluginUsed, SavedRuleSet, Session, Snapshot, name_key
from .errors import NotFound, Stale
from .references import Reference, References, whose
from .uncoded import TWEAK_EDIT, is_uncoded, no_code, with_tweaks


class Bench(References):
    """Wherever it takes a *reference* to rules, that is a spec, a saved name or a `rules_id`, with any edits.

    Reading one runs plugins' code, which may never return. So do that before `journal.writing()`, and not inside it.
    """

    def __init__(self, journal: Journal, plugins: Registry) -> None:
        super().__init__(journal, plugins)
        self._loaded = lru_cache(maxsize=128)(self._load_afresh)
        self.snapshot_of = lru_cache(maxsize=128)(self._snapshot_afresh)
        self.watchdog = Watchdog(plugins)
        self.closing = ExitStack()
        """Whatever works in the background says here how to stop it."""
        self.closing.callback(journal.close)

    def close(self) -> None:
        self.closing.close()

    def _load(self, spec: str) -> Rules:
        rules = self._loaded(spec)
        for plugin in rules.plugins:
            self.watchdog.refuse_if_clogged(plugin.name)
        return rules

    def _load_afresh(self, spec: str) -> Rules:
        with naming_the_plugin(self.plugins.plugins):
            return load_rules(spec, self.plugins)

    def rules(self, reference: str) -> Rules:
        """Rules to play now."""
        asked = self._read(reference)
        if asked.tweaks or asked.is_on_paper or asked.is_exact:
            return self.rules_of(self._written(asked))
        return self._load_asked(asked)

    def _load_asked(self, asked: Reference) -> Rules:
        try:
            return self._load(self._spec(asked))
        except RulesError:
            own = [game.name for game in self.journal.paper_games()] + [it.slug for it in self.journal.rule_sets()]
            if own and not asked.stored and all(it.name != asked.game for it in self.plugins.plugins):
                hint = suggestion(asked.game, {*self.plugins.games, *own} - {asked.game})
                raise RulesError(f"there is no game or saved rule set {quoted(asked.game)}{hint}") from None
            raise

    def rules_of(self, snapshot: Snapshot) -> Rules:
        """Stored rules, ready to play. Refused if they have no code, or the plugins no longer play as they did."""
        if is_uncoded(snapshot := self.pooled(snapshot)):
            raise no_code(self.reworded(snapshot))
        self._refuse_namesakes(snapshot.plugins)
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

    def _written(self, asked: Reference) -> Snapshot:
        beneath = self._beneath_tweaks(asked)
        return with_tweaks(beneath, asked.tweaks) if asked.tweaks else beneath

    def _beneath_tweaks(self, asked: Reference) -> Snapshot:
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
        for snapshot in (with_tweaks(it, ()) for it in stored if not (it.paper or self.namesakes(it.plugins))):
            preset = game.default if game else None if ":" in spec else snapshot.short_spec.split(",")[0].split(":")[1]
            if asked | ({preset} if preset else set()) in (words(snapshot.spec), words(snapshot.short_spec)):
                return snapshot
        return None

    def _snapshot_afresh(self, rules: Rules) -> Snapshot:
        rule_set = rules.rule_set
        used = []
        for declared in rule_set.declarations:
            found, options = self.plugins.plugin(declared.name), dict(vars(rule_set.options[declared.name]))
            used.append(
                PluginUsed(declared.name, declared.revision, found.package, found.version, options, found.maker)
            )
        with rules.naming_faults():
            short, sheet = shortest_spec(rule_set, self.plugins), tuple(rule_set.sheet)
        return Snapshot(
            *(rules.rules_id, rules.spec, short, rule_set.game.title, rules.player_counts, tuple(used), sheet),
            sides=tuple(map(tuple, rule_set.sides)),
            has_scores=rules.has_scores,
            is_won_on_points=rules.is_won_on_points,
        )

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


def _meaning(snapshot: Snapshot) -> tuple[str, ...]:
    """What a saved name stands for: a spec at any revision, but of these makers' plugins and no namesakes."""
    return (snapshot.spec, *(f"{it.maker}/{it.name}" for it in snapshot.plugins if it.maker))


class Labels:
    """What to call rules: the names that the team gave them, or else their nearest preset and its edits."""

    def __init__(self, bench: Bench) -> None:
        self._revisions = {it.name: it.declaration.revision for it in bench.plugins.plugins if it.declaration}
        self._makers = {it.name: it.maker for it in bench.plugins.plugins if it.declaration}
        self._reworded = cache(bench.reworded)
        self._saved: dict[tuple[str, ...], list[SavedRuleSet]] = {}
        self._meanings: dict[str, set[tuple[str, ...]]] = {}
        """The rules that each name stands for. After a merge, one name may stand for several."""
        for saved in sorted(bench.journal.rule_sets(), key=lambda it: it.created_at):
            pooled = _meaning(bench.pooled(saved.snapshot))
            self._meanings.setdefault(name_key(saved.name), set()).add(pooled)
            for meaning in {_meaning(saved.snapshot), pooled}:
                self._saved.setdefault(meaning, []).append(saved)

    def __call__(self, snapshot: Snapshot) -> str:
        saved = self._saved.get(_meaning(snapshot))
        label = self._named(self._reworded(snapshot), saved) if saved else self.unnamed(snapshot)
        used = () if snapshot.paper else snapshot.plugins
        namesakes = [it for it in used if it.revision and it.maker != self._makers.get(it.name, "")]
        outdated = [it for it in used if self._revisions.get(it.name, it.revision) != it.revision]
        old = [whose(it.name, it.maker) for it in namesakes]
        old += [f"{it.name} revision {it.revision}" for it in outdated if it not in namesakes]
        return f"{label} ({', '.join(old)})" if old else label

    def _named(self, snapshot: Snapshot, saved: list[SavedRuleSet]) -> str:
        saved = [it for it in saved if not it.archived] or saved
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
