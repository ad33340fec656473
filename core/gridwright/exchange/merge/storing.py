"""Storing a record's version in place of the one that the journal has."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from ...journal.journal import Journal
from ...journal.record_fields import Ref, RulesRecord, board_of, ref_to, rules_record, session_of
from ...journal.records import Belief, Exploit, OwnQuestion, PaperGame, SameRules, SavedRuleSet, Session, Tweak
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
        case OwnQuestion():
            journal.put_question(record)
        case SavedRuleSet():
            slug, before = record.short_slug, journal.rules_record(ref_to(record))
            if not (isinstance(before, SavedRuleSet) and before.name == record.name):
                slug = unused_slug(journal, record)
            former = tuple(old for old in (*record.former_slugs, record.short_slug) if old != slug)
            journal.update_rule_set(replace(record, slug=slug, former_slugs=former))


def unused_slug(journal: Journal, saved: SavedRuleSet) -> str:
    """The slug of a rule set's name, with a number if another rule set of its game has it."""
    stem = slug_of(saved.name) or "rules"
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in slugs if not is_taken(journal, slug, saved))


def is_taken(journal: Journal, slug: str, saved: SavedRuleSet) -> bool:
    """Whether another rule set of the same game has this slug, or had it."""
    return any(holder.uid != saved.uid for holder in journal.rule_sets_with_slug(slug, saved.game))
