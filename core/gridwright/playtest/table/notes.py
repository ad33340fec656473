"""Notes pinned to a move of a game."""

from __future__ import annotations

from dataclasses import replace

from ...engine import Scene
from ...journal.records import Session, TurnNote
from ...journal.request_keys import RequestKey, store_once
from ..bench.bench import Bench
from ..bench.errors import Invalid
from .views import view

TAGS = ("confusing", "exploit", "fun", "slow")
MOST_IN_A_SESSION = 1000


def pin(
    bench: Bench,
    session_id: int,
    step: int | None = None,
    text: str = "",
    tag: str | None = None,
    author: str | None = None,
    key: RequestKey | None = None,
) -> Session:
    """Pin a note to the moment when `step` actions had been played, or to the latest. On paper there is only step 0."""
    if not (text.strip() or tag):
        raise Invalid("text", "write a note, or pick a tag")
    # The stored board knows each action's turn, with no help from a plugin. An import may have brought none.
    lacks_a_board = bench.session(session_id).actions and not bench.journal.board(session_id)
    replayed = view(bench, session_id) if lacks_a_board else None

    def store() -> Session:
        session = bench.session(session_id)
        if len(session.turn_notes) >= MOST_IN_A_SESSION:
            raise Invalid("text", f"a session holds at most {MOST_IN_A_SESSION:,} notes")
        pinned_step = len(session.actions) if step is None else step
        turn = _turn_at(session, bench.journal.scene(session_id) or replayed, pinned_step)
        note = TurnNote(pinned_step, turn, text.strip(), tag, author)
        return bench.journal.annotate(replace(session, turn_notes=(*session.turn_notes, note)))

    return store_once(bench.journal, key, store)


def _turn_at(session: Session, seen: Scene | None, step: int) -> int:
    """The turn that a note at this step belongs to: that of the action which the player has just seen played."""
    if step and session.source == "paper":
        raise Invalid("step", f"session {session.id} was played on paper, so it has no steps; leave step out")
    if step > len(session.actions):
        raise Invalid("step", f"the steps are 0 to {len(session.actions)}")
    return seen["history"][step - 1]["turn"] if seen and step else 0


def unpin(bench: Bench, session_id: int, created_at: str) -> Session:
    with bench.journal.writing():
        session = bench.session(session_id)
        kept = tuple(note for note in session.turn_notes if note.created_at != created_at)
        return bench.journal.annotate(replace(session, turn_notes=kept))
