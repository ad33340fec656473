"""`gridwright log`."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import click
from marshmallow import ValidationError

from gridwright.engine import GridwrightError, listed, quoted
from gridwright.journal.fields import problems
from gridwright.journal.records import name_key
from gridwright.playtest import sessions
from gridwright.playtest.bench import Bench

from .. import replies
from ..requests.sessions import NewSessionSchema, SessionEditSchema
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
    if spec and "=" in spec.partition(",")[0]:
        raise click.UsageError("name the rules first, and then the players")
    if not players:
        spec, players, first, winners = _ask(bench, spec, first, winners, details)
    seats = [_player(text) for text in players]
    for name in winners:
        seats[_seat(name, seats, "--winner")]["winner"] = True
    if not winners and not all("score" in seat for seat in seats):
        raise click.UsageError("give every player a score, like Red=21, or name the winner with --winner")
    starter = _seat(first, seats, "--first") if first else None
    checked = given(NewSessionSchema(), source="paper", rules=spec, players=seats, first=starter, **details)
    del checked["source"]
    session = sessions.log(bench, **checked)
    (shown,) = replies.session_fields(bench, session)
    tell("\n".join([f"Logged session {session.id}, {shown['label']}: {result(session)}", *shown["warnings"]]))
    if as_json:
        show_json(replies.SessionSchema(), shown)


def _player(text: str) -> dict[str, Any]:
    name, equals, score = text.rpartition("=")
    if re.fullmatch(r"[0-9.]+", text):
        raise click.UsageError(f"join each score to its player's name, like Red={text}")
    if not equals or not score.strip():
        return {"name": name or score}
    try:
        return {"name": name, "score": float(score)}
    except ValueError:
        raise click.UsageError(f"the score in {quoted(text)} is not a number") from None


def _seat(name: str, seats: Sequence[dict[str, Any]], flag: str = "this") -> int:
    matches = [index for index, seat in enumerate(seats) if name_key(seat["name"]) == name_key(name)]
    if len(matches) != 1:
        names = listed((quoted(seat["name"]) for seat in seats), "or")
        raise click.UsageError(f"{flag} must name exactly one of {names}, not {quoted(name)}")
    return matches[0]


def _ask(
    bench: Bench, spec: str | None, first: str | None, winners: Sequence[str], details: dict[str, Any]
) -> tuple[str, list[str], str | None, Sequence[str]]:
    """Ask for what was not given. A wrong answer is asked again, so that the others are not lost."""

    def ask(question: str, check: Callable[[str], object], default: str | None = "") -> str:
        while True:
            answer = str(click.prompt(question, default, show_default=bool(default), err=True)).strip()
            try:
                check(answer)
            except (click.UsageError, GridwrightError) as error:
                tell(str(error))
            except ValidationError as error:
                tell(" ".join(problems(error.messages)))
            else:
                return answer

    def names(answer: str) -> list[str]:
        return [name.strip() for name in answer.split(",") if name.strip()]

    def check_players(texts: list[str]) -> None:
        SessionEditSchema().load({"players": [_player(text) for text in texts]})

    last = bench.journal.latest("paper")
    spec = ask("Rules", bench.snapshot, last.snapshot.short_spec if last else None) if spec is None else spec
    bench.snapshot(spec)
    usual = ", ".join(player.name for player in last.players) if last else None
    people = names(ask("Players, with commas between", lambda answer: check_players(names(answer)), usual))
    seats = [{"name": name} for name in people]
    scores = [
        ask(f"{name}'s score (blank if unknown)", lambda answer: check_players([f"It={answer}"] * 2)) for name in people
    ]
    if not winners and not all(scores):
        winners = names(ask("Winner", lambda answer: [_seat(name, seats) for name in names(answer) or [""]], None))
    first = first or ask("Who started (blank if unknown)", lambda answer: answer and _seat(answer, seats))
    if details["minutes"] is None:
        minutes = click.FloatRange(0, 100_000)
        details["minutes"] = (
            click.prompt("Minutes (0 if unknown)", 0, type=minutes, show_default=False, err=True) or None
        )
    details["notes"] = details["notes"] or ask("Notes", str)
    return spec, [f"{name}={score}" for name, score in zip(people, scores, strict=True)], first, winners
