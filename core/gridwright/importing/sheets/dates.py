"""A sheet's column of dates, all read in one order."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple, get_args

from .. import values
from ..plays import DateOrder, PossibleAnswer, Unreadable
from .sheet import Sheet, cell
from .tables import Row


class Dates(NamedTuple):
    days: dict[str, date]
    faults: dict[str, Unreadable]
    """For each text that is no date."""


def dates_of(sheet: Sheet, wanted: Iterable[Row]) -> Dates:
    """Each text in the date column of these rows. Raises `Unreadable` if the order of day and month is in doubt."""
    if (column := sheet.column("date")) is None:
        return Dates({}, {})
    first_rows: dict[str, Row] = {}
    for row in wanted:
        if not values.is_blank(text := cell(row, column)):
            first_rows.setdefault(text, row)
    given = sheet.hints.dates
    orders: list[DateOrder] = [given] if given else list(get_args(DateOrder))
    found, faults = {}, {}
    for text, row in first_rows.items():
        if not (days := values.readings(text)):
            faults[text] = sheet.fault(row, column, "is not a date with a day, a month and a year")
        elif not (possible := [order for order in orders if order in days]):
            reason = f"is not a {given} date" if given else "is not in the same order as the dates above it"
            faults[text] = sheet.fault(row, column, reason, "dates")
        else:
            found[text], orders = days, possible
    orders = values.likely_orders(orders, list(found.values()))
    for text, days in found.items():
        if len({days[order] for order in orders}) > 1:
            is_the_month = "month-first" in orders and days.get("day-first") != days["month-first"]
            doubt = f"day and {'month' if is_the_month else 'year'} could be either way round"
            answers = [
                PossibleAnswer(f"it is {days[order].day} {days[order]:%B %Y}", settings={"dates": order})
                for order in orders
            ]
            raise sheet.fault(first_rows[text], column, f"is ambiguous: {doubt}", "dates", answers)
    return Dates({text: days[orders[0]] for text, days in found.items()}, faults)
