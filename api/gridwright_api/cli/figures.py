"""Figures and comparisons, for the terminal."""

from collections.abc import Sequence

from gridwright import Metric
from gridwright.engine import counted
from gridwright.lab.comparison import Comparison
from gridwright.lab.formatting import NO_VALUE, figure_text, values_text
from gridwright.lab.metrics import Rating
from gridwright.lab.stronger_play import StrongerPlay
from gridwright.lab.versions import Column, version_table
from gridwright.playtest.reports.report import PlayedGame
from gridwright.playtest.sessions.remarks import RemarksAndRefusals
from gridwright.playtest.sessions.result_words import date_of, outcome, score_of, seat_details

from ..wording import games_of, games_shown, says_something
from .shell import plain, show
from .versions import show_versions

_STYLES = {"differs": "bold", "same": "green", "unclear": "dim"}
_MOST_WARNINGS = 3
_MOST_DESCRIBED = 4
"""With more rule sets than this, each says only how many games it has."""


def show_answer(comparison: Comparison, more_columns: Sequence[Column], *, in_full: bool) -> None:
    """Which version to keep: the summary, what was seen, the table, and what would settle it."""
    show_game(comparison)
    games = [games_of(arm) for arm in comparison.arms]
    is_alike = len(games) > 2 and len(set(games)) == 1
    for letter, arm, played in zip(comparison.letters, comparison.arms, games, strict=False):
        about = played if in_full or len(games) <= _MOST_DESCRIBED else counted(arm.n, "game")
        show(plain(f"{letter}  {arm.label}", "bold") + plain("" if is_alike else f": {about}"))
    if is_alike:
        show(f"Each has {games[0]}.")
    show("", plain(comparison.summary, "bold"), *comparison.seen)
    show_versions(version_table(comparison).with_columns(more_columns))
    warnings = list(comparison.warnings if in_full else comparison.warnings[:_MOST_WARNINGS])
    if unshown := len(comparison.warnings) - len(warnings):
        warnings.append(f"--all has {counted(unshown, 'more warning')}.")
    if comparison.advice or warnings:
        show("", *comparison.advice, *(plain(text, "yellow") for text in warnings))


def show_rule_differences(comparison: Comparison) -> None:
    for rule in comparison.rule_differences:
        show("", plain(rule.title, "bold"))
        for text in dict.fromkeys(rule.texts):
            letters = ", ".join(comparison.letters[arm] for arm, own in enumerate(rule.texts) if own == text)
            show(plain(f"  {letters}  {text or 'off'}", "" if text else "dim"))


def show_every_figure(comparison: Comparison) -> None:
    for metric in comparison.metrics:
        if says_something(metric, comparison):
            show("", plain(f"{metric.title} (by person)" if isinstance(metric, Rating) else metric.title, "bold"))
            for arm in range(len(comparison.arms)):
                show(plain(f"  {comparison.letters[arm]}  {_figure(metric, comparison, arm)}"))
            for found in comparison.verdicts(metric):
                show(plain(f"  {str(found.verdict).capitalize()}. {found.sentence}", _STYLES[str(found.verdict)]))


def show_first_games(
    comparison: Comparison, games: Sequence[Sequence[PlayedGame]], said: Sequence[RemarksAndRefusals]
) -> None:
    """The games themselves, what people said, and the rules that tripped them."""
    for letter, arm, played, voices in zip(comparison.letters, comparison.arms, games, said, strict=False):
        show("", plain(f"{letter}  {arm.label}: {games_shown(arm, len(played))}", "bold"))
        for game in played:
            show(plain(f"  {_game_line(game)}"))
        for it in voices.remarks:
            source = ", ".join(filter(None, [it.author, it.about, f"session {it.session}"]))
            words = " ".join(filter(None, [it.tag and f"[{it.tag}]", it.text and f"“{' '.join(it.text.split())}”"]))
            show(plain(f"  Said: {words} ") + plain(f"({source})", "dim"))
        if voices.more:
            show(plain(f"  `gridwright report` has {counted(voices.more, 'older remark')}.", "dim"))
        for rule, times, sessions in voices.refusals:
            show(
                plain(f"  Tripped on: {rule} ")
                + plain(f"({counted(times, 'time')} in {counted(sessions, 'game')})", "dim")
            )


def show_game(comparison: Comparison) -> None:
    """Name the game that the rule sets share, unless their labels do."""
    if comparison.game and not all(arm.label.startswith(comparison.game) for arm in comparison.arms):
        show(plain(comparison.game, "bold"))


def _figure(metric: Metric, comparison: Comparison, arm: int) -> str:
    if values := comparison.samples[arm].few_values(metric.name):
        return values_text(metric, values)
    figure = comparison.arms[arm].metrics.get(metric.name)
    if not figure and metric.name in comparison.samples[arm].inapplicable:
        return "does not apply"
    return figure_text(metric, figure) if figure and figure.n else NO_VALUE


def _game_line(game: PlayedGame) -> str:
    """`2026-03-01  Red wins: Red 21 (started), Blue 18`."""
    session, seats = game.session, []
    for seat, player in enumerate(session.players):
        details = ", ".join(seat_details(session, seat))
        seats.append(" ".join(filter(None, [player.name, score_of(player), details and f"({details})"])))
    return f"{date_of(session)}  {outcome(session)}: {', '.join(seats)}"


def show_findings(stronger: StrongerPlay) -> None:
    show("", plain(stronger.summary, "bold"), *(finding.sentence for finding in stronger.findings))


def unfinished_note(games: int) -> str:
    return f" ({games:,} never finished, and are left out)" if games else ""
