"""Storing a record's version in place of the one that the journal has."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from ...journal.journal import Journal
from ...journal.record_fields import Ref, RulesRecord, board_of, ref_to, rules_record, session_of
from ...journal.records import Belief, Exploit, PaperGame, SameRules, SavedRuleSet, Session, Tweak
from ...journal.versions import Version
from ...playtest.rules.rule_sets import slug_of
from ...playtest.sessions.results import settled


def store(journal: Journal, ref: Ref, version: Version) -> None:
    if ref.kind == "sessions":
        _store_session(journal, int(ref.key), version)
    elif record := journal.rules_record(ref):
        put(journal, rules_record(version, record))
    journal.set_history(ref, version.history)


def finished_session(version: Version) -> Session:
    """A version as a session, with all that is derived from it."""
    session = session_of(version)
    return settled(session) if session.source == "paper" else session


def _store_session(journal: Journal, number: int, version: Version) -> None:
    before = journal.session(number)
    assert before is not None
    journal.overwrite(
        replace(finished_session(version), id=number, version=before.version + 1, import_id=before.import_id)
    )
    journal.set_board(number, board_of(version))


def put(journal: Journal, record: RulesRecord) -> None:
    """Store a record about rules. A saved rule set must be there already, and its slug follows a new name."""
    match record:
        case Tweak():
            journal.put_tweak(record)
        case PaperGame():
            journal.put_paper_game(record)
        case SameRules():
            journal.put_same_rules(record)
        case Exploit():
            journal.put_exploit(record)
        case Belief():
            journal.put_belief(record)
        case SavedRuleSet():
            slug, before = record.slug, journal.rules_record(ref_to(record))
            if not (isinstance(before, SavedRuleSet) and before.name == record.name):
                slug = unused_slug(record.name, journal.slugs(but=record.slug))
            former = tuple(it for it in (*record.former_slugs, record.slug) if it != slug)
            journal.update_rule_set(record.slug, replace(record, slug=slug, former_slugs=former))


def unused_slug(name: str, taken: set[str]) -> str:
    """The slug of a name, with a number if another rule set has it."""
    stem = slug_of(name) or "rules"
    return next(slug for n in count(1) if (slug := f"{stem}-{n}" if n > 1 else stem) not in taken)
