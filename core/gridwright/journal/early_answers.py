"""Answers that were given before their turn, while all decide at once. They are not exported."""

from collections.abc import Mapping

from .journal import Journal


def early_answers(journal: Journal, session_id: int) -> dict[str, str]:
    """Each action, by the ticket of the question that it answers."""
    with journal.reading() as db:
        return dict(db.execute("SELECT ticket, action FROM early_answers WHERE session = ?", [session_id]).fetchall())


def set_early_answers(journal: Journal, session_id: int, answers: Mapping[str, str]) -> None:
    with journal.writing() as db:
        db.execute("DELETE FROM early_answers WHERE session = ?", [session_id])
        for ticket, action in answers.items():
            db.execute("INSERT INTO early_answers VALUES (?, ?, ?)", [session_id, ticket, action])


def ids_with_early_answers(journal: Journal) -> list[int]:
    with journal.reading() as db:
        return [row[0] for row in db.execute("SELECT DISTINCT session FROM early_answers")]
