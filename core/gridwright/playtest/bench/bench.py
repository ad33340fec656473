"""The bench: a team's journal together with the plugins that are installed."""

from __future__ import annotations

from contextlib import ExitStack
from functools import lru_cache

from ...engine import (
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
    under_watch,
)
from ...journal.journal import Journal
from ...journal.records import PluginUsed, Session, Snapshot
from ...journal.tweaked_rules import with_tweaks
from .errors import NotFound, Stale
from .references import Reference, References
from .uncoded import is_uncoded, no_code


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
            self.watchdog.check_stuck_threads(plugin.name)
        return rules

    def _load_afresh(self, spec: str) -> Rules:
        with naming_the_plugin(self.plugins.plugins):
            # Loading a pattern sets a game up, which calls the hooks.
            return under_watch(lambda: load_rules(spec, self.plugins), self.plugins)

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
            own = [game.name for game in self.journal.paper_games()] + [
                it.slug for it in self.journal.listed_rule_sets()
            ]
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

    def can_draw(self, snapshot: Snapshot) -> bool:
        """False only for an installed game that says so, with no rule added. It runs no plugin's code."""
        game, *variants = snapshot.plugins
        installed = self.plugins.games.get(game.name)
        if installed is None or variants or is_uncoded(snapshot):
            return True
        return installed.can_draw or (installed.maker, installed.revision) != (game.maker, game.revision)

    def worded_by_plugins(self, snapshot: Snapshot) -> Snapshot:
        """Stored rules as their plugins word them now, or as they are if those no longer play them."""
        try:
            return with_tweaks(self.snapshot_of(self.rules_of(with_tweaks(snapshot, ()))), snapshot.tweaks)
        except GridwrightError:
            return snapshot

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
            at_once=rules.at_once,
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
