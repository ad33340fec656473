"""The answer and the charts of a comparison, as both the page and the report show them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from gridwright import Metric
from gridwright.engine import counted
from gridwright.lab.comparison import Comparison, Difference
from gridwright.lab.distributions import Distributions
from gridwright.lab.formatting import percent, sample_size
from gridwright.lab.metrics import Rating
from gridwright.lab.probes import PROBES
from gridwright.lab.statistics import Figure
from gridwright.lab.versions import Column, fair_share, version_table

from .drawing.board import draw_heat_map
from .drawing.histogram import draw_histogram
from .drawing.intervals import IntervalRow, Panel, draw_intervals
from .drawing.lines import draw_lines
from .drawing.markup import joined, tag
from .drawing.versions import arm_tag, draw_people, draw_versions
from .wording import says_something


@dataclass(frozen=True)
class Card:
    title: str
    about: str
    chart: Markup | None
    """None if no game gives it anything to show."""


@dataclass(frozen=True)
class MetricCard(Card):
    verdicts: Sequence[Difference]


def answer(comparison: Comparison, more_columns: Sequence[Column] = ()) -> Markup:
    """Which version to keep: the summary, what was seen, the table, and what would settle it."""
    bots, players = comparison.samples[0].played_by, counted(comparison.arms[0].players, "player")
    whose = tag("h4", "", f"The {bots} bot" if bots else "People's games", f" · {players}")
    seen = tag("ul", "seen", (tag("li", "", fact) for fact in comparison.seen)) if comparison.seen else None
    words = tag("div", "", whose, tag("h2", "", comparison.summary), seen)
    lines = draw_people("Fun", [sample.by_person.get("fun", {}) for sample in comparison.samples], comparison.letters)
    return tag(
        "section",
        "card answer",
        tag("div", "answer-top", words, lines),
        draw_versions(version_table(comparison).with_columns(more_columns)),
        tag("p", "hint", tag("b", "", "To be sure. "), " ".join(comparison.advice)) if comparison.advice else None,
        (tag("p", "caution", warning) for warning in comparison.warnings),
    )


def metric_card(metric: Metric, comparison: Comparison) -> MetricCard:
    """Each arm's figure and, where there are verdicts, each difference from the first against the margin."""
    about, verdicts, letters = metric.about, comparison.verdicts(metric), comparison.letters
    rows = [
        IntervalRow(letters[at], figure, figure.n, at, sample.few_values(metric.name))
        for at, (arm, sample) in enumerate(zip(comparison.arms, comparison.samples, strict=True))
        if (figure := arm.metrics.get(metric.name))
    ]
    if isinstance(metric, Rating):
        about += " Each person counts once, so n is people."
    if (mark := fair_share(metric, comparison)) is not None:
        about += f" Fair is {percent(mark)}."
    chart = draw_intervals(
        metric,
        Panel(rows, mark=mark),
        Panel(
            [IntervalRow(f"{letters[it.arm]} less {letters[0]}", it, arm=it.arm) for it in verdicts],
            signed=True,
            band=(-metric.margin, metric.margin) if metric.margin else None,
        ),
    )
    is_shown = says_something(metric, comparison)
    return MetricCard(metric.title, about, chart if is_shown else None, verdicts)


def in_play_cards(figures: Mapping[str, Figure], arm: int) -> list[Card]:
    """How often a hunt's bots shut someone out."""
    return [
        Card(
            PROBES[name].title,
            PROBES[name].about,
            draw_intervals(PROBES[name], Panel([IntervalRow("", it, it.n, arm)])),
        )
        for name, it in figures.items()
        if it.n
    ]


def distribution_cards(arms: Sequence[Distributions], letters: Sequence[str]) -> list[Card]:
    return [
        Card(
            "Where winners play",
            "How often the winner held each cell at the end. Shared wins are left out.",
            _heat_maps(arms, letters),
        ),
        Card(
            "Spread of margins",
            "How many games are close, and how many are routs.",
            _spread([it.margins for it in arms], "points", letters),
        ),
        Card(
            "Spread of lengths",
            "How much games vary in length.",
            _spread([it.lengths for it in arms], "turns", letters),
        ),
        Card(
            "The winner's lead",
            "Points ahead as the game goes on. An early rise means that it is decided early.",
            _lead(arms, letters),
        ),
    ]


def _with_key(chart: Markup | None, games: Sequence[int], letters: Sequence[str]) -> Markup | None:
    entries = (
        tag("span", "row", arm_tag(arm, letters), tag("span", "hint", sample_size(n))) for arm, n in enumerate(games)
    )
    return chart and chart + tag("div", "row key", entries)


def _spread(arms: Sequence[Sequence[tuple[float, int]]], unit: str, letters: Sequence[str]) -> Markup | None:
    return _with_key(draw_histogram(arms, unit), [sum(games for _, games in arm) for arm in arms], letters)


def _lead(arms: Sequence[Distributions], letters: Sequence[str]) -> Markup | None:
    stages = [[Figure(0, 0, 0, 0), *it.lead] if it.lead else [] for it in arms]
    chart = draw_lines(stages, "The winner's lead in points as the game goes on")
    return _with_key(chart, [it.lead[0].n if it.lead else 0 for it in arms], letters)


def _heat_maps(arms: Sequence[Distributions], letters: Sequence[str]) -> Markup | None:
    strongest = max((share for it in arms for row in it.heat for share in row), default=0)
    if not strongest:
        return None
    maps = (
        tag(
            "figure",
            "",
            arm_tag(arm, letters),
            draw_heat_map(it.heat, strongest, "Where winners' pieces ended up", it.shape),
        )
        for arm, it in enumerate(arms)
        if it.heat
    )
    key = tag("p", "hint", f"The strongest colour is {percent(strongest)} of games.")
    return joined([tag("div", "heat-maps", maps), key])
