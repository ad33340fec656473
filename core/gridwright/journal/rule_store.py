"""The journal's rules: snapshots, saved rule sets, rules in words and paper games."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import replace

from .change_store import ChangeStore
from .pooling import Pooling, pool_again, pooled
from .record_fields import Ref, RulesRecord, ref_to, rules_version
from .records import PaperGame, SameRules, SavedRuleSet, Snapshot, Tweak
from .rows import insert, read_snapshot, snapshot_id


class RuleStore(ChangeStore):
    def rules_record(self, ref: Ref) -> RulesRecord | None:
        if ref.kind == "rule_sets":
            return next(iter(self._rule_sets("WHERE uid = :uid", uid=ref.key)), None)
        with self.reading() as db:
            if ref.kind == "same_rules":
                return next(iter(self._same_rules("WHERE same_rules.rules_id = ?", ref.key)), None)
            if ref.kind == "paper_games":
                return next((game for game in self.every_paper_game() if game.name == ref.key), None)
            return next((Tweak(**row) for row in db.query("SELECT * FROM tweaks WHERE key = ?", [ref.key])), None)

    def _record_change_to(self, record: RulesRecord, absent: RulesRecord | None = None) -> None:
        """Call this before storing a record. `absent` is what having no such record amounts to."""
        if before := self.rules_record(ref := ref_to(record)) or absent:
            self._record_change(ref, rules_version(before), rules_version(record))

    def snapshot(self, rules_id: str) -> Snapshot | None:
        """The latest stored rules that have this id, or have it once their duplicate tweaks are unified."""
        with self.reading() as db:
            query = "SELECT content FROM snapshots WHERE rules_id = ? ORDER BY rowid DESC LIMIT 1"
            if row := db.execute(query, [rules_id]).fetchone():
                return read_snapshot(row[0])
            pooling = Pooling(db)
            rows = db.execute("SELECT content FROM snapshots ORDER BY rowid DESC") if pooling.duplicates else ()
            unified = [pooling.unified(read_snapshot(content)) for (content,) in rows]
        return next((rules for rules in unified if rules.rules_id == rules_id), None)

    def rules_in_use(self) -> list[tuple[Snapshot, int]]:
        """Each rule set that has sessions, with how many, the most recently played first."""
        with self.reading() as db:
            pooling = Pooling(db)
            rows = db.execute(
                "SELECT content, n FROM (SELECT snapshot, count(*) AS n, max(id) AS latest FROM sessions"
                " WHERE deleted_at IS NULL GROUP BY rules_id) JOIN snapshots ON id = snapshot ORDER BY latest DESC"
            )
            return [(pooling.pooled(read_snapshot(content)), count) for content, count in rows]

    def pooling(self) -> Pooling:
        with self.reading() as db:
            return Pooling(db)

    def pooled(self, rules: Snapshot) -> Snapshot:
        """The rules under which sessions of these are counted."""
        with self.reading() as db:
            return pooled(db, rules)

    def add_rule_set(self, saved: SavedRuleSet) -> SavedRuleSet:
        """Returns it as it is stored, which may be with its game in its slug."""
        with self.writing() as db:
            stored = {"snapshot": snapshot_id(db, saved.snapshot), "former_slugs": json.dumps(saved.former_slugs)}
            insert(db, "rule_sets", vars(saved) | stored | {"slug": f"{saved.game}:{saved.short_slug}"})
            return self._settle_slugs(saved)

    def update_rule_set(self, saved: SavedRuleSet) -> SavedRuleSet:
        """Store a changed rule set in place of the one with its `uid`, and return it as it is stored."""
        with self.writing() as db:
            self._record_change_to(saved)
            self._set_slug(saved, f"{saved.game}:{saved.short_slug}")
            db.execute(
                "UPDATE rule_sets SET name = :name, note = :note, conclusion = :conclusion, archived = :archived,"
                " former_slugs = :former_slugs, undone = :undone AND :archived, import_id = :import_id"
                " WHERE uid = :uid",
                vars(saved) | {"former_slugs": json.dumps(saved.former_slugs)},
            )
            return self._settle_slugs(saved)

    def _settle_slugs(self, saved: SavedRuleSet) -> SavedRuleSet:
        """Put the game in the slug of each rule set that shares one with `saved`, and take it out where none does."""
        for slug in (*saved.former_slugs, saved.short_slug):
            holders = self.rule_sets_with_slug(slug)
            for holder in holders:
                if holder.short_slug == slug:
                    self._set_slug(holder, f"{holder.game}:{slug}" if len(holders) > 1 else slug)
        return self._rule_sets("WHERE uid = :uid", uid=saved.uid)[0]

    def _set_slug(self, saved: SavedRuleSet, slug: str) -> None:
        """Its children follow."""
        with self.writing() as db:
            (old,) = db.execute("SELECT slug FROM rule_sets WHERE uid = ?", [saved.uid]).fetchone()
            db.execute("PRAGMA defer_foreign_keys = ON")
            db.execute("UPDATE rule_sets SET slug = ? WHERE slug = ?", [slug, old])
            db.execute("UPDATE rule_sets SET parent = ? WHERE parent = ?", [slug, old])

    def undo_rule_set(self, saved: SavedRuleSet) -> None:
        """Archive a rule set in this journal alone."""
        with self.writing() as db:
            db.execute("UPDATE rule_sets SET archived = 1, undone = 1 WHERE slug = ?", [saved.slug])

    def rule_sets(self) -> list[SavedRuleSet]:
        """The saved rule sets, archived ones too, oldest first."""
        return self._rule_sets("")

    def listed_rule_sets(self) -> list[SavedRuleSet]:
        """As `rule_sets`, without those of paper games that are gone."""
        gone = self.games_gone()
        return [saved for saved in self.rule_sets() if not (saved.snapshot.paper and saved.game in gone)]

    def rule_sets_with_slug(self, slug: str, game: str | None = None) -> list[SavedRuleSet]:
        """Those of one game, or of all, that have this short slug or had it before they were renamed."""
        holders = self._rule_sets(
            "WHERE substr(slug, instr(slug, ':') + 1) = :slug"
            " OR (former_slugs != '[]' AND :slug IN (SELECT value FROM json_each(former_slugs)))",
            slug=slug,
        )
        return [saved for saved in holders if game in (None, saved.game)]

    def _rule_sets(self, where: str, **values: str) -> list[SavedRuleSet]:
        with self.reading() as db:
            found = []
            query = "SELECT rule_sets.*, content FROM rule_sets JOIN snapshots ON id = snapshot"
            for row in db.query(f"{query} {where} ORDER BY rule_sets.rowid", values):
                row["snapshot"] = read_snapshot(row.pop("content"))
                row |= {flag: bool(row[flag]) for flag in ("archived", "undone")}
                row["former_slugs"] = tuple(json.loads(row["former_slugs"]))
                found.append(SavedRuleSet(**row))
            return found

    def put_tweak(self, tweak: Tweak) -> None:
        """Store a rule in words, or its mended wording."""
        with self.writing() as db:
            self._record_change_to(tweak)
            duplicates = Pooling(db).duplicates
            db.execute("INSERT INTO tweaks VALUES (:key, :text) ON CONFLICT DO UPDATE SET text = :text", vars(tweak))
            if Pooling(db).duplicates != duplicates:
                pool_again(db)

    def tweaks(self) -> list[Tweak]:
        """Every rule in words, as it is worded now. A snapshot has the wording of its own day."""
        with self.reading() as db:
            return [Tweak(**row) for row in db.query("SELECT * FROM tweaks ORDER BY rowid")]

    def put_paper_game(self, game: PaperGame) -> None:
        with self.writing() as db:
            self._record_change_to(game)
            db.execute(
                "INSERT INTO paper_games VALUES (:name, :title, :wins, :created_at, :import_id, :removed)"
                " ON CONFLICT DO UPDATE SET title = :title, wins = :wins, removed = :removed",
                vars(game),
            )

    def paper_games(self) -> list[PaperGame]:
        """The games on paper, without those that are gone."""
        gone = self.games_gone()
        return [game for game in self.every_paper_game() if game.name not in gone]

    def every_paper_game(self) -> list[PaperGame]:
        with self.reading() as db:
            rows = db.query("SELECT * FROM paper_games ORDER BY rowid")
            return [replace(PaperGame(**row), removed=bool(row["removed"])) for row in rows]

    def games_gone(self) -> set[str]:
        """The names of the paper games that were removed and have no sessions. One that has sessions always stays."""
        removed = {game.name for game in self.every_paper_game() if game.removed}
        return removed - self.sessions_by_paper_game().keys() if removed else removed

    def sessions_by_paper_game(self) -> Counter[str]:
        """How many sessions each game on paper has, deleted ones aside."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT content, n FROM (SELECT snapshot, count(*) AS n FROM sessions WHERE deleted_at IS NULL"
                " GROUP BY snapshot) JOIN snapshots ON id = snapshot"
            )
            counts: Counter[str] = Counter()
            for content, count in rows:
                if (rules := read_snapshot(content)).paper:
                    counts[rules.game] += count
            return counts

    def put_same_rules(self, same: SameRules) -> None:
        """Pool the sessions of rules in words with those of coded rules, or part them. Each keeps its snapshot."""
        rules_id = same.words.rules_id
        with self.writing() as db:
            self._record_change_to(same, absent=replace(same, coded=None))
            row = [rules_id, snapshot_id(db, same.words), same.coded and snapshot_id(db, same.coded)]
            db.execute("INSERT OR REPLACE INTO same_rules VALUES (?, ?, ?)", row)
            pool_again(db)

    def same_rules(self) -> list[SameRules]:
        return self._same_rules("")

    def _same_rules(self, where: str, *values: str) -> list[SameRules]:
        with self.reading() as db:
            rows = db.execute(
                "SELECT a.content, b.content FROM same_rules JOIN snapshots a ON a.id = words"
                f" LEFT JOIN snapshots b ON b.id = coded {where} ORDER BY same_rules.rules_id",
                values,
            )
            return [SameRules(read_snapshot(words), coded and read_snapshot(coded)) for words, coded in rows]
