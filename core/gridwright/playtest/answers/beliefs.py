"""Keeping a team's beliefs in the journal, and having bots test them."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ...bots import DEFAULT_BOT
from ...engine import GridwrightError, Metric, listed, quoted
from ...journal.records import Belief, BeliefFigure, BeliefTest, Snapshot, digest
from ...journal.tweaked_rules import with_tweaks
from ...lab.bot_strength import strength_of
from ...lab.expectation import BadExpectation, Direction, Expectation
from ...lab.metrics import METRICS, PEOPLE_ONLY
from ...lab.probes import measurable
from ...lab.sample import KNOWN_ON_PAPER
from ...lab.simulation.plan import code_of, usual_count
from ...lab.simulation.simulator import Progress, Simulator
from ...lab.study.claims import GAMES, MOST_GAMES, Check, Claim, Setting
from ...lab.study.findings import Finding
from ..bench.bench import Bench
from ..bench.errors import Invalid, NotFound, invalid_field
from ..bench.rule_labels import Labels
from ..bench.uncoded import is_uncoded
from . import questions
from .belief_evidence import replaces

MOST_BELIEFS = 200
"""Of one game."""

_DECIMALS = 9
_NOT_STORED = "The belief keeps the verdict that it had, which rests on stronger play or on more games."


def keep(
    bench: Bench,
    rules: str,
    metric: str,
    players: int | None = None,
    above: float | None = None,
    below: float | None = None,
    expect: Direction | None = None,
    than: str | None = None,
    note: str = "",
) -> Belief:
    """Store a belief. If the journal has it already, that one is brought back, and takes any note."""
    own, other = _rules(bench, rules, "rules"), _rules(bench, than, "than") if than else None
    above, below = (None if end is None else round(end, _DECIMALS) + 0.0 for end in (above, below))
    asked = Belief("", own, metric, players or usual_count(own.player_counts), above, below, expect, other, note)
    _validate(bench, asked)
    asked = replace(asked, uid=_identity(asked, _stored_rules(asked)))

    def pooled_identity(belief: Belief) -> str:
        return _identity(belief, map(bench.pooled, _stored_rules(belief)))

    with bench.journal.writing():
        held = [belief for belief in bench.journal.beliefs() if belief.snapshot.game == own.game]
        wanted = pooled_identity(asked)
        same = next((belief for belief in held if belief.uid == asked.uid or pooled_identity(belief) == wanted), asked)
        if sum(not belief.removed for belief in held if belief.uid != same.uid) >= MOST_BELIEFS:
            raise Invalid("rules", f"{own.title} has {MOST_BELIEFS} beliefs already; remove one that is settled")
        bench.journal.put_belief(kept := replace(same, note=note or same.note, removed=False, import_id=None))
    return kept


def _rules(bench: Bench, reference: str, field: str) -> Snapshot:
    with invalid_field(field):
        if not is_uncoded(written := bench.written(reference)):
            bench.rules_of(written)  # Refuses an old revision, which bots would answer with the installed one.
    return written


def _stored_rules(belief: Belief) -> list[Snapshot]:
    return [belief.snapshot, belief.than] if belief.than else [belief.snapshot]


def _identity(belief: Belief, rules: Iterable[Snapshot]) -> str:
    """A hash of a belief's rules, players and expectation, which equal beliefs share.

    It leaves out the plugins' revisions, and the bot and games of any test.
    """
    specs = [[snapshot.spec, *(plugin.maker for plugin in snapshot.plugins)] for snapshot in rules]
    return digest(json.dumps([specs, belief.metric, belief.players, belief.above, belief.below, belief.expect]))


def _validate(bench: Bench, belief: Belief) -> None:
    """Raise `Invalid` if no games could answer the belief."""
    label = Labels(bench)
    own, *others = rule_sets = rules_now(bench, belief)
    if any(other.rules_id == own.rules_id for other in others):
        raise Invalid("than", "those are the same rules; choose others to set them against")
    for rules in rule_sets:
        if belief.players not in rules.player_counts:
            counts = listed(rules.player_counts, "or")
            raise Invalid("players", f"{label(rules)} is for {counts} players, not {belief.players}")
        with invalid_field("rules"):
            known = measures(bench, rules, belief.players)
        if belief.metric not in known:
            title = _metric(bench, belief, own).title
            raise Invalid("metric", f"{quoted(title)} cannot be measured in {label(rules)}; choose another measure")
    try:
        check_of(bench, belief).expected.validate(is_comparison=bool(others))
    except BadExpectation as error:
        raise Invalid(error.field, str(error)) from None


def measures(bench: Bench, rules: Snapshot, players: int | None = None) -> dict[str, Metric]:
    """The metrics that a belief about these rules can use, by name: those of bots' games and of logged games."""
    if is_uncoded(rules):
        return {name: metric for name, metric in METRICS.items() if name in KNOWN_ON_PAPER}
    return measurable([bench.rules_of(rules)], players) | {name: METRICS[name] for name in sorted(PEOPLE_ONLY)}


def rules_now(bench: Bench, belief: Belief) -> list[Snapshot]:
    """A belief's rules and any that it compares them with: at the installed revisions, or else as stored."""

    def at_this_revision(stored: Snapshot) -> Snapshot:
        if not (stored.paper or bench.namesakes(stored.plugins)):
            with suppress(GridwrightError):
                return with_tweaks(bench.snapshot_of(bench.rules(stored.full_spec)), stored.tweaks)
        return stored

    return [bench.reworded(bench.pooled(at_this_revision(bench.pooled(rules)))) for rules in _stored_rules(belief)]


def find(bench: Bench, uid: str) -> Belief:
    if not (belief := bench.journal.belief(uid)):
        raise NotFound("that belief is not in this journal")
    return belief


def edit(bench: Bench, uid: str, note: str | None = None, removed: bool | None = None) -> None:
    """Change a belief's note, or remove or restore it. Its verdict stays."""
    with bench.journal.writing():
        belief = find(bench, uid)
        note, removed = belief.note if note is None else note, belief.removed if removed is None else removed
        bench.journal.put_belief(replace(belief, note=note, removed=removed))


def why_untestable(bench: Bench, belief: Belief) -> str | None:
    """A sentence that says why bots cannot test the belief, or None if they can."""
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


def code_hash(bench: Bench, belief: Belief, bots: Iterable[str]) -> str:
    """A hash of all the code that a test by these bots would run."""
    names = list(bots)
    return digest(*(code_of(bench.rules_of(rules), names) for rules in rules_now(bench, belief)))


def is_stale(bench: Bench, belief: Belief) -> bool:
    """Whether it has a verdict from other code than today's."""
    if not belief.test:
        return False
    try:
        return code_hash(bench, belief, (figure.bot for figure in belief.test.figures)) != belief.test.code
    except GridwrightError:
        return True


def check_of(bench: Bench, belief: Belief, bot: str = DEFAULT_BOT, games: int = GAMES) -> Check:
    """A stored belief as a study's check."""
    rule_sets = rules_now(bench, belief)
    expected = Expectation(_metric(bench, belief, rule_sets[0]), belief.above, belief.below, belief.expect)
    own, *others = (Setting(rules.short_spec, (bot,), belief.players) for rules in rule_sets)
    return Check(expected, own, others[0] if others else None, games)


def _metric(bench: Bench, belief: Belief, rules: Snapshot) -> Metric:
    """The belief's metric. If its plugin has gone, it is rebuilt from what the last test stored."""
    known = METRICS
    with suppress(GridwrightError):
        known = known | measures(bench, rules)
    if belief.metric in known or not (test := belief.test):
        return known.get(belief.metric, Metric(belief.metric, belief.metric))
    is_mean = test.metric_kind not in ("rate", "share")
    return Metric(belief.metric, test.metric_title, kind="mean" if is_mean else "share", unit=test.metric_unit)


class BeliefTester:
    """Has bots test a belief. `bot`, `games` and `stronger` default to those of its last test.

    The default bot takes the place of a weaker one that was not named this time.
    """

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
        bot = bot or max([*(figure.bot for figure in last[:1]), DEFAULT_BOT], key=strength_of)
        games = games or (min(max(last[0].games, 1), MOST_GAMES) if last else GAMES)
        claims = [Claim("Your belief", belief.note, [check_of(bench, belief, bot, games)])]
        self.study = questions.study(bench, claims, stronger=len(last) > 1 if stronger is None else stronger)

    def run(self, simulator: Simulator, progress: Progress) -> tuple[Finding, BeliefTest]:
        """Play, and store the verdict unless the belief has a better one. A test that is cut short stores nothing."""
        (finding,) = self.study.run(simulator, progress)
        test = self._test_from(finding)
        stale = self._belief.test if is_stale(self._bench, self._belief) else None
        progress(1, 1)  # Games that were played before report no progress, and this is where a cancelled job stops.
        journal = self._bench.journal
        with journal.writing():
            latest = journal.belief(self._belief.uid)
            if latest and (not latest.test or latest.test == stale or replaces(test, latest.test)):
                journal.put_belief(replace(latest, test=test))
            elif latest:
                finding = replace(finding, notes=[*finding.notes, _NOT_STORED])
        return finding, test

    def _test_from(self, finding: Finding) -> BeliefTest:
        figures = []
        for result in finding.checks:
            bot, games, figure = result.check.setting.bots[0], result.check.games, result.figure
            interval = (figure.value, figure.low, figure.high)
            figures.append(BeliefFigure(bot, games, figure.n, *interval, result.unfinished, result.verdict))
        metric = finding.checks[0].check.expected.metric
        code = code_hash(self._bench, self._belief, (figure.bot for figure in figures))
        advice = [finding.checks[0].advice] if finding.verdict == "unclear" else []
        notes = (*finding.notes, *filter(None, advice))
        return BeliefTest(finding.verdict, code, metric.title, metric.kind, metric.unit, tuple(figures), notes)


def add_stronger_games(bench: Bench, simulator: Simulator, game: str) -> None:
    """Bring a game's verdicts up to date with games that the strong bot has played since. No game is played."""
    for belief in bench.journal.beliefs():
        if belief.removed or belief.snapshot.game != game or not belief.test or is_stale(bench, belief):
            continue
        own, *repeats = belief.test.figures
        with suppress(GridwrightError):  # A belief that bots cannot test is listed with the reason.
            tester = BeliefTester(bench, belief, own.bot, stronger=False)
            if tester.study.strong_games_at_hand(simulator) > sum(figure.games for figure in repeats):
                tester.run(simulator, lambda *_: None)
