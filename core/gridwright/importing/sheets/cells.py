"""Cells that hold more than a number or a date: teams, lists of scores, results and feedback."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from ...journal.records import name_key
from .. import values

DRAW = re.compile(r"(?i)draw|drawn|tie|tied|shared( win)?|both|unentschieden|remis|empate")
EVERYONE = re.compile(r"(?i)(all|every(one|body)|we|us|(the )?(players|team)|alle|tous|todos)( won| wins?)?")
NOBODY = re.compile(
    r"(?i)(no ?body|no[- ]?one|none|neither|(the )?game|niemand|keiner|personne|nadie)( won| wins)?|no winner"
    r"|(all|both|every(one|body)|we( all)?) lost"
)
TIEBREAK = re.compile(
    r"(?i)\s*[(\[,–-]?\s*\b((won )?(on|by|after|in|via) )?(an? |the )?(tie[ -]?break(er)?|by [0-9]+( points?)?)[)\]]?$"
)
"""A remark after a winner's name that leaves no doubt that they won."""
UNPLACED = re.compile(r"(?i)dnf|dq|out|last|forfeit(ed)?|resigned")
UNFINISHED = re.compile(
    r"(?i)\b(dnf|abandon(ed)?|aborted|unfinished|incomplete|cancell?ed|called off|cut short|gave up|stopped early"
    r"|(did not|didn['’]t|not|never) (finish|complete)(e?d)?|ran out of time|in progress)\b"
)
TOTALS = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt|averages?|avg|mean):?")
ANONYMOUS = re.compile(r"(?i).*anonym.*|anon\.?|guest|unknown|someone|stranger|visitor|player|tester|bot|ai|gast")
BETWEEN_NAMES = re.compile(r"(?i)\s*(?:[,;/&+\n]|\b(?:and|und|vs?)\b\.?)\s*")
BETWEEN_SIDES = re.compile(r"(?i)\s+(?:vs?\.?|versus|against|gegen)\s+")
BETWEEN_PARTNERS = re.compile(r"(?i)\s*[&+/]\s*|\s+(?:and|und|et|with)\s+")

_NUMBER = r"[-−]?[0-9]+(?:[.,][0-9]+)?"
_GAP = r"(?:[\s,;/&+|]|\b(?:and|vs?)\b\.?|[-–](?=\s|[^\W\d]))*"
_LENGTHS = {"short": "too short", "long": "too long", "ok": "right", "just right": "right", "about right": "right"}


def partners(text: str) -> list[str]:
    """The people in a cell such as `Red & Blue` or `Red, Blue and Green`. Commas alone make no team."""
    parts = BETWEEN_PARTNERS.split(text)
    if len(parts) < 2 or not all(parts):
        return [text]
    return [name for part in parts for name in re.split(r"\s*,\s*", part) if name]


@lru_cache(maxsize=4096)
def is_no_name(text: str) -> bool:
    """Whether a player's cell holds a word such as `TBD`, `nobody` or `draw`."""
    return values.is_placeholder(text) or name_key(text) in ("nobody", "no one", "none", "draw", "tie", "tied")


def has_finished(text: str) -> bool | None:
    """What a cell under `Status` or `Finished?` says; None if it is not understood."""
    if UNFINISHED.search(text) or text.casefold() == "playing":
        return False
    is_finished = text.casefold() in ("finished", "complete", "completed", "done", "played", "ok", *values.LOST)
    return is_finished or values.tick(text)


def place_in(text: str) -> int | None:
    """The place in `2`, `2nd` or `=2`."""
    return values.whole(re.sub(r"(?i)^(=|t-?|joint |tied )\s*(?=[0-9])|=$", "", text))


def says_draw(text: str) -> bool:
    return text.casefold() == "d" or bool(DRAW.fullmatch(text))


def is_result(text: str) -> bool:
    """Whether a cell can only be how a player finished, as `2nd` and `W` can, and `2` cannot."""
    is_ordinal = bool(place_in(text) and re.search(r"(?i)[0-9](st|nd|rd|th)", text))
    return is_ordinal or says_draw(text) or text.casefold() in values.WON or text.casefold() in values.LOST


def scores_in(text: str) -> list[str]:
    """The scores in `21-18` or `21, 18, 9`."""
    scores = re.split(r"\s*(?:[;/:–]|,(?=\s)|(?<=[0-9\s])-)\s*", text)
    return scores if len(scores) > 1 else text.split("," if "," in text else None)


def scores_by_name(text: str, known: Iterable[str] = ()) -> list[tuple[str, str]]:
    """The names and scores in `Red31+Blue24`, `Red: 31, Blue: 24` or `31 Red, 24 Blue`; none if it is not like that.

    A name can hold digits only if it is `known`.
    """
    if len(text) > 2000:
        return []
    names = [re.escape(name) for name in sorted(known, key=len, reverse=True)]
    name = "|".join([*names, r"[^\W\d](?:[^\d,;/+|:=()\n]{0,80}?[^\W\d]\.?)??"])
    for pair in (
        rf"(?P<name>{name})\s*(?:[:=(]|[-–]\s)?\s*(?P<score>{_NUMBER})(?: ?(?:points?|pts?|vp)\b)?\)?",
        rf"(?P<score>{_NUMBER})\s*\(?(?P<name>{name})\)?(?=\s*(?:$|[,;/&+|\n]|[-–]?\s*[0-9]))",
    ):
        found, at, pattern = [], 0, re.compile(f"(?i){pair}{_GAP}")
        while match := pattern.match(text, at):
            found.append((match["name"], match["score"]))
            at = match.end()
        if at == len(text) and not any(
            name_key(it) in ("player", "p", "seat", "pts", "points", "vp") for it, _ in found
        ):
            return found
    return []


def answer_to(question: str, text: str) -> int | str | None:
    """A cell as the answer to a feedback question, or None if it is not one."""
    word = name_key(text)
    if question == "again":
        return (
            None
            if (ticked := values.tick(text)) is None or (values.whole(text) or 0) > 1
            else "yes"
            if ticked
            else "no"
        )
    if question == "length":
        return word if word in _LENGTHS.values() else _LENGTHS.get(word)
    if question in ("worst", "change"):
        return text
    rating = re.fullmatch(r"([1-5])(?:[.,]0+| ?/ ?5| (?:out )?of 5| [-–(] ?\D+)?", word)
    return int(rating[1]) if rating else None
