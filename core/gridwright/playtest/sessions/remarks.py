"""Finding what people said about a rule set, in notes and in feedback."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ...journal.records import name_key
from ...journal.summaries import ALL_DAYS, Days
from ..bench.bench import Bench
from ..bench.errors import invalid_field
from ..bench.rule_labels import Labels
from .feedback import questions_under


@dataclass(frozen=True)
class Remark:
    """Something that was said: a note on a turn or on a whole game, or an answer in a player's own words."""

    session: int
    text: str
    author: str | None
    tag: str | None = None
    step: int | None = None
    about: str = ""


def search(bench: Bench, words: str = "", tag: str | None = None, rules: str | None = None) -> list[Remark]:
    """The remarks that hold every one of these words, the latest game's first."""
    with invalid_field("rules"):
        among = [bench.snapshot(rules)] if rules else [snapshot for snapshot, _ in bench.journal.rules_in_use()]
    label, wanted = Labels(bench), _searchable(words).split()
    return _in_order(
        replace(it, about=", ".join(filter(None, [label(snapshot), it.about])))
        for snapshot in {snapshot.rules_id: snapshot for snapshot in among}.values()
        for it in _remarks(bench, snapshot.rules_id)
        if tag in (None, it.tag)
        and all(word in _searchable(f"{it.text} {it.tag or ''} {it.author or ''}") for word in wanted)
    )


def _searchable(text: str) -> str:
    """Without case or accents, so that "cafe" finds "Café"."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name_key(text)))


def _remarks(bench: Bench, rules_id: str) -> Iterator[Remark]:
    questions = questions_under(bench.journal, rules_id)
    for session, _, note in bench.journal.turn_notes(rules_id):
        # Turn 0 is both a game's set-up and all of a game on paper, so it goes unnamed.
        yield Remark(session, note.text, note.author, note.tag, note.step, f"turn {note.turn}" if note.turn else "")
    for it in bench.journal.answers(rules_id):
        if it.question in questions and not questions[it.question].choices:
            yield Remark(it.session, str(it.answer), it.name, about=questions[it.question].text)
    for session, text in bench.journal.session_notes(rules_id):
        yield Remark(session, text, None)


def _in_order(remarks: Iterable[Remark]) -> list[Remark]:
    return sorted(remarks, key=lambda it: (-it.session, it.step is None, it.step))


@dataclass(frozen=True)
class RemarksAndRefusals:
    """What was said and refused under one rule set, in any game, even one that no figure counts."""

    refusals: Sequence[tuple[str, int, int]]
    remarks: Sequence[Remark]
    more: int
    """How many older remarks are left out."""


def remarks_and_refusals(bench: Bench, rules_id: str, most: int, days: Days = ALL_DAYS) -> RemarksAndRefusals:
    remarks = _in_order(_remarks(bench, rules_id))
    if days != ALL_DAYS:
        within = {game.id for game in bench.journal.outcomes(rules_id, traces=False, days=days)}
        remarks = [remark for remark in remarks if remark.session in within]
    return RemarksAndRefusals(bench.journal.refusals(rules_id, days), remarks[:most], len(remarks[most:]))
