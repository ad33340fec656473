"""What a merge changed, in a designer's words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...engine import listed
from ...journal.change_store import Update
from ...journal.journal import Journal
from ...journal.record_fields import kind_of, seat_of
from ...playtest.sessions.feedback import questions_of
from ...playtest.sessions.results import winning_seats
from .clash_words import rules_subject, rules_title, session_title, session_value, subject_of, value_of
from .combining import GAME, RESULT
from .storing import finished_session

_HIDDEN = ("deleted", "removed", "archived")
_OF_THE_RESULT = {"name", "score", "place", "winners", "together", "status", "seats", "team", GAME}


def change_sentences(journal: Journal, updates: Iterable[Update]) -> list[str]:
    """A sentence for each record whose values an import changed, deletions first."""
    changed = [update for update in updates if update.before.differences(update.after)]
    changed.sort(key=lambda update: ([not _starts(update, state) for state in _HIDDEN], update.ref.kind))
    return [
        session_change(journal, update) if update.ref.kind == "sessions" else _rules_change(journal, update)
        for update in changed
    ]


def first_few(items: Iterable[object]) -> str:
    """`a, b, c, d and 9 more`, without repeats."""
    distinct = list(dict.fromkeys(items))
    return listed(distinct if len(distinct) <= 5 else [*distinct[:4], f"{len(distinct) - 4:,} more"])


def _starts(update: Update, state: str) -> bool:
    return bool(update.after.value(state) and not update.before.value(state))


def session_change(journal: Journal, update: Update) -> str:
    title = session_title(update.ref, finished_session(update.before))
    if _starts(update, "deleted"):
        return f"{title} is deleted."
    return f"{title}: {'; '.join(_session_parts(journal, update))}."


def _session_parts(journal: Journal, update: Update) -> Iterator[str]:
    _, before, after = update
    names, session = before.differences(after), finished_session(after)
    questions = questions_of(journal, session.snapshot.game)
    if "deleted" in names:
        yield "it is restored"
    of_the_result = [name for name in names if kind_of(name) in _OF_THE_RESULT]
    has_same_winners = winning_seats(session) == winning_seats(finished_session(before))
    if has_same_winners and all(kind_of(name) == "score" for name in of_the_result):
        for name in of_the_result:
            yield f"{subject_of(name, session)} was {value_of(before, name)}, and becomes {value_of(after, name)}"
    else:
        old, new = (session_value(it, GAME if GAME in names else RESULT, (), questions, ": ") for it in (before, after))
        yield "how the result is recorded changes" if old == new else f"the result was {old}, and becomes {new}"
    for name in names:
        if name != "deleted" and kind_of(name) not in _OF_THE_RESULT and (seat_of(name) or 0) < len(session.players):
            verb = "become" if name in ("notes", "rules") else "becomes"
            yield f"{subject_of(name, session, questions)} {verb} {session_value(after, name, (), questions)}"


def _rules_change(journal: Journal, update: Update) -> str:
    ref, before, after = update
    title, parts = rules_title(journal, ref, after), []
    for name in before.differences(after):
        if name == "archived":
            parts.append("it is archived" if after.value(name) else "it is no longer archived")
        elif name == "removed" and ref.kind == "paper_games" and journal.sessions_by_paper_game()[ref.key]:
            parts.append("a colleague removed it, but it has sessions and stays" if after.value(name) else "it stays")
        elif name == "removed":
            parts.append("it is removed" if after.value(name) else "it is restored")
        elif name == "retired":
            parts.append("it is retired" if after.value(name) else "it is asked again")
        elif name == "test":
            parts.append(f"it has a later test, whose verdict is {value_of(after, name)}")
        elif name in ("name", "title", "text"):
            parts.append(f"it is {'reworded' if name == 'text' else 'renamed'} from {value_of(before, name)}")
        else:
            parts.append(f"{rules_subject(ref, name)} becomes {value_of(after, name)}")
    return f"{title}: {'; '.join(parts)}."
