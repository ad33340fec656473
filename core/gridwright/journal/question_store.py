"""The feedback questions that a team has added to its games."""

from __future__ import annotations

from .insight_store import InsightStore
from .record_fields import Ref, RulesRecord, ref_to
from .records import OwnQuestion


class QuestionStore(InsightStore):
    def rules_record(self, ref: Ref) -> RulesRecord | None:
        if ref.kind == "questions":
            return next((question for question in self.questions() if ref_to(question) == ref), None)
        return super().rules_record(ref)

    def put_question(self, question: OwnQuestion) -> None:
        """Store a question, or its new wording, or that it is retired or undone."""
        with self.writing() as db:
            self._record_change_to(question)
            db.execute(
                "INSERT INTO questions VALUES (:game, :name, :text, :retired, :undone, :created_at, :import_id)"
                " ON CONFLICT DO UPDATE SET text = :text, retired = :retired, undone = :undone, import_id = :import_id",
                vars(question),
            )

    def questions(self) -> list[OwnQuestion]:
        """Every game's, retired and undone ones too, oldest first."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT game, name, text, retired, undone AND NOT EXISTS ("
                "  SELECT 1 FROM answers JOIN sessions ON id = session WHERE question = name AND deleted_at IS NULL"
                " ), created_at, import_id FROM questions ORDER BY created_at, rowid"
            )
            return [
                OwnQuestion(game, name, text, bool(retired), bool(undone), *rest)
                for game, name, text, retired, undone, *rest in rows
            ]
