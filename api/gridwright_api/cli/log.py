"""`gridwright log`."""

from collections.abc import Sequence
from typing import Any

import click

from gridwright.engine.errors import listed, quoted
from gridwright.journal.journal import name_key
from gridwright.playtest import sessions
from gridwright.playtest.bench import Bench

from .. import replies, requests
from .sessions import result
from .shell import given, json_option, show_json, tell, with_bench


@click.command()
@click.argument("spec", required=False)
@click.argument("players", nargs=-1, metavar="[NAME[=SCORE]]...")
@click.option("--first", metavar="NAME", help="Who took the first turn.")
@click.option(
    "--winner", "winners", metavar="NAME", multiple=True, help="Who won, if the scores do not say. Repeat it for a tie."
)
@click.option("--minutes", type=float, help="How long the game took.")
@click.option("--date", "played_on", metavar="YYYY-MM-DD", help="When it was played. By default, today.")
@click.option("--notes", help="Anything worth remembering.")
@click.option("--practice", is_flag=True, help="Keep the game out of comparisons.")
@json_option
@with_bench
def log(
    bench: Bench,
    spec: str | None,
    players: Sequence[str],
    first: str | None,
    winners: Sequence[str],
    as_json: bool,
    **details: Any,
) -> None:
    """Log a game played on paper.

    \b
        gridwright log GAME:PRESET Red=21 Blue=18 --first Red

    With no players it asks, and offers the rules and players that were logged last.
    """
    if not players:
        spec, players, first, winners = _ask(bench, spec, first, winners, details)
    seats = [_player(text) for text in players]
    for name in winners:
        seats[_seat(name, seats, "--winner")]["winner"] = True
    if not winners and not all("score" in seat for seat in seats):
        raise click.UsageError("give every player a score, like Red=21, or name the winner with --winner")
    starter = _seat(first, seats, "--first") if first else None
    checked = given(requests.NewSessionSchema(), source="paper", rules=spec, players=seats, first=starter, **details)
    del checked["source"]
    session = sessions.log(bench, **checked)
    (shown,) = replies.shown(bench, session)
    tell("\n".join([f"Logged session {session.id}, {shown['label']}: {result(session)}", *shown["warnings"]]))
    if as_json:
        show_json(replies.SessionSchema(), shown)


def _player(text: str) -> dict[str, Any]:
    name, equals, score = text.rpartition("=")
    if not equals or not score.strip():
        return {"name": name or score}
    try:
        return {"name": name, "score": float(score)}
    except ValueError:
        raise click.UsageError(f"the score in {quoted(text)} is not a number") from None


def _seat(name: str, seats: Sequence[dict[str, Any]], flag: str) -> int:
    matches = [index for index, seat in enumerate(seats) if name_key(seat["name"]) == name_key(name)]
    if len(matches) != 1:
        names = listed((quoted(seat["name"]) for seat in seats), "or")
        raise click.UsageError(f"{flag} must name exactly one of {names}, not {quoted(name)}")
    return matches[0]


def _ask(
    bench: Bench, spec: str | None, first: str | None, winners: Sequence[str], details: dict[str, Any]
) -> tuple[str, list[str], str | None, Sequence[str]]:
    def ask(question: str, default: str | None = "") -> str:
        return str(click.prompt(question, default, show_default=bool(default), err=True)).strip()

    def names(answer: str) -> list[str]:
        return [name.strip() for name in answer.split(",") if name.strip()]

    last = bench.journal.latest("paper")
    spec = spec or ask("Rules", last.snapshot.short_spec if last else None)
    bench.snapshot(spec)  # Refuse a misspelling now, before the rest is typed.
    people = names(ask("Players, with commas between", ", ".join(it.name for it in last.players) if last else None))
    scores = [ask(f"{name}'s score (blank if unknown)") for name in people]
    if not winners and not all(scores):
        winners = names(ask("Winner", None))
    first = first or ask("Who started (blank if unknown)")
    if details["minutes"] is None:
        details["minutes"] = click.prompt("Minutes (0 if unknown)", 0.0, show_default=False, err=True) or None
    details["notes"] = details["notes"] or ask("Notes")
    return spec, [f"{name}={score}" for name, score in zip(people, scores, strict=True)], first, winners
