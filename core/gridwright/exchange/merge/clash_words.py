"""Records, their fields and their clashes in a designer's words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...engine import counted, listed, quoted
from ...journal.journal import Journal
from ...journal.record_fields import Ref, kind_of, rules_record, seat_of
from ...journal.records import (
    Belief,
    Exploit,
    OwnQuestion,
    PaperGame,
    Player,
    SameRules,
    SavedRuleSet,
    Session,
    Snapshot,
    Tweak,
)
from ...journal.rows import read_snapshot
from ...journal.versions import Version
from ...playtest.sessions.feedback import QUESTIONS, Questions, questions_of
from ...playtest.sessions.result_words import date_of, outcome, place_of
from ...playtest.sessions.results import first_placed, winning_seats
from .combining import GAME, PLAYERS, RESULT
from .storing import finished_session

_LONGEST_QUOTE = 400
_SUBJECTS = {
    "played_on": "the date",
    "practice": "whether it was practice",
    "minutes": "the playing time",
    "deleted": "whether it is deleted",
    "first": "who started",
    "turn_note": "a note on a turn",
    RESULT: "the result",
    PLAYERS: "the players and the result",
    GAME: "the moves",
    "note": "why it was made",
    "archived": "whether it is archived",
    "removed": "whether it is removed",
    "retired": "whether it is retired",
    "test": "the verdict",
    "text": "the wording",
    "wins": "how it is won",
    "coded": "the rule set that they count as",
}
_SEAT_SUBJECTS = {
    "first_time": "whether it was {}'s first game",
    "bot": "which bot {} is",
    "person": "who had {}'s seat",
}


class Wording(NamedTuple):
    record: str
    subject: str
    mine: str
    theirs: str


def word(journal: Journal, ref: Ref, group: str, names: Sequence[str], mine: Version, theirs: Version) -> Wording:
    differing = [name for name in names if mine.value(name) != theirs.value(name)]
    if ref.kind != "sessions":
        sides = (value_of(it, group) for it in (mine, theirs))
        return Wording(rules_title(journal, ref, mine), rules_subject(ref, group), *sides)
    session = finished_session(mine)
    questions = questions_of(journal, session.snapshot.game)
    sides = (session_value(it, group, differing, questions) for it in (mine, theirs))
    return Wording(session_title(ref, session), subject_of(group, session, questions), *sides)


def session_title(ref: Ref, session: Session) -> str:
    return f"Session {ref.key} ({date_of(session)}, {listed(it.name for it in session.players)})"


def rules_title(journal: Journal, ref: Ref, version: Version) -> str:
    record = journal.rules_record(ref)
    match record and rules_record(version, record):
        case SavedRuleSet(name=name, slug=slug):
            return f"The rule set {quoted(name)} (@{slug})"
        case Tweak(text=text):
            return f"The rule {quoted(text)}"
        case PaperGame(title=title):
            return f"The game {quoted(title)}"
        case SameRules(words=words):
            return f"The rules {_rules(words)}"
        case Exploit(title=title):
            return f"The pinned exploit {quoted(title)}"
        case Belief(metric=metric, snapshot=rules, test=test):
            return f"The belief about {quoted(test.metric_title if test else metric)} in {_rules(rules)}"
        case OwnQuestion(text=text):
            return f"The question {quoted(text)}"
    raise LookupError(ref)


def rules_subject(ref: Ref, name: str) -> str:
    return "the note" if (ref.kind, name) == ("beliefs", "note") else subject_of(name)


def subject_of(name: str, session: Session | None = None, questions: Questions = QUESTIONS) -> str:
    kind, seat = kind_of(name), seat_of(name)
    if kind in ("number", "extra"):
        return quoted(name.partition(":")[2])
    if seat is None or session is None:
        return _SUBJECTS.get(kind, f"the {kind}")
    who = session.players[seat].name
    if kind == "answer":
        question = name.split(":", 2)[2]
        return f"{who}'s answer to {quoted(questions[question].text if question in questions else question)}"
    return _SEAT_SUBJECTS.get(kind, f"{{}}'s {kind}").format(who)


def session_value(
    version: Version, group: str, differing: Sequence[str], questions: Questions, between: str = "; "
) -> str:
    session, kinds = finished_session(version), set(map(kind_of, differing))
    if group == "first":
        return "no starter" if session.first is None else session.players[session.first].name
    if kind_of(group) == "person":
        return _player(session.players[seat_of(group) or 0], questions)
    if group not in (RESULT, PLAYERS, GAME):
        return value_of(version, group)
    parts = [listed(_player(it, questions if "answer" in kinds else {}) for it in session.players), _outcome(session)]
    if "first" in kinds:
        parts.append("no starter" if session.first is None else f"{session.players[session.first].name} started")
    if "rules" in kinds:
        parts.append(_rules(session.snapshot))
    if group == GAME:
        last = f' up to "{session.public_actions[-1]}"' if session.public_actions else ""
        parts.insert(0, counted(len(session.actions), "move") + last)
    return between.join(parts)


def result_text(session: Session) -> str:
    return f"{listed(_player(player, {}) for player in session.players)}: {_outcome(session)}"


def _player(player: Player, questions: Questions) -> str:
    """A player and their result, with their answers to these questions."""
    about = [
        place_of(player),
        player.team and f"team {player.team}",
        player.role,
        player.first_time and "first game",
        *(f"{questions[name].label} {_plain(answer)}" for name, answer in player.feedback.items() if name in questions),
    ]
    score = "" if player.score is None else f" {_plain(player.score)}"
    return player.name + score + (f" ({', '.join(str(it) for it in about if it)})" if any(about) else "")


def _outcome(session: Session) -> str:
    is_derived = session.source == "paper" and not session.winner_recorded and winning_seats(session)
    basis = " by place" if first_placed(session) else " on scores"
    return outcome(session) + (basis if is_derived and session.status == "finished" else "")


def value_of(version: Version, name: str) -> str:
    kind, value = kind_of(name), version.value(name)
    if value is None or value == "":
        return "no" if kind in ("first_time", "removed") else "none"
    if kind in ("rules", "coded"):
        return _rules(read_snapshot(version.details[kind]))
    if kind == "test":
        return quoted(value["verdict"].replace("-", " "))
    if kind == "score":
        score, as_written = value
        return _plain(as_written if score is None else score)
    if kind == "turn_note":
        by = f" by {value['author']}" if value["author"] else ""
        return f"{_plain(value['text'] or value['tag'] or '')} on turn {value['turn']}{by}"
    return str(value) if kind in ("played_on", "status", "wins") else _plain(value)


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return quoted(" ".join(value.split()), _LONGEST_QUOTE) if isinstance(value, str) else f"{value:.12g}"


def _rules(snapshot: Snapshot) -> str:
    coded = ",".join(part for part in snapshot.short_spec.split(",") if not part.startswith("tweak="))
    return " + ".join([snapshot.title if snapshot.paper else coded, *(quoted(it.text) for it in snapshot.tweaks)])
