"""The whole journal as one JSON document, written in the latest format and read from any."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from marshmallow import ValidationError

from ..engine import GridwrightError
from .boards import StoredBoard
from .change_store import read_history, stored_history
from .export_formats import Format1, Format2, Snapshot2
from .fields import problems
from .journal import Journal
from .record_fields import RulesRecord, ref_to
from .records import Belief, Exploit, PaperGame, SameRules, SavedRuleSet, Session, Snapshot, Tweak, format_1_uids
from .versions import History

FORMAT = 2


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
    format: int = FORMAT

    def history(self, record: Session | RulesRecord) -> History:
        return self.histories.get(_history_key(record), {})


def _history_key(record: Session | RulesRecord) -> str:
    return f"sessions/{record.uid}" if isinstance(record, Session) else "/".join(ref_to(record))


def dump(journal: Journal) -> Iterator[str]:
    """The export's text, a record at a time so that the boards are never all in memory."""
    snapshots: dict[Snapshot, int] = {}
    on_screen: dict[str, int] = {}
    histories: list[str] = []
    parts: dict[str, Any] = Format2().fields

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
        yield from records("paper_games", journal.paper_games())
        yield from records("same_rules", journal.same_rules())
        yield from records("exploits", journal.exploits())
        yield from records("beliefs", journal.beliefs())
        stored = ((uid, journal.board(number)) for uid, number in on_screen.items())
        yield from part("boards", (f"{json.dumps(uid)}: {json.dumps(it)}" for uid, it in stored if it), "{}")
        yield from part("histories", iter(histories), "{}")
        yield from records("snapshots", snapshots)
        yield "}\n"


def read(content: dict[str, Any]) -> Archive:
    """The records in a parsed export. Raises `BadArchive`."""
    number = content["gridwright"]
    if isinstance(number, int) and number > FORMAT:
        raise BadArchive("it was written by a newer Gridwright; upgrade to import it")
    try:
        found = (Format2 if number == 2 else Format1)().load(content)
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
    if number != 2:
        return _from_format_1(Archive(rule_sets, sessions, found["boards"]))
    histories = {key: read_history(it) for key, it in found["histories"].items()}
    in_words = found["tweaks"], found["paper_games"], same_rules
    return Archive(rule_sets, sessions, found["boards"], *in_words, exploits, beliefs, histories)


def _from_format_1(old: Archive) -> Archive:
    """Do to an export what the migration to format 2 does to a journal."""
    uids = format_1_uids((it.slug, it.snapshot.rules_id, it.created_at) for it in old.rule_sets)
    return replace(
        old,
        format=1,
        rule_sets=[replace(it, uid=uid) for it, uid in zip(old.rule_sets, uids, strict=True)],
        sessions=[replace(it, winner_recorded=False) if it.nobody_won else it for it in old.sessions],
    )


def snapshot_text(snapshot: Snapshot) -> str:
    """Rules as one line of JSON, for a spreadsheet to carry."""
    return str(Snapshot2().dumps(snapshot))


def read_snapshot(text: str) -> Snapshot:
    """The inverse of `snapshot_text`. Raises `BadArchive`."""
    try:
        snapshot: Snapshot = Snapshot2().loads(text)
    except (ValidationError, ValueError, RecursionError):
        raise BadArchive("its rules are not as Gridwright writes them") from None
    return snapshot
