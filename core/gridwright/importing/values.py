"""Numbers, scores, times, ticks and dates as people write them. What cannot be read raises `ValueError`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import get_args

from dateutil import parser

from ..journal.records import name_key
from .plays import DateOrder

_BLANKS = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "null", "dnp", "absent"}
_PLACEHOLDER = re.compile(
    r"(?i)[(\[<]?(t\.?b\.?[acd]\.?|to be (announced|confirmed|decided|determined)|\?{2,}|-{3,}|\.{3}|…|_+|pending"
    r"|bye|vacant|cancell?ed|postponed|not (yet )?played( yet)?)\??[)\]>]?"
)
WON = {"w", "win", "won", "winner", "victory", "success", "sieg", "gewonnen", "victoire", "victoria"}
LOST = {"l", "loss", "lost", "lose", "loser", "defeat", "failure", "niederlage", "verloren", "défaite", "derrota"}
_YES = {*WON, *"x×✓✔✅☑☒*●yt", "yes", "true", "first", "1st"}
_YES |= {"j", "ja", "wahr", "oui", "vrai", "si", "sí", "sì", "sim", "verdadero", "vero", "waar", "tak", "да"}
_NO = {*LOST, *"☐✗✘❌nf", "no", "false", "second", "2nd", "3rd", "4th"}
_NO |= {"nein", "falsch", "non", "faux", "não", "falso", "nee", "onwaar", "nej", "nie", "нет"}

_GROUPED = {mark: re.compile(rf"[1-9][0-9]{{0,2}}([{mark}][0-9]{{3}})+") for mark in ".,"}
_TERM = r"[0-9]{1,9}(?:[.,][0-9]{1,17})*|[.,][0-9]{1,17}"
_SUM = re.compile(rf"[+-]?(?:{_TERM})(?:[+-](?:{_TERM}))*")
_DURATION = re.compile(r"(?:([0-9.,]+) ?h(?:ours?|rs?)?)? ?(?:([0-9.,]+) ?(?:m|mins?\.?|minutes?|')?)?")
_NUMERIC_DATE = re.compile(
    r"(?:[a-z]+\.?,? )?([0-9]{1,4})([-/. ]) ?([0-9]{1,2})\2 ?([0-9]{1,4})\.?(?:[ t,]+([0-9]{1,2}[:.].*))?"
)
_LARGEST = 1e9
_OLDEST_LIKELY_YEAR = 2020
_cached = lru_cache(maxsize=2**14)
"""A sheet has the same few names, scores and ticks in row after row."""


class Ambiguous(ValueError):
    """A number's point or comma could mark either decimals or thousands."""


@_cached
def is_blank(text: str) -> bool:
    return text.casefold() in _BLANKS or is_placeholder(text)


def is_placeholder(text: str) -> bool:
    """Whether a cell stands for something that is still to come, as `TBD` does."""
    return bool(_PLACEHOLDER.fullmatch(text))


@_cached
def tick(text: str) -> bool | None:
    """Yes or no; None if it is neither. In a column of places or of turn order, only 1 is yes."""
    word = text.casefold().removesuffix("\ufe0f")  # It makes an emoji of the mark before it.
    if re.fullmatch(r"[0-9]{1,2}([.,]0+)?", word):
        return float(word.replace(",", ".")) == 1
    return True if word in _YES else False if word in _NO or word in _BLANKS else None


@_cached
def whole(text: str) -> int | None:
    """A number that counts something, such as `3`, `3.0`, `#3` or `3rd`."""
    found = re.fullmatch(r"#?([0-9]{1,15})(?:[.,]0*|st|nd|rd|th)?", name_key(text))
    return int(found[1]) if found else None


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that these numbers show to be the decimal one, if any does and they agree."""
    marks = {mark for text in texts for mark in re.findall(r"^[+-]?[0-9]+([.,])(?:[0-9]{1,2}|[0-9]{4,})$", text)}
    return marks.pop() if len(marks) == 1 else None


def _number(text: str, decimal: str | None) -> float:
    marks = re.findall(r"[.,]", text)
    if len(marks) == 1 and _GROUPED[marks[0]].fullmatch(text):
        if decimal is None:
            raise Ambiguous(f"the {'comma' if marks == [','] else 'point'} could mark decimals or thousands")
        return float(text.replace(marks[0], "." if marks[0] == decimal else ""))
    units, _, fraction = text.rpartition(marks[-1]) if marks and marks.count(marks[-1]) == 1 else (text, "", "")
    if any(mark in units and not _GROUPED[mark].fullmatch(units) for mark in ".,"):
        raise ValueError(text)
    return float(f"{re.sub('[.,]', '', units) or 0}.{fraction or 0}")


@_cached
def score(text: str, decimal: str | None = None, *, arithmetic: bool = False) -> tuple[float | None, str | None]:
    """A score, and its text unless that is a plain number. Without `arithmetic`, `21-18` is no subtraction."""
    if is_blank(text):
        return None, None
    if text.isascii() and text.isdigit() and len(text) < 10:
        return float(text), None
    bare = re.sub(r" ?(points?|pts?\.?|vps?)$", "", name_key(text).replace("−", "-").removeprefix("="))
    if re.fullmatch(r"-?[0-9](\.[0-9]+)?e[+-]?0?[0-8]", bare):  # A narrow column shows 2.6E+01.
        return float(bare), None
    bare = re.sub(r" ?([+-]) ?", r"\1", re.sub(r"(?<=[0-9])[ '’](?=[0-9]{3}\b)", "", bare))
    terms = re.findall(r"([+-]?)([^+-]+)", bare) if len(bare) < 200 and _SUM.fullmatch(bare) else []
    if terms and (len(terms) == 1 or arithmetic or "+" in bare or text.startswith("=")):
        try:
            total = round(sum(_number(term, decimal) * (-1 if sign == "-" else 1) for sign, term in terms), 9)
        except Ambiguous:
            raise
        except ValueError:
            return None, text[:200]
        if abs(total) <= _LARGEST:
            return total + 0.0, text if len(terms) > 1 else None
    return None, text[:200]


def is_score(text: str) -> bool:
    return score(text, ".")[0] is not None


def minutes(text: str, decimal: str | None = None) -> float | None:
    """A playing time in minutes, or None if it is blank or 0.

    `1:20` is refused, as it could be hours or minutes.
    So is `12:30:00`, which is what a spreadsheet makes of twelve and a half minutes.
    """
    if is_blank(text):
        return None
    if clock := re.fullmatch(r"0?([0-4]):([0-5][0-9]):([0-5][0-9])", text):
        return round(int(clock[1]) * 60 + int(clock[2]) + int(clock[3]) / 60, 4) or None
    if len(text) > 40 or not (spoken := _DURATION.fullmatch(text.casefold())):
        raise ValueError(text)
    hours, rest = (_number(part, decimal) if part else 0 for part in spoken.groups())
    if (total := 60 * hours + rest) > 100_000:
        raise ValueError(text)
    return total or None


def readings(text: str) -> dict[DateOrder, date]:
    """The day that a text names, under each order in which it can be read. A time of day, and its zone, are ignored."""
    text, orders = text.casefold(), get_args(DateOrder)
    if re.fullmatch(r"[3-6][0-9]{4}([.,][0-9]+)?", text):  # A spreadsheet's own count of days.
        return dict.fromkeys(orders, date(1899, 12, 30) + timedelta(int(text[:5])))
    if not (parts := _NUMERIC_DATE.fullmatch(text)):
        return dict.fromkeys(orders, day) if (day := _in_words(text)) else {}
    one, two, three = parts[1], parts[3], parts[4]
    tried: dict[DateOrder, tuple[str, str, str]] = {"day-first": (three, two, one), "month-first": (three, one, two)}
    if len(one) == 4:
        tried = dict.fromkeys(orders, (one, two, three))
    elif len(three) <= 2:
        tried["year-first"] = (one, two, three)
    found = {}
    for order, (year, month, day_of_month) in tried.items():
        with suppress(ValueError):
            if len(year) == 2 or 1900 <= int(year) < 2200:
                found[order] = date(_full_year(int(year)), int(month), int(day_of_month))
    return found


def likely_orders(orders: list[DateOrder], dates: list[dict[DateOrder, date]]) -> list[DateOrder]:
    """The orders worth considering. Year-first is rare, so it stays only if it gives recent years, or fewer years."""
    usual: list[DateOrder] = [order for order in orders if order != "year-first"]
    if not (dates and usual) or usual == orders:
        return orders

    def oddness(order: DateOrder) -> tuple[bool, int]:
        years = {days[order].year for days in dates}
        return min(years) < _OLDEST_LIKELY_YEAR, len(years)

    return orders if oddness("year-first") < oddness(usual[0]) else usual


def _full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 70 else 1900)


class _FixedCentury(parser.parserinfo):
    """By itself, dateutil puts a year of two digits in the century that is nearest to today."""

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified else _full_year(year)


_PARSER = parser.parser(_FixedCentury())


def _in_words(text: str) -> date | None:
    """A date such as `1 March 2026`, or None. Parsing it with two defaults shows up any part that is missing."""
    if len(text) > 80 or not re.search(r"[a-z]{3}|^[0-9]{8}\b|^[0-9]{8}t", text):
        return None
    # dateutil would make a day out of the weekday, and a year out of a time such as 19.30.
    text = re.sub(
        r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?|(?<![0-9.:])[0-9]{1,2}\.[0-5][0-9](?![0-9.])( ?[ap]m| ?h)?",
        " ",
        text,
    )
    text = re.sub(r"\b(at|on)\b", " ", text)
    try:
        one, other = (_PARSER.parse(text, default=datetime(year, year, year), ignoretz=True).date() for year in (1, 5))
    except (ValueError, OverflowError, ArithmeticError):
        return None
    return one if one == other and 1900 <= one.year < 2200 else None
