"""Telling which of two journals' versions of a record is the later, field by field and without clocks.

Each change to a field adds a random id to that field's history. A value is later than another if its history holds
all of the other's. A field that has never been changed stores no history: its value's fingerprint stands for one.
"""

from __future__ import annotations

import json
import secrets
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from .records import digest

History: TypeAlias = Mapping[str, frozenset[str]]
"""The ids of the changes that led to each field's value."""

Whose: TypeAlias = Literal["mine", "theirs"]


def fingerprint(value: Any) -> str:
    """An id that every journal derives alike from this value. 3 and 3.0 have the same."""
    return digest(json.dumps(json.loads(json.dumps(value), parse_int=float), sort_keys=True))


@dataclass(frozen=True)
class Version:
    """A record as one journal has it. Everything in it is JSON data."""

    values: Mapping[str, Any]
    """By field. One that is left out is None."""
    history: History = field(default_factory=dict)
    details: Mapping[str, Any] = field(default_factory=dict)
    """What is never compared. A detail that is named for a field goes wherever that field's value goes."""

    def value(self, name: str) -> Any:
        return self.values.get(name)

    def changes(self, name: str) -> frozenset[str]:
        return self.history.get(name) or frozenset([fingerprint(self.value(name))])

    def fields(self, other: Version) -> list[str]:
        """Every field that either version has, or has had."""
        return list({**self.values, **other.values, **self.history, **other.history})

    def differences(self, other: Version) -> list[str]:
        return [name for name in self.fields(other) if self.value(name) != other.value(name)]

    def has_seen(self, other: Version, names: Iterable[str]) -> bool:
        """Whether it has taken account of all the other's changes to these fields."""
        return all(self.changes(name) >= other.changes(name) for name in names)

    def history_after_changing(self, names: Iterable[str]) -> History:
        change = secrets.token_hex(5)
        return {**self.history, **{name: self.changes(name) | {change} for name in names}}

    def with_fields_of(self, other: Version, names: Collection[str]) -> Version:
        """With these fields just as the other has them."""

        def mixed(own: Mapping[str, Any], others: Mapping[str, Any]) -> dict[str, Any]:
            kept = {name: it for name, it in own.items() if name not in names or name in others}
            return kept | {name: others[name] for name in names if name in others}

        return Version(
            mixed(self.values, other.values), mixed(self.history, other.history), mixed(self.details, other.details)
        )

    def having_seen(self, other: Version, names: Iterable[str]) -> Version:
        """With its own values, having taken account of the other's changes to these fields."""
        unseen = [name for name in names if not self.has_seen(other, [name])]
        return replace(self, history={**self.history, **{it: self.changes(it) | other.changes(it) for it in unseen}})

    def overruling(self, other: Version, names: Collection[str]) -> Version:
        """With its own values for these fields, which are now later than both."""
        seen = self.having_seen(other, names)
        return replace(seen, history=seen.history_after_changing(set(names).intersection(self.differences(other))))


def later(mine: Version, theirs: Version, names: Collection[str]) -> Whose | None:
    """Which is the later in these fields, taken as one. None if each has a change that the other has not seen."""
    i_have_seen, they_have_seen = mine.has_seen(theirs, names), theirs.has_seen(mine, names)
    return None if i_have_seen == they_have_seen else "mine" if i_have_seen else "theirs"
