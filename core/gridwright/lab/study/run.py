"""Running a study: every claim's games at once, and then an answer to each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...engine import GridwrightError, Registry, Rules, quoted, suggestion
from ..applicability import check_applies
from ..bot_strength import is_default_strongest
from ..hunt.run import SECONDS
from ..hunt.search import quickest_lines
from ..probes import PROBES, measurable
from ..sample import WINS, Sample
from ..simulation.exact_play import NoExactPlay, check_exact_play
from ..simulation.plan import Plan, plan_for
from ..simulation.simulator import Progress, Simulator
from ..statistics import ALPHA, FEWEST_GAMES, Figure
from .answers import CheckResult, judge_hunt, measure
from .claims import HUNT, BadStudy, Check, Claim, Setting
from .findings import Finding, finding
from .skill import is_at_best, is_by_quick_bots, strong_repeat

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

        `load` looks rules up, and `label` names them. With `stronger`, the strong bot repeats the quick bots' checks.
        Without it, any games that it has played already count beside the default bot's.
        """
        self.claims: list[Claim] = []
        self._stronger = stronger
        self._repeats: list[list[Check]] = []
        self._at_best: set[Check] = set()
        """The checks whose bots play as well as any bundled bot does."""
        self._plans: dict[Check, list[Plan]] = {}
        for claim in claims:
            try:
                checks = [_with_metric(load, replace(check, games=games or check.games)) for check in claim.checks]
                repeats = _repeats(load, checks, stronger)
                self._at_best |= {check for check in checks if is_at_best(check, load(check.setting.rules))}
                self._plans |= {check: _plans(load, check) for check in [*checks, *repeats]}
            except GridwrightError as error:
                raise BadStudy(f"{claim.name}: {error}") from error
            self.claims.append(replace(claim, checks=checks))
            self._repeats.append(repeats)
        self._labels = {setting: setting.in_words(label) for check in self._plans for setting in check.settings}

    def strong_games_at_hand(self, simulator: Simulator) -> int:
        """How many of the strong bot's games a run would use, if it needs to play nothing. Otherwise 0."""
        own = [plan for claim in self.claims for check in claim.checks for plan in self._plans[check]]
        strong = sum(self._kept_games(simulator, check) for repeats in self._repeats for check in repeats)
        return strong if strong and all(simulator.kept(plan).played >= plan.games for plan in own) else 0

    def _kept_games(self, simulator: Simulator, check: Check) -> int:
        """The games of each of a check's settings that have been played already, or 0 if they are too few to count."""
        games = min(simulator.kept(plan).played for plan in self._plans[check])
        return games if games >= FEWEST_GAMES else 0

    def _sized(self, simulator: Simulator, repeats: Sequence[Check]) -> list[Check]:
        """The repeats that are to count, each with all the games that have been played for it."""
        sized = []
        for check in repeats:
            if games := max(self._kept_games(simulator, check), check.games if self._stronger else 0):
                sized.append(replace(check, games=games))
                self._plans[sized[-1]] = [replace(plan, games=games) for plan in self._plans[check]]
        return sized

    def run(self, simulator: Simulator, progress: Progress) -> list[Finding]:
        all_repeats = [self._sized(simulator, repeats) for repeats in self._repeats]
        own_checks = [claim.checks for claim in self.claims]
        checks = list(dict.fromkeys(check for some in (*own_checks, *all_repeats) for check in some))
        hunted = [check for check in checks if check.is_hunt]
        wanted = list(dict.fromkeys(plan for check in checks if not check.is_hunt for plan in self._plans[check]))
        parts = len(hunted) + 4 * len(wanted)
        played = _played(simulator, wanted, lambda done, of: progress(4 * len(wanted) * done / of, parts))
        turns = {}
        for at, check in enumerate(hunted, 4 * len(wanted)):
            line = quickest_lines(
                simulator.workers, self._plans[check][0], SECONDS, partial(_within, progress, at, parts)
            ).quickest
            turns[check] = line.turns if line else None
        findings = []
        for claim, repeats in zip(self.claims, all_repeats, strict=True):
            # A claim falls if any check does, so their intervals are widened for their number.
            count = len(claim.checks)
            own = [self._result(check, played, turns, ALPHA / count) for check in claim.checks]
            repeated = [self._result(check, played, turns, ALPHA / (count + len(repeats))) for check in repeats]
            tested = [f"{check.expected.statement(self._labels_of(check))}." for check in claim.checks]
            findings.append(finding(claim, own, repeated, tested, is_at_best=self._at_best.issuperset(claim.checks)))
        return findings

    def _labels_of(self, check: Check) -> list[str]:
        return [self._labels[setting] for setting in check.settings]

    def _result(
        self, check: Check, played: dict[Plan, Sample], turns: dict[Check, int | None], alpha: float
    ) -> CheckResult:
        expected, plans, in_words = check.expected, self._plans[check], ", less ".join(self._labels_of(check))
        if check.is_hunt:
            quickest = turns[check]
            return CheckResult(check, Figure(quickest, None, None, 1), judge_hunt(expected, quickest), played=in_words)
        tallies = [played[plan].tally(expected.metric.name) for plan in plans]
        left_out = {plan: played[plan].played - played[plan].n for plan in plans}
        unsolved = [left_out[plan] if plan.exact else 0 for plan in plans]
        unfinished = sum(left_out[plan] for plan in plans if not plan.exact)
        figure = measure(expected.metric, tallies, alpha, unsolved)
        tally = None if check.than or any(unsolved) else tallies[0]
        return CheckResult(check, figure, expected.judge(figure), tally, unfinished, sum(unsolved), in_words)


def _with_metric(load: Callable[[str], Rules], check: Check) -> Check:
    """The check, with its metric looked up in its rules. Raises if they cannot measure it, or its range is unfit."""
    name = check.expected.metric.name
    for setting in check.settings:
        rules = load(setting.rules)
        players = setting.players_in(rules)
        check_applies(name, rules, players)
        known = measurable([rules], players) | {WINS.name: WINS, HUNT.name: HUNT}
        if name == WINS.name and len(set(setting.bots)) < 2:
            raise BadStudy('wins needs two different bots, such as bots = ["steady", "random"]')
        if name not in known:
            raise BadStudy(f"{setting.rules} has no metric {quoted(name)}{suggestion(name, known)}")
    expected = replace(check.expected, metric=known[name])
    expected.validate(is_comparison=bool(check.than))
    return replace(check, expected=expected)


def _repeats(load: Callable[[str], Rules], checks: Sequence[Check], stronger: bool) -> list[Check]:
    """The strong bot's form of the default bot's checks or, with `stronger`, of any quick bot's.

    One that is among the checks already is left out.
    """
    repeats = (
        strong_repeat(check, load(check.setting.rules))
        for check in checks
        if is_by_quick_bots(check) and (stronger or is_default_strongest(check.bots))
    )
    own = {replace(check, games=0) for check in checks}
    return [check for check in dict.fromkeys(repeats) if replace(check, games=0) not in own]


def _plans(load: Callable[[str], Rules], check: Check) -> list[Plan]:
    """A plan for each of a check's settings. Two with the same rules get different games."""
    name = check.expected.metric.name
    probes = (name,) if name in PROBES else ()
    plans = [replace(_plan(load(setting.rules), setting, check), probes=probes) for setting in check.settings]
    if check.than and plans[0].spec == plans[1].spec:
        plans[1] = replace(plans[1], stream=1)
    return plans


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
