"""What to call the people in a log, so that each is the same person as in the journal, and namesakes stay apart."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..engine import listed, quoted
from ..importing.apps.apps import AppPlay, free_name
from ..importing.plays import Log, Play
from ..journal.journal import Journal
from ..journal.records import Player, Session, name_key
from ..playtest.bench.bench import Bench

_PLAYS_TO_KNOW_A_PERSON = 9


def spellings(bench: Bench, plays: Sequence[Play], log: Log) -> dict[str, str]:
    """By its `name_key`, each person's name as the journal has it or else as the file most often does."""
    counts, known = Counter(player.name for play in plays for player in play.players), bench.journal.people()
    spelling = {name_key(name): name for name in [*reversed([it for it, _ in counts.most_common()]), *known]}
    if from_an_app := [play for play in plays if isinstance(play, AppPlay)]:
        return spelling | _app_names(bench, from_an_app, spelling, set(map(name_key, known)), log)
    return spelling


def following_renames(
    journal: Journal, plays: Mapping[int, Session], pairs: Mapping[int, int]
) -> Mapping[int, Session]:
    """The plays with each person's present name. `pairs` has the sessions that some of them are, by position.

    A name that the journal lacks, in a play that it has, was renamed there.
    """
    names = {player.name for play in plays.values() for player in play.players if not player.bot}
    unknown, renamed = set(map(name_key, names)) - set(map(name_key, journal.people())), dict[str, str]()
    for position, session_id in pairs.items():
        if not unknown:
            break
        keys = [name_key(player.name) for player in plays[position].players if not player.bot]
        if unknown.intersection(keys) and (session := journal.session(session_id)):
            now = [player.name for player in session.players if not player.bot]
            gone = [key for key in keys if key not in map(name_key, now)]
            others = [name for name in now if name_key(name) not in keys]
            if len(gone) == len(others):
                renamed |= {key: name for key, name in zip(gone, others, strict=True) if key in unknown}
            unknown -= set(keys)

    def following(player: Player) -> Player:
        return player if player.bot else replace(player, name=renamed.get(name_key(player.name), player.name))

    return (
        {at: replace(play, players=list(map(following, play.players))) for at, play in plays.items()}
        if renamed
        else plays
    )


def _app_names(
    bench: Bench, plays: Sequence[AppPlay], spelling: dict[str, str], known: set[str], log: Log
) -> dict[str, str]:
    """An app tells people apart, so each keeps the name that they have in the plays that were imported before."""
    written = {
        name_key(player.name): name
        for play in plays
        for player, name in zip(play.players, play.written_names, strict=True)
        if name
    }
    bearers = Counter(map(name_key, written.values()))
    namesakes = {person for person, name in written.items() if bearers[name_key(name)] > 1}
    stored = Counter(_stored_names(bench, plays))
    names: dict[str, str] = {}
    for (person, name), _ in stored.most_common():
        is_numbered = person in (_unnumbered(name), name_key(name)) or _unnumbered(person) == name_key(name)
        # Any other change to a name that the journal still has was the correction of one session.
        if person in names or not (person in namesakes or person not in known or is_numbered):
            continue
        holders = {name_key(written[it]) for it, held in names.items() if name_key(held) == name_key(name)}
        if name_key(written[person]) not in holders:
            names[person] = name
    taken = set(map(name_key, names.values()))
    names |= {person: spelling[person] for person in written if person not in names and person not in taken}
    for person in [it for it in written if it not in names]:
        names[person] = free_name(written[person], {*known, *map(name_key, names.values())})
    for key in sorted({name_key(written[person]) for person in namesakes}):
        group = sorted(person for person in namesakes if name_key(written[person]) == key)
        called = listed(quoted(names[person]) for person in group)
        log.remark(f"{len(group)} people are called {quoted(written[group[0]])}. Here they are {called}")
        if any(name != names[person] and name in map(names.get, group) for person, name in stored if person in group):
            log.remark(f"An earlier import mixed up {called}. To part them, undo it and import this file again")
    return names


def _unnumbered(name: str) -> str:
    return re.sub(" [0-9]+$", "", name_key(name))


def _stored_names(bench: Bench, plays: Sequence[AppPlay]) -> Iterator[tuple[str, str]]:
    """Each person's `name_key` with the name in their seat, for some of their plays that the journal has."""
    seen = Counter[str]()
    for play in plays:
        people = [name_key(player.name) for player in play.players]
        if all(seen[it] >= _PLAYS_TO_KNOW_A_PERSON for it in people) or not (found := bench.journal.id_of(play.origin)):
            continue
        now = bench.session(found, deleted=True).players
        if [it.score for it in now] != [it.score for it in play.players]:
            continue  # Its seats may have been changed since.
        seen.update(people)
        yield from ((person, it.name) for person, it, name in zip(people, now, play.written_names, strict=True) if name)
