"""The whole journal as one JSON document, written in the latest format and read from any."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from marshmallow import ValidationError

from ..engine import GridwrightError
from .boards import StoredBoard
from .change_store import read_history, stored_history
from .export_formats import Format1, Format2, Format3, Snapshot3
from .fields import problems
from .journal import Journal
from .older_formats import FORMAT_1_FIELDS, Identity, format_1_uids, log_of_origins, without_undo_marks
from .record_fields import RulesRecord, ref_to
from .records import (
    Belief,
    Exploit,
    ImportedLog,
    OwnQuestion,
    PaperGame,
    Reading,
    SameRules,
    SavedRuleSet,
    Session,
    Snapshot,
    Tweak,
)
from .versions import History

FORMAT = 3


class BadArchive(GridwrightError):
    """A JSON document is not an export that this release can read."""


@dataclass(frozen=True)
class Archive:
    rule_sets: Sequence[SavedRuleSet]
    sessions: Sequence[Session]
    boards: Mapping[str, StoredBoard]
    """How each game on the screen last looked, by its `uid`."""
    tweaks: Sequence[Tweak] = ()
    paper_games: Sequence[PaperGame] = ()
    same_rules: Sequence[SameRules] = ()
    exploits: Sequence[Exploit] = ()
    beliefs: Sequence[Belief] = ()
    histories: Mapping[str, History] = field(default_factory=dict)
    questions: Sequence[OwnQuestion] = ()
    logs: Sequence[ImportedLog] = ()
    """Their rows refer to the `id`s of `sessions`."""
    readings: Mapping[str, Reading] = field(default_factory=dict)
    untracked: Collection[str] = ()
    """If the export has no histories, the kinds of field that it can give."""
    duplicates: Collection[str] = ()
    """The `uid` of each saved rule set that only repeats another."""

    def history(self, record: Session | RulesRecord) -> History:
        return self.histories.get(_history_key(record), {})


def _history_key(record: Session | RulesRecord) -> str:
    return f"sessions/{record.uid}" if isinstance(record, Session) else "/".join(ref_to(record))


def dump(journal: Journal) -> Iterator[str]:
    """The export's text, a record at a time so that the boards are never all in memory."""
    snapshots: dict[Snapshot, int] = {}
    on_screen: dict[str, int] = {}
    histories: list[str] = []
    parts: dict[str, Any] = Format3().fields

    def indexed(record: Session | RulesRecord | Snapshot) -> dict[str, Any]:
        if not isinstance(record, Snapshot) and (history := journal.history(ref_to(record))):
            histories.append(f"{json.dumps(_history_key(record))}: {stored_history(history)}")
        if isinstance(record, Session) and record.source == "screen":
            on_screen[record.uid] = record.id
        return {
            name: snapshots.setdefault(it, len(snapshots)) if isinstance(it, Snapshot) else it
            for name, it in vars(record).items()
        }

    def part(name: str, lines: Iterator[str], brackets: str = "[]") -> Iterator[str]:
        yield f',\n"{name}": {brackets[0]}'
        yield from (f",\n{line}" if index else f"\n{line}" for index, line in enumerate(lines))
        yield f"\n{brackets[1]}"

    def records(name: str, found: Iterable[Session | RulesRecord | Snapshot]) -> Iterator[str]:
        return part(name, map(parts[name].inner.schema.dumps, map(indexed, found)))

    with journal.reading():
        yield f'{{"gridwright": {FORMAT}'
        yield from records("rule_sets", journal.rule_sets())
        yield from records("sessions", journal.every_session())
        yield from records("tweaks", journal.tweaks())
        yield from records("paper_games", journal.every_paper_game())
        yield from records("same_rules", journal.same_rules())
        yield from records("exploits", journal.exploits())
        yield from records("beliefs", journal.beliefs())
        yield from records("questions", journal.questions())
        stored = ((uid, journal.board(number)) for uid, number in on_screen.items())
        yield from part("boards", (f"{json.dumps(uid)}: {json.dumps(it)}" for uid, it in stored if it), "{}")
        yield from part("histories", iter(histories), "{}")
        yield from part("logs", map(parts["logs"].inner.schema.dumps, journal.logs()))
        readings = (f"{json.dumps(key)}: {content}" for key, content in journal.stored_readings())
        yield from part("readings", readings, "{}")
        yield from records("snapshots", snapshots)
        yield "}\n"


def read(content: dict[str, Any]) -> Archive:
    """The records in a parsed export. Raises `BadArchive`."""
    number = content["gridwright"]
    if isinstance(number, int) and number > FORMAT:
        raise BadArchive("it was written by a newer Gridwright; upgrade to import it")
    try:
        found = (Format3 if number == 3 else Format2 if number == 2 else Format1)().load(content)
        snapshots = found["snapshots"]
        rule_sets, sessions, exploits = (
            [replace(it, snapshot=snapshots[it.snapshot]) for it in found.get(kind, ())]
            for kind in ("rule_sets", "sessions", "exploits")
        )
        same_rules = [
            SameRules(snapshots[it.words], None if it.coded is None else snapshots[it.coded])
            for it in found.get("same_rules", ())
        ]
        beliefs = [
            replace(it, snapshot=snapshots[it.snapshot], than=None if it.than is None else snapshots[it.than])
            for it in found.get("beliefs", ())
        ]
    except ValidationError as error:
        raise BadArchive(f"it is not as Gridwright writes it: {problems(error.messages)[0]}") from None
    except IndexError:
        raise BadArchive("it is not as Gridwright writes it: a snapshot of the rules is missing") from None
    histories = {key: read_history(history) for key, history in found.get("histories", {}).items()}
    in_words = found.get("tweaks", ()), found.get("paper_games", ()), same_rules
    archive = Archive(rule_sets, sessions, found["boards"], *in_words, exploits, beliefs, histories)
    if number == 3:
        return replace(archive, questions=found["questions"], logs=found["logs"], readings=found["readings"])
    return _from_format_2(archive if number == 2 else _from_format_1(archive))


def _from_format_1(old: Archive) -> Archive:
    """Do to an export what the migration to format 2 does to a journal."""
    uids = format_1_uids((saved.slug, saved.snapshot.rules_id, saved.created_at) for saved in old.rule_sets)
    rule_sets = {uid: replace(saved, uid=uid) for saved, uid in zip(old.rule_sets, uids, strict=True)}

    def is_duplicate(saved: SavedRuleSet) -> bool:
        first = rule_sets[saved.uid.partition("+")[0]]
        return saved is not first and saved.note == first.note and saved.conclusion in ("", first.conclusion)

    return replace(
        old,
        rule_sets=list(rule_sets.values()),
        sessions=[replace(game, winner_recorded=False) if game.nobody_won else game for game in old.sessions],
        untracked=FORMAT_1_FIELDS,
        duplicates={uid for uid, saved in rule_sets.items() if is_duplicate(saved)},
    )


def _from_format_2(old: Archive) -> Archive:
    """Do to an export what the migration to format 3 does to a journal."""
    marked = [Identity(saved.uid, None, saved.archived) for saved in old.rule_sets]
    rule_sets = [
        replace(saved, uid=plain.uid, undone=was.is_undone)
        for saved, was, plain in zip(old.rule_sets, marked, without_undo_marks(marked), strict=True)
    ]
    marked = [Identity(session.uid, session.origin, bool(session.deleted_at)) for session in old.sessions]
    unmarked = without_undo_marks(marked)
    uids = {was.uid: plain.uid for was, plain in zip(marked, unmarked, strict=True)}
    sessions = [
        replace(
            session,
            uid=plain.uid,
            origin=plain.origin,
            undone=was.is_undone,
            winner_recorded=session.winner_recorded and not _is_abandoned_import(session),
            branch_of=uids.get(session.branch_of or "", session.branch_of),
        )
        for session, was, plain in zip(old.sessions, marked, unmarked, strict=True)
    ]
    keys = {f"sessions/{was}": f"sessions/{plain}" for was, plain in uids.items()}
    log = log_of_origins("", ((session.id, session.origin) for session in sessions))
    return replace(
        old,
        rule_sets=rule_sets,
        sessions=sessions,
        boards={uids.get(uid, uid): board for uid, board in old.boards.items()},
        histories={keys.get(key, key): history for key, history in old.histories.items()},
        logs=[log] if log else [],
    )


def _is_abandoned_import(session: Session) -> bool:
    """Formats 1 and 2 set `winner_recorded` on such a play only to keep its scores from naming a winner."""
    is_imported = session.source == "paper" and session.origin is not None
    return is_imported and session.status == "abandoned" and not any(player.winner for player in session.players)


def snapshot_text(snapshot: Snapshot) -> str:
    """Rules as one line of JSON, for a spreadsheet to carry."""
    return str(Snapshot3().dumps(snapshot))


def read_snapshot(text: str) -> Snapshot:
    """The inverse of `snapshot_text`. Raises `BadArchive`."""
    try:
        snapshot: Snapshot = Snapshot3().loads(text)
    except (ValidationError, ValueError, RecursionError):
        raise BadArchive("its rules are not as Gridwright writes them") from None
    return snapshot
