"""Correcting a person's name everywhere, which also merges two names into one person."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...engine import quoted, suggestion
from ...journal.records import LONGEST_NAME, Player, name_key
from ..bench.bench import Bench
from ..bench.errors import Invalid


@dataclass(frozen=True)
class Person:
    name: str
    sessions: int
    wins: int


def everyone(bench: Bench) -> list[Person]:
    """Everyone who has played, the most recent first."""
    wins = bench.journal.wins()
    return [Person(name, sessions, wins.get(name_key(name), 0)) for name, sessions in bench.journal.people().items()]


def all_names(bench: Bench) -> list[str]:
    """Of everyone who has played or written a note."""
    authors = (note.author for _, _, note in bench.journal.turn_notes())
    return list(dict.fromkeys([*bench.journal.people(), *filter(None, authors)]))


def team_name(members: Sequence[str]) -> str:
    """What a team is called if it is given no name. The same people get the same one, however they sit."""
    return " & ".join(sorted(members, key=name_key))[:LONGEST_NAME].strip()


def rename(bench: Bench, old: str, new: str) -> int:
    """Rename a person in every session, and return how many sessions that are not deleted changed."""
    keys = {name_key(old), name_key(new)}
    with bench.journal.writing():
        found = list(bench.journal.every_session(player=old))
        if not found:
            raise Invalid("old", f"nobody is called {quoted(old)}{suggestion(old, list(bench.journal.people())[:20])}")
        for session in found:
            people = {name_key(player.name) for player in session.players if not player.bot}
            if len(keys) > 1 and keys <= people and not session.deleted_at:
                raise Invalid(
                    "new",
                    f"{quoted(old)} and {quoted(new)} both played in session {session.id}, so they are two people;"
                    " if one person ran both seats, correct that session first",
                )
            players = [
                it if it.bot or name_key(it.name) not in keys else replace(it, name=new) for it in session.players
            ]
            players = _with_teams_renamed(session.players, players)
            notes = [replace(it, author=new) if name_key(it.author or "") in keys else it for it in session.turn_notes]
            bench.journal.update(replace(session, players=players, turn_notes=notes), is_renaming=True)
    return sum(not session.deleted_at for session in found)


def _with_teams_renamed(before: Sequence[Player], after: Sequence[Player]) -> list[Player]:
    """A team that is named after its members follows their names."""

    def named_after(players: Sequence[Player], team: str) -> str:
        return team_name([player.name for player in players if player.team == team])

    teams = {
        it.team: named_after(after, it.team) for it in before if it.team and it.team == named_after(before, it.team)
    }
    return [replace(it, team=teams.get(it.team, it.team)) if it.team else it for it in after]
