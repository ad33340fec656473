"""The keys by which formats 1 and 2 knew a sheet's plays. Journals hold them, so they must never change."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache

from ...journal.records import name_key
from .. import values
from ..plays import Column
from .sheet import cell
from .tables import Row


class Origins:
    def __init__(self, columns: Sequence[Column], days: Mapping[str, date], decimal: str | None) -> None:
        self._headings = [(name_key(it.heading), it) for it in columns]
        self._days, self._decimal = days, decimal or "."
        self._seen = Counter[str]()
        self.plain = cache(self._plain)

    def of(self, rows: Sequence[Row]) -> str:
        """The next play's key: a hash of its normalised cells, and a count that tells identical plays apart."""
        said = [
            sorted((key, self.plain(text)) for key, it in self._headings if (text := cell(row, it))) for row in rows
        ]
        content = hashlib.sha256(repr(sorted(said)).encode()).hexdigest()[:32]
        self._seen[content] += 1
        return f"row:{content}:{self._seen[content]}"

    def _plain(self, text: str) -> str:
        """A cell as it is however the file was saved."""
        if text in self._days:
            return self._days[text].isoformat()
        score, written = values.score(text, self._decimal)
        return name_key(text) if written or values.is_placeholder(text) else str(score)
