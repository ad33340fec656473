"""Figures and comparisons, for the terminal."""

from gridwright import Metric
from gridwright.engine.errors import listed
from gridwright.lab.comparison import Comparison
from gridwright.lab.sample import Arm
from gridwright.lab.statistics import Figure

from .shell import plain, show, table

LETTERS = "ABCDEFGH"
_STYLES = {"differs": "bold", "same": "green", "unclear": "dim"}


def games_of(arm: Arm) -> str:
    """`400 games of 2 players, by the bot greedy (left out: 1 unfinished)`."""
    apart = ", ".join(f"{count:,} {reason}" for reason, count in arm.left_out.items())
    bots = list(dict.fromkeys(bot.name for bot in arm.bots))
    by = f", by the bot{'s' * (len(bots) > 1)} {listed(bots)}" * bool(bots)
    return f"{arm.n:,} game{'s' * (arm.n != 1)} of {arm.players} players{by}" + f" (left out: {apart})" * bool(apart)


def show_comparison(comparison: Comparison) -> None:
    arms = dict(zip(LETTERS, comparison.arms, strict=False))
    for letter, arm in arms.items():
        show(plain(f"{letter}  {arm.label}: ", "bold") + plain(games_of(arm)))
    if comparison.rule_differences:
        rules = table("Rule", *arms)
        for rule in comparison.rule_differences:
            rules.add_row(plain(rule.title), *(plain(text or "off", "" if text else "dim") for text in rule.texts))
        show("", rules)
    show("", plain(comparison.summary, "bold"), *(plain(text, "yellow") for text in comparison.warnings))
    for metric in comparison.metrics:
        show("", plain(metric.title, "bold"))
        for letter, arm in arms.items():
            figure = arm.metrics.get(metric.name)
            show(f"  {letter}  {written(metric, figure) if figure else 'not in these rules'}")
        for difference in comparison.differences:
            if difference.metric == metric.name and difference.verdict:
                show(plain(f"  {difference.verdict.capitalize()}. {difference.sentence}", _STYLES[difference.verdict]))


def written(metric: Metric, figure: Figure) -> str:
    """`62% (48% to 74%), n = 50`."""
    if figure.value is None:
        return "no games"
    style = ".1f" if metric.kind == "mean" else ".0%"
    interval = "" if figure.low is None else f" ({figure.low:{style}} to {figure.high:{style}})"
    return f"{figure.value:{style}}{f' {metric.unit}'.rstrip()}{interval}, n = {figure.n}"
