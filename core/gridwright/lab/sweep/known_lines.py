"""The lines of play that a suggested rule has to stop."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ...engine import Replay, Rules
from ..hunt.beam import Line
from ..hunt.quick import first_line
from ..review.other_rules import judge
from ..shut_outs import shut_outs
from ..simulation.plan import Plan
from ..simulation.workers import Workers


@dataclass(frozen=True)
class KnownLine:
    rules: Rules
    """Those that it was played under."""
    players: int
    actions: Sequence[str]

    @property
    def turns_to_shut_out(self) -> int | None:
        return min((block.turns for block in shut_outs(Replay(self.rules, self.players, self.actions))), default=None)

    def gets_past(self, rules: Rules) -> bool | None:
        """Whether it still shuts someone out or, if it never did, plays just the same. None if that cannot be told."""
        judged = judge(self.rules, rules, self.players, self.actions)
        if judged.fate:
            return judged.fate.kind == "holds"
        return None if judged.outcome == "unknown" else judged.outcome == "allowed" and not judged.course


@dataclass
class KnownLines:
    """Each hunt adds what it finds, so that one search can rule out many rules."""

    workers: Workers
    while_waiting: Callable[[], None]
    within: int
    """The most turns of a shut-out that is hunted for."""
    lines: list[KnownLine] = field(default_factory=list)

    def any_gets_past(self, rules: Rules) -> bool:
        for index, line in enumerate(self.lines):
            self.while_waiting()
            if line.gets_past(rules):
                self.lines.insert(0, self.lines.pop(index))  # It is likely to get past the next rule too.
                return True
        return False

    def hunt(self, rules: Rules, plan: Plan, widest: int, *, afresh: bool = False) -> Line | None:
        """A shut-out of the default bot. A hunt that is made `afresh` repeats none of an earlier one's searches."""
        seeded = replace(plan, seed=plan.seed + afresh)
        if line := first_line(self.workers, seeded, widest, self.while_waiting, self.within):
            self.lines.insert(0, KnownLine(rules, plan.players, line.actions))
        return line
