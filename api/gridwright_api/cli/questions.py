"""`gridwright hunt`, `study` and `sweep`."""

from typing import Any

import click

from gridwright.bots import DEFAULT_BOT, STRONG_BOT
from gridwright.engine import counted, listed, quoted, suggestion
from gridwright.importing.files import decoded
from gridwright.importing.plays import Hints, Log
from gridwright.lab.formatting import estimate_text, figure_text, gap_unit, miss_text, sample_size, with_unit
from gridwright.lab.hunt import run as hunting
from gridwright.lab.probes import PROBES
from gridwright.lab.study.answers import ClaimAnswer
from gridwright.lab.study.claims import HUNT, LONGEST_STUDY, MOST_GAMES, BadStudy, Claim, Setting, read_study
from gridwright.lab.study.findings import Checked, Finding
from gridwright.lab.study.run import bundled
from gridwright.lab.study.skill import STRONGER_GAMES
from gridwright.lab.sweep import run as sweeping
from gridwright.playtest import beliefs, pins, questions, rule_sets
from gridwright.playtest.bench import Bench

from .. import replies
from ..requests.rule_sets import NewRuleSetSchema
from ..requests.simulations import HuntSchema, SweepSchema
from .lines import show_line, watch_address
from .paths import typed_path
from .shell import given, json_option, plain, progress_bar, show, show_json, show_verbatim, table, tell, with_bench
from .simulate import games_options, jobs_option, players_option, seed_option, simulator, workers_options

_STYLES = {"supported": "green", "refuted": "red", "unclear": "yellow", "depends-on-skill": "magenta"}


@click.command()
@click.argument("spec")
@click.option("--seconds", type=float, help=f"How long to search.  [default: {hunting.SECONDS}]")
@players_option
@click.option("--games", type=int, help=f"Games of the blocker bot against greedy.  [default: {hunting.GAMES}]")
@click.option("--pin", "title", metavar="TITLE", help="Pin the line that it finds as an exploit.")
@seed_option
@jobs_option
@json_option
@with_bench
def hunt(bench: Bench, spec: str, title: str | None, jobs: int | None, as_json: bool, **options: Any) -> None:
    """Can it be broken? Search the rolls and moves for the quickest shut-out."""
    asked = given(HuntSchema(), rules=spec, **options)
    title = None if title is None else pins.checked_title(title)
    with progress_bar("Hunting") as advance:
        found = questions.hunt(bench, simulator(bench, jobs), advance, **asked)
    if title and found.actions:
        tell(pins.pin_line(bench, spec, found.players, found.actions, "hunt", title).summary)
    elif title:
        tell("It found no line to pin.")
    if as_json:
        return show_json(replies.HuntSchema(), found)
    show(plain(f"{found.label}: {found.summary[0]}", "bold"), *found.summary[1:])
    if found.actions:
        show_line(bench.rules(spec), found.players, found.actions)
    rows = table("The blocker bot against greedy", "")
    for name, figure in found.in_play.items():
        rows.add_row(plain(PROBES[name].title), plain(figure_text(PROBES[name], figure)))
    return show("", rows)


@click.command()
@click.argument("file", required=False)
@click.option("--claim", "names", multiple=True, metavar="NAME", help="Only this claim. It can be repeated.")
@click.option("--kept", is_flag=True, help="Test the journal's beliefs again, and keep their verdicts.")
@click.option("--games", type=click.IntRange(1, MOST_GAMES), help="Games for every check, whatever the file says.")
@click.option(
    "--stronger", is_flag=True, help=f"Repeat {DEFAULT_BOT}'s checks with {STRONG_BOT}, on {STRONGER_GAMES} games each."
)
@click.option(
    "--fail-on",
    type=click.Choice(["refuted", "depends-on-skill", "unclear"]),
    help="Exit with 1 if any claim is this, or worse. A check that any bot refutes always counts.",
)
@workers_options
@json_option
@with_bench
def study(
    bench: Bench,
    file: str | None,
    names: tuple[str, ...],
    kept: bool,
    games: int | None,
    stronger: bool,
    fail_on: ClaimAnswer | None,
    as_json: bool,
    **where: Any,
) -> None:
    """Is what we believe true? Test the claims in a TOML file.

    FILE may also be a game's name, for its designer's claims. With none, every game's are run.
    """
    if kept and (file or names):
        raise click.UsageError("--kept tests the journal's beliefs, so it takes neither a FILE nor --claim.")
    if kept:
        findings = _test_beliefs(bench, games, stronger, where)
    else:
        prepared = questions.study(bench, _named(_claims(bench, file), names), games, stronger)
        if not (file or names or games):
            tell("This can take an hour the first time. For a quick look, pick a --claim and add --games 10.")
        with progress_bar("Playing") as advance:
            findings = prepared.run(simulator(bench, **where), advance)
    if as_json:
        show_json(replies.FindingSchema(many=True), findings)
    for finding in () if as_json else findings:
        show(
            plain(f"{finding.name}: {finding.verdict.replace('-', ' ')}. ", f"bold {_STYLES[finding.verdict]}")
            + plain(" ".join(finding.tested), "bold")
        )
        if finding.says:
            show(plain(f"  Your note, which is not tested: {finding.says}", "dim"))
        for note in finding.notes:
            show(plain(f"  {note}"))
        for check in finding.checks:
            than = f", less {_setting(check.than, check.setting)}" if check.than else ""
            show(f"  {check.metric.title}, in {_setting(check.setting)}{than}")
            show(
                plain(f"    {_measured(check)}{_unfinished(check.unfinished)}; expected {check.expected}: ")
                + plain(check.verdict, _STYLES[check.verdict])
            )
            if check.advice:
                show(plain(f"    {check.advice}", "dim"))
        show("")
    if not as_json and any(finding.can_check_stronger and finding.notes for finding in findings):
        tell(f"To have {STRONG_BOT} repeat {DEFAULT_BOT}'s checks, on {STRONGER_GAMES} games each, add --stronger.")
    if fail_on and any(finding.fails(fail_on) for finding in findings):
        raise SystemExit(1)


def _test_beliefs(bench: Bench, games: int | None, stronger: bool, where: dict[str, Any]) -> list[Finding]:
    if not (held := [it for it in bench.journal.beliefs() if not it.removed]):
        raise BadStudy("this journal has no beliefs; write one on the page, under Ask and then Study")
    testable = [it for it in held if not beliefs.why_untestable(bench, it)]
    if skipped := len(held) - len(testable):
        tell(f"Skipped: {counted(skipped, 'belief')} that bots cannot test. The page says why.")
    prepared = [beliefs.Testing(bench, it, games=games, stronger=stronger or None) for it in testable]
    playing, findings = simulator(bench, **where), []
    for number, testing in enumerate(prepared, 1):
        with progress_bar(f"Belief {number} of {len(prepared)}") as advance:
            findings.append(testing.run(playing, advance)[0])
    return findings


def _named(claims: list[Claim], names: tuple[str, ...]) -> list[Claim]:
    """With no names, all of them."""
    known = {claim.name for claim in claims}
    if unknown := [name for name in names if name not in known]:
        raise BadStudy(f"there is no claim {quoted(unknown[0])}{suggestion(unknown[0], known)}")
    return [claim for claim in claims if claim.name in (names or known)]


def _claims(bench: Bench, file: str | None) -> list[Claim]:
    texts = bundled(bench.plugins)
    if file and (file not in texts or typed_path(file).is_file()):
        try:
            with typed_path(file).open("rb") as source:
                data = source.read(4 * LONGEST_STUDY + 4)
        except OSError as error:
            raise BadStudy(f"cannot read {file}: {error.strerror}. Games with claims: {listed(texts)}") from error
        texts = {file: decoded(data, Hints(), Log())}
    claims = []
    for name in [file] if file else texts:
        try:
            claims += read_study(texts[name])
        except BadStudy as error:
            raise BadStudy(f"{name}: {error}") from None
    return claims


def _setting(it: Setting, beside: Setting | None = None) -> str:
    """A setting in words, without what it shares with `beside`."""
    parts = []
    if not beside or it.rules != beside.rules:
        parts.append(it.rules)
    if not beside or (it.bots, it.exact) != (beside.bots, beside.exact):
        parts.append(f"by {'exact play, set up by ' if it.exact else ''}{' against '.join(it.bots)}")
    if it.players and (not beside or it.players != beside.players):
        parts.append(f"with {it.players} players")
    return " ".join(parts) or "the same again"


def _unfinished(games: int) -> str:
    return f" ({games:,} never finished, and are left out)" if games else ""


def _measured(check: Checked) -> str:
    metric, figure = check.metric, check.figure
    if metric is HUNT:
        return "none found" if figure.value is None else counted(int(figure.value), "turn")
    if check.than:
        return f"{with_unit(estimate_text(metric, figure, signed=True), gap_unit(metric))}, {sample_size(figure.n)}"
    return figure_text(metric, figure)


@click.command()
@click.argument("spec")
@click.option(
    "--toggle",
    "toggles",
    multiple=True,
    metavar="VARIANT",
    help="Try it on and off. By default, all of them: if they are too many, alone and then the best together.",
)
@click.option("--range", "ranges", multiple=True, metavar="KEY=LOW..HIGH", help="Try each value of an option.")
@click.option(
    "--target",
    "targets",
    multiple=True,
    metavar="METRIC=VALUE",
    help="By default: a fair first mover, no shut-outs and no dead turns, where those apply.",
)
@click.option("--bot", "bots", multiple=True, help="By default, greedy.")
@players_option
@games_options(sweeping.GAMES)
@click.option("--save", metavar="NAME", help="Save the best rules under this name.")
@json_option
@with_bench
def sweep(
    bench: Bench, spec: str, save: str | None, jobs: int | None, scheduler: str | None, as_json: bool, **options: Any
) -> None:
    """Which rules come closest to what we want? Try combinations against targets.

    Its winners are hunted for a quick shut-out, and checked against stronger play.
    If it is interrupted, the same command takes up where it stopped.
    """
    lists = {name: list(options[name]) or None for name in ("toggles", "ranges", "targets", "bots")}
    prepared = questions.sweep(bench, **given(SweepSchema(), rules=spec, **options | lists))
    if save is not None:
        rule_sets.free_slug(bench, given(NewRuleSetSchema(), name=save, rules=spec)["name"])
    try:
        with progress_bar("Playing") as advance:
            swept = prepared.run(simulator(bench, jobs, scheduler), advance)
    except KeyboardInterrupt:
        tell("The games so far are kept. The same command takes up from here.")
        raise
    if as_json:
        show_json(replies.SweptSchema(), swept)
    else:
        _show_sweep(swept)
    if save is not None:
        best = swept.winners[0]
        named = given(NewRuleSetSchema(), name=save, rules=best.reference, note=swept.origin_of(1))
        saved = rule_sets.save(bench, **named)
        tell(f"Saved as @{saved.slug}. In commands, write {bench.in_commands(saved)}")
        if best.hunt and best.hunt.turns:
            tell(best.hunt.sentence)
        if best.stronger and best.stronger.depends_on_skill:
            tell(best.stronger.sentence)


def _show_sweep(swept: sweeping.SweepResult) -> None:
    metrics = {target.metric.name: target.metric for target in swept.targets}
    titles = [metric.title for metric in metrics.values()]
    bots = listed(dict.fromkeys(swept.bots))
    show(
        f"{swept.combinations:,} combinations were played by {bots}, and {swept.skipped:,} that conflict were skipped."
    )
    rules = table("Each rule's own effect", *titles)
    for edit in dict.fromkeys(it.edit for it in swept.effects):
        own = [it for it in swept.effects if it.edit == edit]
        cells = (
            plain(estimate_text(metrics[it.metric], it, signed=True), "bold" if it.verdict == "differs" else "dim")
            for it in own
        )
        rules.add_row(plain(own[0].title), *cells)
    show("", rules, plain("Shares are in percentage points. An interval that holds zero shows no clear effect.", "dim"))
    show("", *(plain(line, "bold") for line in swept.summary))
    show("", plain(f"The best, measured again on {swept.start.n:,} fresh games each:", "bold"))
    winners = [(f"{place}. {it.changes}", it) for place, it in enumerate(swept.winners, 1)]
    for name, it in [*winners, (f"You started from {swept.start.label}", swept.start)]:
        figures = (f"{metrics[key].title} {estimate_text(metrics[key], figure)}" for key, figure in it.metrics.items())
        show(
            plain(f"{name}{_unfinished(it.unfinished)}"),
            plain(f"   {it.rules}", "dim"),
            plain(f"   {'; '.join(figures)}" + (f"; miss {miss_text(it.miss)}" if it.miss is not None else "")),
        )
        if it.stronger:
            strong = (f"{metrics[k].title} {estimate_text(metrics[k], v)}" for k, v in it.stronger.metrics.items())
            show(plain(f"   With {it.stronger.bot}: {'; '.join(strong)}"), plain(f"   {it.stronger.sentence}"))
        if it.hunt:
            show(plain(f"   {it.hunt.sentence}"))
        if it.hunt and it.hunt.actions:
            show_verbatim(f"   To watch it: {watch_address(it.rules, swept.players, it.hunt.actions)}")
    if any(it.hunt and it.hunt.actions for it in swept.winners):
        show("", plain("The links work while gridwright serve is running on its usual port.", "dim"))
    show("", plain(f"A miss of 0 meets every target ({swept.aim}), and 1 is just enough to notice.", "dim"))
