"""How each sheet was last read, kept for its next copy."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from .journal import Journal


@dataclass(frozen=True)
class SheetMapping:
    hints: Mapping[str, Any]
    """What a person said, by the names of the `import` command's options."""
    import_id: int
    first_play: str
    """A key that tells a longer copy of the sheet from another with the same headings."""


def has_mappings(journal: Journal) -> bool:
    with journal.reading() as db:
        return bool(db.execute("SELECT 1 FROM mappings").fetchone())


def mapping_of(journal: Journal, sheet: str) -> SheetMapping | None:
    with journal.reading() as db:
        row = db.execute("SELECT hints FROM mappings WHERE sheet = ?", [sheet]).fetchone()
    return SheetMapping(**json.loads(row[0])) if row else None


def set_mapping(journal: Journal, sheet: str, mapping: SheetMapping) -> None:
    with journal.writing() as db:
        db.execute("INSERT OR REPLACE INTO mappings VALUES (?, ?)", [sheet, json.dumps(asdict(mapping))])
