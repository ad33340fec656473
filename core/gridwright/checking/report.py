"""What a check tells a plugin's author."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from .audit import Fault

_TITLES = {
    "load": "It does not load",
    "crash": "It crashes",
    "hang": "It hangs",
    "recursion": "A rule calls itself",
    "score": "A score is far too large",
    "endless": "A game never ends",
    "unplayable": "Nobody can move",
    "mutation": "An old state changes",
    "randomness": "It is random outside a chance step",
    "disagreement": "Listing and checking disagree",
    "leak": "A secret leaks",
    "order": "The order of placements matters",
    "draw": "A game is drawn",
    "no-effect": "It changes nothing",
}


@dataclass
class CheckReport:
    name: str
    games: int = 0
    rule_sets: int = 0
    faults: list[Fault] = field(default_factory=list)
    """At most one of each kind."""
    skipped: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the check could not tell."""
    refusals: list[str] = field(default_factory=list)
    """The games that refuse a variant for any game, each with the reason."""
    folder: Path | None = None

    def __str__(self) -> str:
        parts = [f"{_TITLES[fault.kind]}: {fault.message}{self._way_to(fault)}" for fault in self.faults]
        parts += [
            "\n".join(f"Warning: {it}" for it in self.warnings),
            "\n".join(f"Note: {it}" for it in self.notes),
            "\n".join(f"Skipped {it}" for it in self.skipped),
            "\n".join(f"Not for {it}" for it in self.refusals),
        ]
        if any(fault.kind in ("hang", "recursion") and self.name not in fault.plugins for fault in self.faults):
            outcome = "could not be checked, since another plugin never answers. Mend or remove that one first."
        elif self.faults:
            outcome = "failed."
        elif self.skipped and len(self.skipped) == self.rule_sets:
            outcome = "could not be checked, since every rule set fails without it too."
        else:
            outcome = f"passed: {self.games} games under {self.rule_sets} rule sets."
        return "\n\n".join([*filter(None, parts), f"{self.name} {outcome}"])

    def _way_to(self, fault: Fault) -> str:
        if not fault.players:
            return ""
        arguments = [json.dumps(text) for text in (fault.rules, *fault.actions)]
        if fault.players != 2:
            arguments.append(f"players={fault.players}")
        if self.folder:
            arguments.append(f"plugins=gridwright.Registry.installed({json.dumps(str(self.folder))})")
        return f"\n  To get there: gridwright.testing.play({', '.join(arguments)})"
