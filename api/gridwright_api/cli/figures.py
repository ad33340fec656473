"""Figures and comparisons, for the terminal."""

from collections.abc import Sequence

from gridwright import Metric
from gridwright.engine import counted
from gridwright.lab.comparison import Comparison
from gridwright.lab.formatting import NO_VALUE, figure_text, values_text
from gridwright.lab.metrics import Rating
from gridwright.lab.stronger_play import StrongerPlay
from gridwright.playtest.reports.report import PlayedGame
from gridwright.playtest.sessions.remarks import RemarksAndRefusals
from gridwright.playtest.sessions.result_words import date_of, outcome, score_of, seat_details

from ..prominence import counts_then_amounts, leading_and_folded
from ..wording import LETTERS, games_of, games_shown
from .shell import plain, show, table

_STYLES = {"differs": "bold", "same": "green", "unclear": "dim"}


def show_comparison(comparison: Comparison) -> None:
    """What differs and who wins in full, and the rest in a line each."""
    _show_heading(comparison)
    leading, folded = leading_and_folded(comparison)
    for metric in leading:
        show("", plain(metric.title, "bold"))
        for at, arm in enumerate(comparison.arms):
            if metric.name in arm.metrics:
                show(plain(f"  {LETTERS[at]}  {_figure(metric, comparison, at)}"))
        for it in comparison.verdicts(metric):
            show(plain(f"  {str(it.verdict).capitalize()}. {it.sentence}", _STYLES[str(it.verdict)]))
    _show_table("Everything else", folded, comparison)


def show_first_games(
    comparison: Comparison, games: Sequence[Sequence[PlayedGame]], said: Sequence[RemarksAndRefusals]
) -> None:
    """In place of verdicts: the games themselves, what people said, and the rules that tripped them."""
    _show_heading(comparison)
    for letter, arm, played, voices in zip(LETTERS, comparison.arms, games, said, strict=False):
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
    _show_table("Game by game", counts_then_amounts(comparison), comparison)


def show_game(comparison: Comparison) -> None:
    """Name the game that the rule sets share, unless their labels do."""
    if comparison.game and not all(arm.label.startswith(comparison.game) for arm in comparison.arms):
        show(plain(comparison.game, "bold"))


def _show_heading(comparison: Comparison) -> None:
    arms = dict(zip(LETTERS, comparison.arms, strict=False))
    show_game(comparison)
    for letter, arm in arms.items():
        show(plain(f"{letter}  {arm.label}: ", "bold") + plain(games_of(arm)))
    if comparison.rule_differences:
        rules = table("Rule", *arms)
        for rule in comparison.rule_differences:
            rules.add_row(plain(rule.title), *(plain(text or "off", "" if text else "dim") for text in rule.texts))
        show("", rules)
    show("", plain(comparison.summary, "bold"), *(plain(text, "yellow") for text in comparison.warnings))


def _show_table(title: str, metrics: Sequence[Metric], comparison: Comparison) -> None:
    arms = range(len(comparison.arms))
    rows = table(title, *LETTERS[: len(arms)])
    for metric in metrics:
        cells = [plain(_figure(metric, comparison, arm)) for arm in arms]
        for it in comparison.verdicts(metric):
            cells[it.arm] += plain(f"\n{str(it.verdict).capitalize()}", _STYLES[str(it.verdict)])
        rows.add_row(plain(f"{metric.title} (by person)" if isinstance(metric, Rating) else metric.title), *cells)
    if metrics:
        show("", rows)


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
