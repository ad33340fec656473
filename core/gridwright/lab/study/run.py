"""Running a study: every claim's games at once, and then an answer to each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import isinf
from pathlib import Path

from ...bots.expert import Expert
from ...engine import GridwrightError, Metric, Registry, Rules, quoted, suggestion
from ..applicability import check_applies
from ..hunt.run import SECONDS
from ..hunt.search import quickest_lines
from ..probes import PROBES, measurable
from ..sample import WINS, Sample
from ..simulation.exact_play import NoExactPlay, check_exact_play
from ..simulation.plan import Plan, plan_for, usual_count
from ..simulation.simulator import Progress, Simulator
from ..statistics import ALPHA, Figure
from .answers import judged, judged_hunt
from .claims import HUNT, BadStudy, Check, Claim, Setting
from .findings import Checked, Finding, checked, finding
from .skill import Measured, is_by_default_bot, with_strong_bot
from .wording import played_text, statement

_EXACT_GAMES_TO_TRY = 4


def bundled(plugins: Registry) -> dict[str, str]:
    """The text of each installed plugin's own study, by the plugin's name."""
    found = {}
    for plugin in plugins.plugins:
        if plugin.declaration and plugin.declaration.claims:
            try:
                found[plugin.name] = Path(plugin.declaration.claims).read_text(encoding="utf-8")
            except (OSError, TypeError, ValueError) as error:
                found[plugin.name] = f"# The claims of {plugin.name} cannot be read: {error}"
    return found


class Study:
    def __init__(
        self,
        load: Callable[[str], Rules],
        claims: Sequence[Claim],
        games: int | None = None,
        stronger: bool = False,
        label: Callable[[str], str] = str,
    ) -> None:
        """Refuses, before any game is played, a claim that could not be measured.

        `load` looks rules up, and `label` names them. With `stronger`, the strong bot repeats the default bot's checks.
        """
        self.claims = [
            replace(claim, checks=[replace(check, games=games or check.games) for check in claim.checks])
            for claim in claims
        ]
        self._label = label
        self._tested: list[list[str]] = []
        self._repeats: list[list[Check]] = []
        self._metrics: dict[Check, Metric] = {}
        self._plans: dict[Check, list[Plan]] = {}
        for claim in self.claims:
            try:
                self._repeats.append(_repeats(load, claim) if stronger else [])
                for check in [*claim.checks, *self._repeats[-1]]:
                    self._prepare(load, check)
                self._tested.append([statement(check, self._metrics[check], label) for check in claim.checks])
            except GridwrightError as error:
                raise BadStudy(f"{claim.name}: {error}") from error

    def _prepare(self, load: Callable[[str], Rules], check: Check) -> None:
        for setting in check.settings:
            rules = load(setting.rules)
            players = setting.players or usual_count(rules.player_counts, len(setting.bots))
            check_applies(check.metric, rules, players)
            known = measurable([rules], players) | {WINS.name: WINS, HUNT.name: HUNT}
            if check.metric == WINS.name and len(set(setting.bots)) < 2:
                raise BadStudy('wins needs two different bots, such as bots = ["greedy", "random"]')
            if check.metric not in known:
                raise BadStudy(f"{setting.rules} has no metric {quoted(check.metric)}{suggestion(check.metric, known)}")
        metric = self._metrics[check] = known[check.metric]
        if metric.kind != "mean" and any(abs(end) > 1 and not isinf(end) for end in (check.above, check.below)):
            raise BadStudy(f"{metric.name} is a share, so write 0.55 for 55%")
        probes = (metric.name,) if metric.name in PROBES else ()
        self._plans[check] = [replace(_plan(load(it.rules), it, check), probes=probes) for it in check.settings]
        if check.than and self._plans[check][0].spec == self._plans[check][1].spec:
            self._plans[check][1] = replace(self._plans[check][1], stream=1)

    def run(self, simulator: Simulator, progress: Progress) -> list[Finding]:
        hunted = [check for check in self._plans if check.metric == HUNT.name]
        wanted = list(dict.fromkeys(plan for check, its in self._plans.items() if check not in hunted for plan in its))
        parts = len(hunted) + 4 * len(wanted)
        played = _played(simulator, wanted, lambda done, of: progress(4 * len(wanted) * done / of, parts))
        turns = {}
        for at, check in enumerate(hunted, 4 * len(wanted)):
            line = quickest_lines(
                simulator.workers, self._plans[check][0], SECONDS, partial(_within, progress, at, parts)
            ).quickest
            turns[check] = line.turns if line else None
        findings = []
        for claim, repeats, tested in zip(self.claims, self._repeats, self._tested, strict=True):
            # A claim falls if any check does, so their intervals are widened for their number.
            count = len(claim.checks)
            own = [self._measured(check, played, turns, ALPHA / count) for check in claim.checks]
            repeated = [self._measured(check, played, turns, ALPHA / (count + len(repeats))) for check in repeats]
            shown = [self._checked(it, played) for it in [*own, *repeated]]
            findings.append(finding(claim, own, repeated, shown, tested))
        return findings

    def _measured(
        self, check: Check, played: dict[Plan, Sample], turns: dict[Check, int | None], alpha: float
    ) -> Measured:
        metric, plans = self._metrics[check], self._plans[check]
        if check in turns:
            return Measured(check, metric, Figure(turns[check], None, None, 1), judged_hunt(check, turns[check]))
        tally, *other = (played[plan].tally(metric.name) for plan in plans)
        unsolved = [played[plan].played - played[plan].n if plan.exact else 0 for plan in plans]
        found, answer = judged(check, metric, tally, other[0] if other else None, alpha, unsolved)
        return Measured(check, metric, found, answer, None if other or any(unsolved) else tally)

    def _checked(self, measured: Measured, played: dict[Plan, Sample]) -> Checked:
        plans = [] if measured.metric is HUNT else self._plans[measured.check]
        unfinished, unsolved = (
            sum(played[plan].played - played[plan].n for plan in plans if plan.exact is exact)
            for exact in (False, True)
        )
        return replace(checked(measured, unfinished, unsolved), played=played_text(measured.check, self._label))


def _repeats(load: Callable[[str], Rules], claim: Claim) -> list[Check]:
    """The strong bot's form of each of the default bot's checks, unless the claim has it already."""
    repeats = (
        with_strong_bot(check, load(check.setting.rules).registry.name_of(Expert))
        for check in claim.checks
        if is_by_default_bot(check)
    )
    own = {replace(check, games=0) for check in claim.checks}
    return [check for check in dict.fromkeys(repeats) if replace(check, games=0) not in own]


def _plan(rules: Rules, setting: Setting, check: Check) -> Plan:
    plan = plan_for(rules, setting.bots, check.games, setting.players, check.seed)
    if setting.exact:
        try:
            check_exact_play(rules, plan.names(0))
        except NoExactPlay as error:
            raise BadStudy(
                f"exact play is out of reach in {setting.rules}: {error}. Leave out `exact`, and name a strong bot"
            ) from None
    return replace(plan, exact=setting.exact)


def _played(simulator: Simulator, plans: Sequence[Plan], progress: Progress) -> dict[Plan, Sample]:
    """A sample for each plan. Exact play is given up if none of its first few games is solved: each takes minutes."""
    played, planned = {}, sum(plan.games for plan in plans)
    for plan in (plan for plan in plans if plan.exact):
        few = replace(plan, games=min(plan.games, _EXACT_GAMES_TO_TRY))
        (sample,) = simulator.run_with([few], lambda done, _: progress(done, planned))
        if not sample.n:
            played[plan] = sample
    rest = [plan for plan in plans if plan not in played]
    return played | dict(zip(rest, simulator.run_with(rest, progress) if rest else [], strict=True))


def _within(progress: Progress, part: int, parts: int, done: float, of: float) -> None:
    progress(part + done / of, parts)
