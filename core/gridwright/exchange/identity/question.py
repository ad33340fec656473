"""The question that an import asks about plays that resemble the journal's."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ...engine import counted
from ...importing.plays import PossibleAnswer, Unreadable
from ..merge.change_words import first_few

MOST_EXAMPLES = 10


def lookalike_question(session_ids: Collection[int], total: int, examples: Sequence[str]) -> Unreadable:
    """`total` counts the file's plays, and `examples` say what some of them would change."""
    is_one = len(session_ids) == 1
    sessions = f"{'session' if is_one else 'sessions'} {first_few(sorted(session_ids))}"
    plays = "its play looks" if total == 1 else f"{len(session_ids):,} of its {counted(total, 'play')} look"
    plays += "s" if is_one and total > 1 else ""
    same, new = (
        ("it is the same game", "it is another game") if is_one else ("they are the same games", "they are other games")
    )
    question = f"{plays} like {sessions} here. {'Is it the same game' if is_one else 'Are they the same games'}?"
    return _asking(question, examples, f"{same}, corrected" if examples else same, new)


def correction_question(count: int, examples: Sequence[str]) -> Unreadable:
    """For plays that are certainly the journal's, but that the file now gives differently."""
    question = f"it differs from {counted(count, 'session')} here. Is that a correction?"
    return _asking(question, examples, "the file is right", "the journal is right")


def _asking(question: str, examples: Sequence[str], same: str, new: str) -> Unreadable:
    answers = [
        PossibleAnswer(same, settings={"lookalikes": "same"}),
        PossibleAnswer(new, settings={"lookalikes": "new"}),
    ]
    return Unreadable(question, "lookalikes", answers, examples)
