"""Keeping a team's beliefs in the journal, and having bots test them."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Literal

from ...bots import DEFAULT_BOT
from ...engine import GridwrightError, Metric, listed, quoted
from ...journal.records import Belief, BeliefFigure, BeliefTest, Snapshot, digest
from ...lab.metrics import METRICS, PEOPLE_ONLY
from ...lab.probes import measurable
from ...lab.sample import KNOWN_ON_PAPER
from ...lab.simulation.plan import code_of, usual_count
from ...lab.simulation.simulator import Progress, Simulator
from ...lab.study.claims import GAMES, MOST_GAMES, Check, Claim, Setting
from ...lab.study.findings import Finding
from ...lab.study.skill import STRONGER_GAMES
from ..bench.bench import Bench
from ..bench.errors import Invalid, NotFound, invalid_field
from ..bench.rule_labels import Labels
from ..bench.uncoded import is_uncoded, with_tweaks
from . import questions

MOST_BELIEFS = 200
"""Of one game."""

_DECIMALS = 9


def keep(
    bench: Bench,
    rules: str,
    metric: str,
    players: int | None = None,
    above: float | None = None,
    below: float | None = None,
    expect: Literal["higher", "lower", "same"] | None = None,
    than: str | None = None,
    note: str = "",
) -> Belief:
    """Store a belief. If the journal has it already, that one is brought back, and takes any note."""
    own, other = _rules(bench, rules, "rules"), _rules(bench, than, "than") if than else None
    above, below = (None if end is None else round(end, _DECIMALS) + 0.0 for end in (above, below))
    asked = Belief("", own, metric, players or usual_count(own.player_counts), above, below, expect, other, note)
    _check(bench, asked)
    asked = replace(asked, uid=_identity(asked, _written(asked)))

    def once_pooled(it: Belief) -> str:
        return _identity(it, map(bench.pooled, _written(it)))

    with bench.journal.writing():
        held, wanted = [it for it in bench.journal.beliefs() if it.snapshot.game == own.game], once_pooled(asked)
        same = next((it for it in held if it.uid == asked.uid or once_pooled(it) == wanted), asked)
        if sum(not it.removed for it in held if it.uid != same.uid) >= MOST_BELIEFS:
            raise Invalid("rules", f"{own.title} has {MOST_BELIEFS} beliefs already; remove one that is settled")
        bench.journal.put_belief(kept := replace(same, note=note or same.note, removed=False, import_id=None))
    return kept


def _rules(bench: Bench, reference: str, field: str) -> Snapshot:
    with invalid_field(field):
        if not is_uncoded(written := bench.written(reference)):
            bench.rules_of(written)  # Refuses an old revision, which bots would answer with the installed one.
    return written


def _written(belief: Belief) -> list[Snapshot]:
    return [belief.snapshot, belief.than] if belief.than else [belief.snapshot]


def _identity(belief: Belief, rules: Iterable[Snapshot]) -> str:
    """A digest of what a belief says, by which the same belief is known again.

    Like a saved name, a belief is about a spec at any revision. Who plays, and how often, is part of a test.
    """
    specs = [[it.spec, *(plugin.maker for plugin in it.plugins)] for it in rules]
    return digest(json.dumps([specs, belief.metric, belief.players, belief.above, belief.below, belief.expect]))


def _check(bench: Bench, belief: Belief) -> None:
    ends, label = [end for end in (belief.above, belief.below) if end is not None], Labels(bench)
    if bool(ends) == bool(belief.expect) or bool(belief.expect) != bool(belief.than):
        raise Invalid("expect", "a belief expects either a range of values, or else a difference from other rules")
    if len(ends) == 2 and ends[0] >= ends[1]:
        raise Invalid("below", "the upper end must be above the lower")
    own, *others = rule_sets = rules_now(bench, belief)
    if any(it.rules_id == own.rules_id for it in others):
        raise Invalid("than", "those are the same rules; choose others to set them against")
    for it in rule_sets:
        if belief.players not in it.player_counts:
            raise Invalid(
                "players", f"{label(it)} is for {listed(it.player_counts, 'or')} players, not {belief.players}"
            )
        with invalid_field("rules"):
            known = measures(bench, it, belief.players)
        if belief.metric not in known:
            title = metric.title if (metric := measures(bench, own).get(belief.metric)) else belief.metric
            raise Invalid("metric", f"{quoted(title)} cannot be measured in {label(it)}; choose another measure")
    if known[belief.metric].kind != "mean" and not all(0 <= end <= 1 for end in ends):
        raise Invalid("above", f"{quoted(known[belief.metric].title)} is a share, from 0% to 100%")


def measures(bench: Bench, rules: Snapshot, players: int | None = None) -> dict[str, Metric]:
    """What a belief about these rules can be about: what bots measure, and what a logged game gives."""
    if is_uncoded(rules):
        return {name: it for name, it in METRICS.items() if name in KNOWN_ON_PAPER}
    return measurable([bench.rules_of(rules)], players) | {name: METRICS[name] for name in sorted(PEOPLE_ONLY)}


def rules_now(bench: Bench, belief: Belief) -> list[Snapshot]:
    """Its rules, and any that they are set against, at the installed revisions. Failing that, as they were stored."""

    def at_this_revision(stored: Snapshot) -> Snapshot:
        if not (stored.paper or bench.namesakes(stored.plugins)):
            with suppress(GridwrightError):
                return with_tweaks(bench.snapshot_of(bench.rules(stored.full_spec)), stored.tweaks)
        return stored

    return [bench.reworded(bench.pooled(at_this_revision(bench.pooled(it)))) for it in _written(belief)]


def find(bench: Bench, uid: str) -> Belief:
    if not (belief := bench.journal.belief(uid)):
        raise NotFound("that belief is not in this journal")
    return belief


def set_removed(bench: Bench, uid: str, removed: bool) -> None:
    with bench.journal.writing():
        bench.journal.put_belief(replace(find(bench, uid), removed=removed))


def why_untestable(bench: Bench, belief: Belief) -> str | None:
    """Why bots cannot test it, as a sentence."""
    for rules in rules_now(bench, belief):
        if is_uncoded(rules):
            what = "A game on paper has" if rules.paper else "Rules in words have"
            return f"{what} no code, so bots cannot test this. The games that you log can."
        try:
            known = measures(bench, rules, belief.players)
        except GridwrightError as error:
            return f"Bots cannot play these rules here: {error}."
        if belief.metric not in known:
            return "These rules no longer have this measure, so bots cannot test it."
    return "Bots cannot measure this. The games that you log can." if belief.metric in PEOPLE_ONLY else None


def code_behind(bench: Bench, belief: Belief, bots: Iterable[str]) -> str:
    """Stands for all the code that a test by these bots would run."""
    names = list(bots)
    return digest(*(code_of(bench.rules_of(it), names) for it in rules_now(bench, belief)))


def check_of(bench: Bench, belief: Belief, bot: str = DEFAULT_BOT, games: int = GAMES) -> Check:
    own, *others = (Setting(it.short_spec, (bot,), belief.players) for it in rules_now(bench, belief))
    above, below = -inf if belief.above is None else belief.above, inf if belief.below is None else belief.below
    return Check(own, belief.metric, games, 0, above, below, belief.expect, others[0] if others else None)


class BeliefTester:
    """A belief that is ready for bots to test. Whatever is left out is as it was in the last test."""

    def __init__(
        self,
        bench: Bench,
        belief: Belief,
        bot: str | None = None,
        games: int | None = None,
        stronger: bool | None = None,
    ) -> None:
        if reason := why_untestable(bench, belief):
            raise Invalid("belief", reason)
        last = belief.test.figures if belief.test else ()
        self._bench, self._belief = bench, belief
        self._games = games or (min(max(last[0].games, 1), MOST_GAMES) if last else GAMES)
        check = check_of(bench, belief, bot or (last[0].bot if last else DEFAULT_BOT), self._games)
        claims = [Claim("Your belief", belief.note, [check])]
        self.study = questions.study(bench, claims, stronger=len(last) > 1 if stronger is None else stronger)

    def run(self, simulator: Simulator, progress: Progress) -> tuple[Finding, BeliefTest]:
        """Play, and store the verdict. A test that is cut short stores nothing."""
        (finding,) = self.study.run(simulator, progress)
        test = self._test_from(finding)
        progress(1, 1)  # Games that were played before report no progress, and this is where a cancelled job stops.
        journal = self._bench.journal
        with journal.writing():
            if latest := journal.belief(self._belief.uid):
                journal.put_belief(replace(latest, test=test))
        return finding, test

    def _test_from(self, finding: Finding) -> BeliefTest:
        figures = []
        for it, games in zip(finding.checks, [self._games, min(self._games, STRONGER_GAMES)], strict=False):
            interval = (it.figure.value, it.figure.low, it.figure.high)
            figures.append(BeliefFigure(it.setting.bots[0], games, it.figure.n, *interval, it.unfinished, it.verdict))
        metric, code = finding.checks[0].metric, code_behind(self._bench, self._belief, (it.bot for it in figures))
        notes = (*finding.notes, *filter(None, [finding.checks[0].advice]))
        return BeliefTest(finding.verdict, code, metric.title, metric.kind, metric.unit, tuple(figures), notes)
