"""A claim's verdict, from the results of its checks."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

from ...engine import counted, listed
from ..bot_strength import NO_STRONGER_PLAY, kind_of, strongest_of
from ..statistics import ALPHA
from .answers import CheckResult, ClaimAnswer, overall
from .claims import Claim
from .skill import answers_differ, disagreement, is_by_quick_bots, is_short_repeat, played_by, question_of


@dataclass(frozen=True)
class Finding:
    name: str
    says: str
    """The designer's own note, which nothing tests."""
    tested: list[str]
    """What the verdict is about: a sentence for each of the claim's checks."""
    verdict: ClaimAnswer
    checks: list[CheckResult]
    notes: list[str]
    """Where the bots disagree, and whose games the verdict rests on."""
    can_check_stronger: bool

    def fails(self, level: ClaimAnswer) -> bool:
        """Whether the verdict is `level` or worse. A claim that any bot refutes fails at every level."""
        is_refuted = any(result.verdict == "refuted" for result in self.checks)
        return is_refuted or overall([self.verdict, level]) == self.verdict


def finding(
    claim: Claim,
    own: Sequence[CheckResult],
    repeats: Sequence[CheckResult],
    tested: Sequence[str] = (),
    *,
    is_at_best: bool = False,
) -> Finding:
    """`repeats` are the strong bot's. They have few games, so they count only where they have a verdict.

    With `is_at_best`, the strong bot would play no better.
    """
    by_question: dict[Hashable, list[CheckResult]] = defaultdict(list)
    for result in [*own, *repeats]:
        by_question[question_of(result.check)].append(result)
    groups = list(by_question.values())
    alpha = ALPHA / max(sum(comb(len(group), 2) for group in groups), 1)
    answers: list[ClaimAnswer] = []
    notes = []
    for group in groups:
        disputes = [disagreement(*pair) for pair in combinations(group, 2) if answers_differ(*pair, alpha)]
        clear_repeats = [result.verdict for result in group if result in repeats and result.verdict != "unclear"]
        # A repeat answers for the quick bots, but not for a check of the claim's own that has stronger play.
        standing = (
            result for result in group if result in own and not (clear_repeats and _is_undecided_by_quick_bots(result))
        )
        counting = [*clear_repeats, *(result.verdict for result in standing)]
        answers.append("depends-on-skill" if disputes else overall(counting))
        notes += disputes
    verdict = overall(answers)
    deciding = [group for group, answer in zip(groups, answers, strict=True) if answer == verdict]
    if verdict in ("supported", "refuted"):
        notes += _quick_bot_notes(verdict, deciding)
    if is_at_best:
        notes.append(f"There is no stronger play to check it against: {NO_STRONGER_PLAY}.")
    own_games = [result.check.games for result in own if is_by_quick_bots(result.check)]
    can_check = (
        bool(own_games)
        and not is_at_best
        and all(is_short_repeat(repeat.verdict, repeat.check.games, min(own_games)) for repeat in repeats)
    )
    return Finding(claim.name, claim.says, list(tested), verdict, [*own, *repeats], notes, can_check)


def _is_undecided_by_quick_bots(result: CheckResult) -> bool:
    return result.verdict == "unclear" and is_by_quick_bots(result.check)


def _quick_bot_notes(verdict: ClaimAnswer, deciding: Sequence[Sequence[CheckResult]]) -> list[str]:
    """Notes to say that a verdict rests on quick bots alone, if it does.

    One refuted question is enough to refute a claim, but support needs every one.
    """
    alone = [
        group
        for group in deciding
        if all(is_by_quick_bots(result.check) for result in group if result.verdict == verdict)
    ]
    is_wholly = len(alone) == len(deciding)
    if not alone or (verdict == "refuted" and not is_wholly):
        return []
    others = (result for group in alone for result in group if not is_by_quick_bots(result.check))
    deciders = (result for group in alone for result in group if result.verdict == verdict)
    bots = listed(dict.fromkeys(kind_of(strongest_of(result.check.bots)) for result in deciders))
    return [
        f"{'This verdict' if is_wholly else 'Part of this verdict'} rests on {bots} alone.",
        *dict.fromkeys(
            f"{counted(result.figure.n, 'game')} of {played_by(result.check.setting)} did not confirm it."
            for result in others
        ),
    ]
