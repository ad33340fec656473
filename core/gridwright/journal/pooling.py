"""Which rules a session is counted under: its own, or others that are the same.

Two rules in words with the same wording are one rule, and rules in words may be declared the same as rules with code.
Both follow from the journal's records and change no snapshot, so every laptop works them out alike and can undo them.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from sqlite_utils import Database

from .records import Snapshot, Tweak
from .rows import read_snapshot
from .tweaked_rules import with_tweaks, wording_key


class Pooling:
    """A journal's rules in words and declarations, as they stood when this was made."""

    def __init__(self, db: Database) -> None:
        self.duplicates = _duplicates(tuple(db.execute("SELECT key, text FROM tweaks ORDER BY key")))
        """By the key of each tweak whose wording another has, the one that stands for them: that with the least key."""
        self._declarations = db.execute(
            "SELECT words.content, coded.content FROM same_rules JOIN snapshots words ON words.id = same_rules.words"
            " JOIN snapshots coded ON coded.id = same_rules.coded ORDER BY same_rules.rules_id DESC"
        ).fetchall()

    def key_for(self, key: str) -> str:
        """The key of the tweak that stands for this one."""
        return self.duplicates[key].key if key in self.duplicates else key

    def unified(self, rules: Snapshot) -> Snapshot:
        """The same rules, with each duplicate tweak replaced by the one that stands for it."""
        tweaks = tuple(self.duplicates.get(tweak.key, tweak) for tweak in rules.tweaks)
        return rules if tweaks == tuple(rules.tweaks) else with_tweaks(rules, tweaks)

    def coded(self, rules: Snapshot) -> Snapshot | None:
        """The rules with code that these were declared the same as or, failing that, that a duplicate of them was."""
        return self._coded.get(rules.rules_id) or self._coded.get(self.unified(rules).rules_id)

    def pooled(self, rules: Snapshot) -> Snapshot:
        return self.coded(rules) or self.unified(rules)

    @cached_property
    def _coded(self) -> dict[str, Snapshot]:
        declared = [(read_snapshot(words), read_snapshot(coded)) for words, coded in self._declarations]
        shared = {self.unified(words).rules_id: coded for words, coded in declared}
        return shared | {words.rules_id: coded for words, coded in declared}


@lru_cache(maxsize=8)
def _duplicates(tweaks: tuple[tuple[str, str], ...]) -> Mapping[str, Tweak]:
    first: dict[str, Tweak] = {}
    standing_for = {key: first.setdefault(wording_key(text), Tweak(key, text)) for key, text in tweaks}
    return {key: tweak for key, tweak in standing_for.items() if tweak.key != key}


def pooled(db: Database, rules: Snapshot) -> Snapshot:
    """As `Pooling.pooled`, without reading anything for rules that have code."""
    return Pooling(db).pooled(rules) if rules.tweaks or rules.paper else rules


def pool_new_sessions(db: Database, used: Iterable[Snapshot]) -> None:
    """Pool the sessions of these rules that have just been stored under their own `rules_id`."""
    pooling = Pooling(db)
    for rules in used:
        if (rules_id := pooling.pooled(rules).rules_id) != rules.rules_id:
            db.execute("UPDATE sessions SET rules_id = ? WHERE rules_id = ?", [rules_id, rules.rules_id])


def pool_again(db: Database) -> None:
    """Bring every session's `rules_id` into line with the wordings and declarations."""
    pooling = Pooling(db)
    for rules_id, snapshot_id, content in db.execute(
        "SELECT used.rules_id, id, content FROM (SELECT DISTINCT rules_id, snapshot FROM sessions) AS used"
        " JOIN snapshots ON id = snapshot"
    ).fetchall():
        if (wanted := pooling.pooled(read_snapshot(content)).rules_id) != rules_id:
            statement = "UPDATE sessions SET rules_id = ? WHERE rules_id = ? AND snapshot = ?"
            db.execute(statement, [wanted, rules_id, snapshot_id])
