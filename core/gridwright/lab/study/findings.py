"""A claim's verdict, from what its checks gave."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import isinf

from ...bots import DEFAULT_BOT
from ...engine import Metric, counted
from ..statistics import ALPHA, FEWEST_GAMES, Figure
from .answers import Answer, ClaimAnswer, overall
from .claims import HUNT, Claim, Setting
from .skill import Measured, answers_differ, disagreement, is_by_default_bot, played_by, question_of
from .wording import range_text


@dataclass(frozen=True)
class Checked:
    metric: Metric
    setting: Setting
    than: Setting | None
    expected: str
    above: float | None
    below: float | None
    figure: Figure
    """With `than`, this is the difference."""
    unfinished: int
    unsolved: int
    """Games that exact play could not finish. The interval allows for them."""
    verdict: Answer
    played: str = ""
    """Its settings in words."""

    @property
    def advice(self) -> str:
        if self.unsolved:
            games = f"{counted(self.unsolved, 'game')} could not be solved"
            if self.figure.value is None:
                return f"Exact play is out of reach here: {games}."
            if self.figure.low is None:
                return f"{games}, and the rest may not be typical, so there is no verdict."
            return f"{games}. The interval holds however they would have gone."
        if self.verdict != "unclear":
            return ""
        if self.metric is HUNT:
            return "A hunt cannot show that no quicker line exists."
        return (
            f"It takes at least {FEWEST_GAMES} games."
            if self.figure.n < FEWEST_GAMES
            else "Four times the games would halve the interval."
        )


@dataclass(frozen=True)
class Finding:
    name: str
    says: str
    """The designer's own note, which nothing tests."""
    tested: list[str]
    """What the verdict is about: a sentence for each of the claim's checks."""
    verdict: ClaimAnswer
    checks: list[Checked]
    notes: list[str]
    """Where the bots disagree, and whose games the verdict rests on."""
    can_check_stronger: bool

    def fails(self, level: ClaimAnswer) -> bool:
        """Whether it is that bad or worse. A claim that any bot refutes fails at every level."""
        worst = overall([self.verdict, *(it.verdict for it in self.checks if it.verdict == "refuted")])
        return overall([worst, level]) == worst


def checked(it: Measured, unfinished: int = 0, unsolved: int = 0) -> Checked:
    check = it.check
    above, below = (None if isinf(end) else end for end in (check.above, check.below))
    expected = check.expect or range_text(check, it.metric)
    return Checked(
        it.metric, check.setting, check.than, expected, above, below, it.figure, unfinished, unsolved, it.answer
    )


def finding(
    claim: Claim, own: Sequence[Measured], repeats: Sequence[Measured], shown: list[Checked], tested: Sequence[str] = ()
) -> Finding:
    """`repeats` are the strong bot's. They have few games, so one that is unclear leaves the verdict as it was."""
    questions: dict[Hashable, list[Measured]] = defaultdict(list)
    for it in [*own, *repeats]:
        questions[question_of(it.check)].append(it)
    alpha = ALPHA / max(sum(len(its) * (len(its) - 1) // 2 for its in questions.values()), 1)
    answers: list[ClaimAnswer] = []
    notes = []
    for its in questions.values():
        disputes = [disagreement(*pair) for pair in combinations(its, 2) if answers_differ(*pair, alpha)]
        counting = [it for it in its if it in own or it.answer == "refuted"]
        answers.append("depends-on-skill" if disputes else overall([it.answer for it in counting]))
        notes += disputes
    verdict = overall(answers)
    deciding = [its for its, answer in zip(questions.values(), answers, strict=True) if answer == verdict]
    if verdict in ("supported", "refuted"):
        notes += _default_bot_alone(verdict, deciding)
    can_check = not repeats and any(is_by_default_bot(it.check) for it in own)
    return Finding(claim.name, claim.says, list(tested), verdict, shown, notes, can_check)


def _default_bot_alone(verdict: ClaimAnswer, deciding: Sequence[Sequence[Measured]]) -> list[str]:
    """Notes to say that a verdict rests on the default bot alone, if it does.

    One refuted question is enough to refute a claim, but support needs every one.
    """
    alone = [its for its in deciding if all(is_by_default_bot(it.check) for it in its if it.answer == verdict)]
    is_wholly = len(alone) == len(deciding)
    if not alone or (verdict == "refuted" and not is_wholly):
        return []
    others = (it for its in alone for it in its if not is_by_default_bot(it.check))
    return [
        f"{'This verdict' if is_wholly else 'Part of this verdict'} rests on {DEFAULT_BOT} alone.",
        *dict.fromkeys(
            f"{counted(it.figure.n, 'game')} of {played_by(it.check.setting)} did not confirm it." for it in others
        ),
    ]
