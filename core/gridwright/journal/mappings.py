"""How each sheet was read, kept for its next copy."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from .journal import Journal


@dataclass(frozen=True)
class SheetMapping:
    hints: Mapping[str, Any]
    """What a person said, by the names of the `import` command's options."""
    import_id: int
    first_plays: Sequence[str]
    """Keys that tell a longer copy of the sheet from another with the same headings."""
    games: Sequence[str] = ()
    """The games that its plays were filed under."""
    accepted: Sequence[str] = ()
    """The guesses about it that a person agreed to."""


def has_mappings(journal: Journal) -> bool:
    with journal.reading() as db:
        return bool(db.execute("SELECT 1 FROM mappings").fetchone())


def mappings_of(journal: Journal, headings: str) -> list[SheetMapping]:
    """Those of the sheets whose headings have this key, latest first."""
    with journal.reading() as db:
        rows = db.execute("SELECT hints FROM mappings WHERE sheet LIKE ? || '%'", [headings]).fetchall()
    return sorted((_read(json.loads(content)) for (content,) in rows), key=lambda mapping: -mapping.import_id)


def add_mapping(journal: Journal, headings: str, mapping: SheetMapping) -> None:
    with journal.writing() as db:
        key = f"{headings}:{mapping.import_id}"
        db.execute("INSERT OR REPLACE INTO mappings VALUES (?, ?)", [key, json.dumps(asdict(mapping))])


def _read(stored: dict[str, Any]) -> SheetMapping:
    if "first_play" in stored:  # Format 2 kept the key of one play.
        stored["first_plays"] = [stored.pop("first_play")]
    return SheetMapping(**stored)
