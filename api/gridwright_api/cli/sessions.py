"""`gridwright sessions` and `players`."""

from collections.abc import Sequence
from typing import Any

import click

from gridwright.engine import counted
from gridwright.journal.records import Filter, Player, Session
from gridwright.lab.formatting import exact
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.sessions import people
from gridwright.playtest.sessions.results import sides_in_play
from gridwright.playtest.sessions.sessions import find

from .. import replies
from ..requests.sessions import RenameSchema, SessionsQuerySchema
from .shell import given, json_option, plain, show, show_json, table, tell, with_bench_to_read


@click.command()
@click.option("--rules", metavar="SPEC", help="Only sessions under this rule set.")
@click.option("--player", metavar="NAME", help="Only sessions with this player.")
@click.option("--since", metavar="YYYY-MM-DD", help="Only from this day on.")
@click.option("--until", metavar="YYYY-MM-DD", help="Only up to this day.")
@click.option("--limit", type=int, default=50, show_default=True, help="The most sessions to list.")
@json_option
@with_bench_to_read
def sessions(bench: Bench, as_json: bool, **options: Any) -> None:
    """List sessions, newest first."""
    wanted = given(SessionsQuerySchema(), **options)
    rules, limit, offset = wanted.pop("rules", None), wanted.pop("limit"), wanted.pop("offset")
    total, found = find(bench, Filter(**wanted), rules, limit, offset)
    if as_json:
        return show_json(replies.SessionPageSchema(), {"total": total, "items": replies.session_fields(bench, *found)})
    if not total:
        return tell("No sessions. Play one with `gridwright serve`, or log one with `gridwright log`.")
    rows, label = table("#", "Played", "Rules", "Result", ""), Labels(bench)
    for it in found:
        kind: list[str] = [it.source]
        if it.status != "finished":
            kind.append(it.status)
        if it.practice:
            kind.append("practice")
        if it.has_person_in_several_seats:
            kind.append("one person in several seats")
        rows.add_row(*map(plain, (it.id, it.played_on, label(it.snapshot), result(it), ", ".join(kind))))
    show(rows)
    return tell(f"{len(found)} of {total}; --limit shows more.") if len(found) < total else None


@click.command()
@click.option("--rename", nargs=2, metavar="OLD NEW", help="Change a name everywhere. If NEW exists, the two merge.")
@json_option
@with_bench_to_read
def players(bench: Bench, rename: tuple[str, str] | None, as_json: bool) -> None:
    """List the people who have played, or rename one."""
    if rename:
        changed = people.rename(bench, **given(RenameSchema(), old=rename[0], new=rename[1]))
        tell(f"Changed {counted(changed, 'session')}.")
    found = [{"name": name, "sessions": count} for name, count in bench.journal.people().items()]
    if as_json:
        return show_json(replies.PersonSchema(many=True), found)
    rows = table("Player", "Sessions")
    for person in found:
        rows.add_row(*map(plain, person.values()))
    return show(rows)


def result(session: Session) -> str:
    """`Red 21 (won), Blue 18`, or with teams `Red 21 + Blue (won), Green 18 + Gold`."""
    sides = sides_in_play(session)
    text = ", ".join(_side_result([session.players[seat] for seat in side]) for side in sides)
    if not session.nobody_won:
        return text
    return f"{text} (lost)" if len(sides) == 1 else f"{text}; nobody won"


def _side_result(members: Sequence[Player]) -> str:
    text, team = " + ".join(map(_player_result, members)), members[0].team
    if team and team != people.team_name([it.name for it in members]) and all(it.team for it in members):
        text = f"{team}: {text}"
    return f"{text} (won)" if members[0].winner else text


def _player_result(player: Player) -> str:
    score = player.score_text if player.score is None else exact(player.score)
    name = f"{player.name} as {player.role}" if player.role else player.name
    return f"{name} {score}" if score else name
