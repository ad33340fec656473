"""`gridwright compare`."""

import click

from gridwright.lab.comparison import Comparison
from gridwright.lab.metrics import Metric
from gridwright.lab.statistics import Figure
from gridwright.playtest.bench import Bench
from gridwright.playtest.compare import compare_sessions

from .. import replies, requests
from .shell import given, json_option, plain, show, show_json, table, with_bench

LETTERS = "ABCDEFGH"
_STYLES = {"differs": "bold", "same": "green", "unclear": "dim"}


@click.command()
@click.argument("specs", nargs=-1, metavar="SPEC SPEC...")
@click.option("--players", type=int, help="The player count. By default, the one with the most games.")
@json_option
@with_bench
def compare(bench: Bench, specs: tuple[str, ...], players: int | None, as_json: bool) -> None:
    """Compare rule sets on the games that people have played. The first is the baseline."""
    if len(specs) < 2:
        raise click.UsageError("name at least two rule sets")
    checked = given(requests.CompareQuerySchema(), rules=list(specs), players=players)
    comparison = compare_sessions(bench, checked["rules"], players)
    if as_json:
        show_json(replies.ComparisonSchema(), comparison)
    else:
        show_comparison(comparison)


def show_comparison(comparison: Comparison) -> None:
    arms = dict(zip(LETTERS, comparison.arms, strict=False))
    for letter, arm in arms.items():
        apart = ", ".join(f"{count} {reason}" for reason, count in arm.left_out.items())
        games = f"{arm.n} game{'s' * (arm.n != 1)} of {arm.players} players" + f" (left out: {apart})" * bool(apart)
        show(plain(f"{letter}  {arm.label}: ", "bold") + plain(games))
    if comparison.rule_differences:
        rules = table("Rule", *arms)
        for rule in comparison.rule_differences:
            rules.add_row(plain(rule.title), *(plain(text or "off", "" if text else "dim") for text in rule.texts))
        show("", rules)
    show("", plain(comparison.summary, "bold"), *(plain(text, "yellow") for text in comparison.warnings))
    for metric in comparison.metrics:
        show("", plain(metric.title, "bold"))
        for letter, arm in arms.items():
            show(f"  {letter}  {written(metric, arm.metrics[metric.name])}")
        for difference in comparison.differences:
            if difference.metric == metric.name:
                show(plain(f"  {difference.verdict.capitalize()}. {difference.sentence}", _STYLES[difference.verdict]))


def written(metric: Metric, figure: Figure) -> str:
    """`62% (48% to 74%), n = 50`."""
    if figure.value is None:
        return "no games"
    style = ".1f" if metric.kind == "mean" else ".0%"
    interval = "" if figure.low is None else f" ({figure.low:{style}} to {figure.high:{style}})"
    return f"{figure.value:{style}}{f' {metric.unit}'.rstrip()}{interval}, n = {figure.n}"
