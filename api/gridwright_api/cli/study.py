"""`gridwright study`."""

from typing import Any

import click

from gridwright.bots import DEFAULT_BOT, STRONG_BOT
from gridwright.engine import counted, listed, quoted, suggestion
from gridwright.importing.files import decoded
from gridwright.importing.plays import Hints, Log
from gridwright.lab.formatting import estimate_text, figure_text, gap_unit, sample_size, with_unit
from gridwright.lab.study.answers import CheckResult, ClaimAnswer
from gridwright.lab.study.claims import LONGEST_STUDY, MOST_GAMES, BadStudy, Claim, read_study
from gridwright.lab.study.findings import Finding
from gridwright.lab.study.run import bundled
from gridwright.lab.study.skill import STRONGER_GAMES
from gridwright.playtest.answers import beliefs, questions
from gridwright.playtest.bench.bench import Bench

from .. import replies
from .bot_games import simulator, workers_options
from .figures import unfinished_note
from .paths import typed_path
from .shell import json_option, plain, progress_bar, show, show_json, tell, with_bench

_STYLES = {"supported": "green", "refuted": "red", "unclear": "yellow", "depends-on-skill": "magenta"}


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
    else:
        _show_findings(findings)
    if fail_on and any(finding.fails(fail_on) for finding in findings):
        raise SystemExit(1)


def _test_beliefs(bench: Bench, games: int | None, stronger: bool, where: dict[str, Any]) -> list[Finding]:
    if not (held := [belief for belief in bench.journal.beliefs() if not belief.removed]):
        raise BadStudy("this journal has no beliefs; write one on the page, under Ask and then Study")
    testable = [belief for belief in held if not beliefs.why_untestable(bench, belief)]
    if skipped := len(held) - len(testable):
        tell(f"Skipped: {counted(skipped, 'belief')} that bots cannot test. The page says why.")
    prepared = [beliefs.BeliefTester(bench, belief, games=games, stronger=stronger or None) for belief in testable]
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


def _show_findings(findings: list[Finding]) -> None:
    for finding in findings:
        show(
            plain(f"{finding.name}: {finding.verdict.replace('-', ' ')}. ", f"bold {_STYLES[finding.verdict]}")
            + plain(" ".join(finding.tested), "bold")
        )
        if finding.says:
            show(plain(f"  Your note, which is not tested: {finding.says}", "dim"))
        for note in finding.notes:
            show(plain(f"  {note}"))
        for result in finding.checks:
            expected = result.check.expected
            show(plain(f"  {expected.metric.title}, in {result.played}"))
            show(
                plain(f"    {_measured(result)}{unfinished_note(result.unfinished)}; expected {expected.in_words}: ")
                + plain(result.verdict, _STYLES[result.verdict])
            )
            if result.advice:
                show(plain(f"    {result.advice}", "dim"))
        show("")
    if any(finding.can_check_stronger and finding.notes for finding in findings):
        tell(f"To have {STRONG_BOT} repeat {DEFAULT_BOT}'s checks, on {STRONGER_GAMES} games each, add --stronger.")


def _measured(result: CheckResult) -> str:
    check, metric, figure = result.check, result.check.expected.metric, result.figure
    if check.is_hunt:
        return "none found" if figure.value is None else counted(int(figure.value), "turn")
    if check.than:
        return f"{with_unit(estimate_text(metric, figure, signed=True), gap_unit(metric))}, {sample_size(figure.n)}"
    return figure_text(metric, figure)
