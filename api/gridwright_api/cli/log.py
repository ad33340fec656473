"""`gridwright log`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import click
from marshmallow import ValidationError

from gridwright.engine import GridwrightError
from gridwright.journal.records import Session, Snapshot, name_key
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.sessions import sessions
from gridwright.playtest.sessions.result_words import score_line
from gridwright.playtest.sessions.results import is_on_points

from .. import replies
from ..field_names import in_plain_words
from ..requests.sessions import NewSessionSchema, SessionEditSchema
from .shell import given, json_option, prompt, show_json, tell, with_bench
from .typed_game import TypedGame, separated


@click.command()
@click.argument("spec", required=False)
@click.argument("players", nargs=-1, metavar="[NAME[=SCORE]]...")
@click.option("--first", metavar="NAME", help="Who took the first turn.")
@click.option(
    "--winner",
    "winners",
    metavar="NAME",
    multiple=True,
    help="The player or team that won, if the scores do not say. Repeat it for a tie."
    " `all` if everyone won together, and `none` if everyone lost.",
)
@click.option("--place", "places", metavar="NAME=N", multiple=True, help="Where a player finished, from 1.")
@click.option("--abandoned", is_flag=True, help="The game was not finished, so it has no winner.")
@click.option("--minutes", type=float, help="How long the game took.")
@click.option("--date", "played_on", metavar="YYYY-MM-DD", help="When it was played. By default, today.")
@click.option("--notes", help="Anything worth remembering.")
@click.option("--practice", is_flag=True, help="Keep the game out of comparisons.")
@click.option("--team", "teams", metavar="[TEAM=]NAME,NAME", multiple=True, help="Players who win or lose as one.")
@click.option("--role", "roles", metavar="NAME=ROLE", multiple=True, help="What a player played as.")
@click.option("--first-time", "first_timers", metavar="NAME", multiple=True, help="Someone new to the game.")
@click.option("--number", "numbers", metavar="TITLE=N", multiple=True, help="A number of your own, like Rounds=7.")
@json_option
@with_bench
def log(bench: Bench, spec: str | None, as_json: bool, **options: Any) -> None:
    """Log a game played on paper.

    \b
        gridwright log GAME:PRESET Red=21 Blue=18 --first Red

    With no players it asks, and offers the rules and players that were logged last.
    Where a name is in several seats, options take the seat's number, from 1.
    """
    if spec and "=" in spec.partition(",")[0]:
        raise click.UsageError("name the rules first, and then the players (in PowerShell, leave out any @)")
    details = {name: options.pop(name) for name in ("minutes", "played_on", "notes", "practice")}
    game = TypedGame(**options)
    if spec is None or not game.players:
        spec, game = _ask_for_game(bench, spec, game, details)
    snapshot = bench.snapshot(spec)
    sides = game.scored_sides(snapshot)
    needs_scores = not game.has_result(snapshot)
    if needs_scores and len(sides) > 1 and not is_on_points(snapshot):
        raise click.UsageError(
            f"under these rules {snapshot.title} is not won on points alone, so name the winner with --winner"
        )
    if needs_scores and not all(sides):
        raise click.UsageError(
            "say how it went, with --winner all or --winner none, or give a score, like Red=21"
            if len(sides) == 1
            else "give every player a score, like Red=21, or name the winner with --winner"
        )
    checked = given(NewSessionSchema(), source="paper", rules=spec, **game.fields(), **details)
    del checked["source"]
    session = sessions.log(bench, **checked)
    (shown,) = replies.session_fields(bench, session)
    result = score_line(session) + ("; abandoned" if game.abandoned else "")
    tell("\n".join([f"Logged session {session.id}, {shown['label']}: {result}", *shown["warnings"]]))
    named = sum(player.winner for player in checked["players"])
    if session.together and 0 < named < len(session.players):
        tell("In this game one winner wins for all. If only some won, put the others in a --team.")
    if as_json:
        show_json(replies.SessionSchema(), shown)


def _ask(question: str, check: Callable[[str], object], default: str | None = "") -> str:
    """A wrong answer is asked again, so that the others are not lost."""
    while True:
        answer = str(prompt(question, default, show_default=bool(default))).strip()
        try:
            check(answer)
        except (click.UsageError, GridwrightError) as error:
            tell(str(error))
        except ValidationError as error:
            tell(in_plain_words(error.messages))
        else:
            return answer


def _amended(question: str, change: Callable[[str], TypedGame], default: str | None = "") -> TypedGame:
    """The game as `change` makes it from the first answer that can be used."""
    return change(_ask(question, lambda answer: given(SessionEditSchema(), **change(answer).fields()), default))


def _ask_for_game(bench: Bench, spec: str | None, game: TypedGame, details: dict[str, Any]) -> tuple[str, TypedGame]:
    """Ask for what was not given. Teams, roles and numbers are asked about only where the game has had them."""
    last = bench.journal.latest("paper")
    if spec is None:
        spec = _ask("Rules", bench.snapshot, _reference(bench, last.snapshot) if last else None)
    snapshot = bench.snapshot(spec)
    usual = ", ".join(player.name for player in last.players) if last else None
    people = _amended("Players, with commas between", lambda it: TypedGame(separated(it)), usual)
    game = replace(game, players=people.players)
    given(SessionEditSchema(), **game.fields())  # No answer to come could mend a mistake in an option.
    if last and last.snapshot.game == snapshot.game:
        game = _ask_for_seats(game, last, snapshot)
    game = _ask_for_result(game, snapshot)
    if not game.first and len(game.players) > 1 and not snapshot.at_once:
        game = _amended("Who started (blank if unknown)", lambda it: replace(game, first=it))
    if details["minutes"] is None:
        minutes = click.FloatRange(0, 100_000)
        details["minutes"] = prompt("Minutes (0 if unknown)", 0, type=minutes, show_default=False) or None
    known = {name_key(title) for title in game.fields()["numbers"]}
    for title in bench.journal.number_titles().get(snapshot.game, ()):
        if name_key(title) not in known:
            game = _ask_for_pair(game, f"{title} (blank if unknown)", "numbers", title)
    details["notes"] = details["notes"] or _ask("Notes", str)
    return spec, game


def _reference(bench: Bench, snapshot: Snapshot) -> str:
    """The spec of stored rules, or their id if the spec has come to mean others."""
    with suppress(GridwrightError):
        if bench.snapshot(snapshot.short_spec).rules_id == bench.pooled(snapshot).rules_id:
            return snapshot.short_spec
    return snapshot.rules_id


def _ask_for_pair(game: TypedGame, question: str, field: str, key: str) -> TypedGame:
    """Add `KEY=ANSWER` to one of the game's lists, unless the answer is blank."""

    def change(answer: str) -> TypedGame:
        added: dict[str, Any] = {field: [*getattr(game, field), f"{key}={answer}"]}
        return replace(game, **added) if answer else game

    return _amended(question, change)


def _ask_for_seats(game: TypedGame, last: Session, snapshot: Snapshot) -> TypedGame:
    if not (game.teams or snapshot.sides) and any(player.team for player in last.players):
        question = "Teams, like Red,Blue; Green,Gold (blank for none)"
        game = _amended(question, lambda it: replace(game, teams=separated(it, ";")))
    if not game.roles and any(player.role for player in last.players):
        for index, seat in enumerate(game.seats(), 1):
            game = _ask_for_pair(game, f"{seat['name']}'s role (blank for none)", "roles", str(index))
    return game


def _ask_for_result(game: TypedGame, snapshot: Snapshot) -> TypedGame:
    is_one_side = len(game.scored_sides(snapshot)) == 1
    for index, seat in enumerate(game.seats()[: 1 if is_one_side else None]):
        whose = "Score" if is_one_side else f"{seat['name']}'s score"
        if "score" not in seat and snapshot.has_scores:
            game = _amended(f"{whose} (blank if unknown)", partial(_with_score, game, index))
    has_scores = all(game.scored_sides(snapshot))
    if game.has_result(snapshot) or (has_scores and not is_one_side and is_on_points(snapshot)):
        return game
    if not is_one_side:
        return _amended("Winner (or none)", lambda it: replace(game, winners=separated(it) or [""]), None)
    question = "Won or lost (blank for just the score)" if has_scores else "Won or lost"
    return _amended(
        question, lambda it: replace(game, winners=_won_or_lost(it, has_scores)), "" if has_scores else None
    )


def _with_score(game: TypedGame, index: int, score: str) -> TypedGame:
    if "=" in score:
        raise click.UsageError("give just the number")
    return replace(
        game, players=[f"{it}={score}" if at == index and score else it for at, it in enumerate(game.players)]
    )


def _won_or_lost(answer: str, may_be_blank: bool) -> Sequence[str]:
    if may_be_blank and not answer:
        return []
    if name_key(answer) not in ("won", "w", "lost", "l"):
        raise click.UsageError('answer "won" or "lost"')
    return ["1" if name_key(answer).startswith("w") else "none"]
