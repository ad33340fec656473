"""The journal's pinned exploits and beliefs."""

from __future__ import annotations

import json
from dataclasses import replace

from .export_formats import BeliefTest2
from .record_fields import Ref, RulesRecord, ref_to
from .records import Belief, Exploit, Insight
from .rows import read_snapshot, snapshot_id
from .rule_store import RuleStore


class InsightStore(RuleStore):
    def rules_record(self, ref: Ref) -> RulesRecord | None:
        if ref.kind == "exploits":
            return self.exploit(ref.key)
        return self.belief(ref.key) if ref.kind == "beliefs" else super().rules_record(ref)

    def put_exploit(self, exploit: Exploit) -> None:
        """Store an exploit, or its new title, or that it is removed or restored."""
        with self.writing() as db:
            self._record_change_to(exploit)
            stored = {"snapshot": snapshot_id(db, exploit.snapshot), "actions": json.dumps(exploit.actions)}
            db.execute(
                "INSERT INTO exploits VALUES (:uid, :title, :snapshot, :player_count, :actions, :source, :population,"
                " :session, :removed, :created_at, :import_id)"
                " ON CONFLICT DO UPDATE SET title = :title, removed = :removed, import_id = :import_id",
                vars(exploit) | stored | {"uid": exploit.uid},
            )

    def exploit(self, uid: str) -> Exploit | None:
        """An exploit, even a removed one."""
        return next(iter(self._exploits("WHERE uid = ?", uid)), None)

    def exploits(self) -> list[Exploit]:
        """All exploits, removed ones too, oldest first."""
        return self._exploits("")

    def _exploits(self, where: str, *values: str) -> list[Exploit]:
        with self.reading() as db:
            found = []
            query = "SELECT exploits.*, content FROM exploits JOIN snapshots ON id = snapshot"
            for row in db.query(f"{query} {where} ORDER BY exploits.rowid", values):
                del row["uid"]
                row["snapshot"] = read_snapshot(row.pop("content"))
                row |= {"actions": tuple(json.loads(row["actions"])), "removed": bool(row["removed"])}
                found.append(Exploit(**row))
            return found

    def put_belief(self, belief: Belief) -> None:
        """Store a belief, or its new note or test, or that it is removed or restored."""
        with self.writing() as db:
            # A note is a change from having none, so it does not clash with the same belief written without one.
            self._record_change_to(belief, absent=replace(belief, note="", test=None, removed=False))
            stored = {
                "snapshot": snapshot_id(db, belief.snapshot),
                "than": belief.than and snapshot_id(db, belief.than),
                "test": belief.test and BeliefTest2().dumps(belief.test),
            }
            db.execute(
                "INSERT INTO beliefs VALUES (:uid, :snapshot, :metric, :players, :above, :below, :expect, :than,"
                " :note, :test, :removed, :created_at, :import_id)"
                " ON CONFLICT DO UPDATE SET note = :note, test = :test, removed = :removed, import_id = :import_id",
                vars(belief) | stored,
            )
            self.belief(belief.uid)  # A test that could not be read back is refused here, before it is committed.

    def belief(self, uid: str) -> Belief | None:
        """A belief, even a removed one."""
        return next(iter(self._beliefs("WHERE uid = ?", uid)), None)

    def beliefs(self) -> list[Belief]:
        """All beliefs, removed ones too, oldest first."""
        return self._beliefs("")

    def _beliefs(self, where: str, *values: str) -> list[Belief]:
        with self.reading() as db:
            found = []
            query = (
                "SELECT beliefs.*, own.content AS own, other.content AS other FROM beliefs"
                " JOIN snapshots own ON own.id = snapshot LEFT JOIN snapshots other ON other.id = than"
            )
            for row in db.query(f"{query} {where} ORDER BY beliefs.rowid", values):
                own, other = row.pop("own"), row.pop("other")
                row |= {"snapshot": read_snapshot(own), "than": other and read_snapshot(other)}
                row |= {"test": row["test"] and BeliefTest2().loads(row["test"]), "removed": bool(row["removed"])}
                found.append(Belief(**row))
            return found

    def drop_insight(self, record: Insight) -> None:
        """Forget one with its history. Unlike removing it, that does not cross to other journals."""
        ref = ref_to(record)
        with self.writing() as db:
            db.execute(f"DELETE FROM {ref.kind} WHERE uid = ?", [record.uid])
            self.set_history(ref, {})
