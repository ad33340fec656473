"""`gridwright sessions` and `players`."""

from typing import Any

import click

from gridwright.engine import counted
from gridwright.journal.records import Filter
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.sessions import people
from gridwright.playtest.sessions.result_words import date_of, score_line, tags
from gridwright.playtest.sessions.sessions import find

from .. import replies
from ..requests.sessions import RenameSchema, SessionsQuerySchema
from .shell import days_options, given, json_option, plain, show, show_json, table, tell, with_bench_to_read


@click.command()
@click.option("--rules", metavar="SPEC", help="Only sessions under this rule set.")
@click.option("--player", metavar="NAME", help="Only sessions with this player.")
@days_options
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
    for session in found:
        kind = ", ".join(tags(session)).lower()
        rows.add_row(*map(plain, (session.id, date_of(session), label(session.snapshot), score_line(session), kind)))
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
    found = people.everyone(bench)
    if as_json:
        return show_json(replies.PersonSchema(many=True), found)
    rows = table("Player", "Sessions", "Wins")
    for person in found:
        rows.add_row(*map(plain, (person.name, person.sessions, person.wins)))
    return show(rows)
