"""A log's plays as sessions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from ..engine import Value, listed
from ..importing.apps.apps import AppPlay, with_best_score_marked
from ..importing.plays import Hints, Log, Play, Unreadable, checked
from ..importing.sheets.exported_plays import ExportedPlay
from ..journal.journal import Journal
from ..journal.record_fields import ref_to
from ..journal.records import Player, Session, Snapshot, name_key
from ..playtest.bench.bench import Bench
from ..playtest.sessions.feedback import QUESTIONS, Questions, as_feedback_question
from ..playtest.sessions.results import (
    LOWEST_WINS,
    first_placed,
    lowest_wins,
    only_some_won_a_cooperative_game,
    settled,
    warnings,
    with_winners_against_the_rest,
)
from . import imported_rules as labels
from .imported_names import spellings
from .rules_questions import ask_about_unknown

_UNKNOWN_BOT = "unknown"


def sessions_of(
    bench: Bench, log: Log, hints: Hints, found: Sequence[labels.LabelMatch]
) -> Iterator[tuple[Play, Session]]:
    """Each play that is wanted, with its session. Raises `Unreadable` if a label is unknown or a play is faulty."""
    matches = {name_key(it.label): it for it in found}
    ask_about_unknown(bench, log, hints, found)
    if not log.plays and (log.from_an_app or log.rows):  # The export of an empty journal is no fault.
        raise Unreadable("none of its plays has players" if log.skipped else "it has no plays")
    matched = [(play, matches[name_key(labels.label_of(play.labels))]) for play in log.plays]
    spelling = spellings(bench, [play for play, match in matched if match.snapshot], log)
    for play, match in matched:
        if match.snapshot is None:
            log.skip("it is of another game", match.label)
        elif _is_held_in_another_form(bench, play):
            log.skip("the journal has it already", play.where)
        else:
            play = _restored(bench, play, log) if isinstance(play, ExportedPlay) else checked(play, log)
            if log.alternatives:
                _doubt_player_count(play, match.snapshot, log)
            players = [_respelled(player, spelling) for player in play.players]
            extra = play.extra if match.is_exact else {**play.extra, "Logged as": match.label}
            is_as_read = players == play.players and match.is_exact
            yield (
                play,
                _session(play if is_as_read else replace(play, players=players, extra=extra), match.snapshot, log),
            )


def _is_held_in_another_form(bench: Bench, play: Play) -> bool:
    """Whether the journal has a play that cannot be read now, or that an older release grouped otherwise."""
    origins = [*play.regrouped_origins, *([play.origin, play.former_origin] if play.fault else [])]
    return any(map(bench.journal.id_of, origins))


def _respelled(player: Player, spelling: Mapping[str, str]) -> Player:
    name = player.name if player.bot else spelling[name_key(player.name)]
    return player if name == player.name else replace(player, name=name)


def _doubt_player_count(play: Play, rules: Snapshot, log: Log) -> None:
    """Where a sheet could be read in another way, a play with too many players makes this way a guess."""
    if len({player.team or seat for seat, player in enumerate(play.players)}) > max(rules.player_counts):
        counts = listed(rules.player_counts, "or")
        reason = f"{play.where} has {len(play.players)} players, but {rules.title} is for {counts}"
        log.guess("some plays had more players than the rules allow", reason=reason)


def _session(play: Play, snapshot: Snapshot, log: Log) -> Session:
    if play.played_on is None:
        log.remark("There is no date, so it is listed under the day of the import", play.where)
    own_way = play.own_way if isinstance(play, AppPlay) else None
    is_scored_otherwise = own_way in ("highest", "lowest") and snapshot.paper not in (None, own_way)
    if isinstance(play, AppPlay) and is_scored_otherwise:
        play = with_best_score_marked(play)
    is_recorded = not play.abandoned and (play.nobody_won or any(player.winner for player in play.players))
    if play.abandoned and any(player.winner for player in play.players):
        log.remark("It was abandoned, so it has no winner", play.where)
    says_lowest = (own_way or play.wins) == "lowest" if isinstance(play, AppPlay) else log.lowest_wins
    is_lowest = says_lowest and (
        snapshot.paper is None or is_scored_otherwise or (snapshot.paper == "highest" and log.lowest_wins)
    )
    session = Session(
        snapshot,
        play.players,
        "paper",
        "abandoned" if play.abandoned else "finished",
        played_on=play.played_on or date.today(),
        undated=play.played_on is None,
        practice=play.practice,
        minutes=play.minutes,
        first=play.first,
        notes=play.notes,
        together=play.together,
        numbers=play.numbers,
        winner_recorded=is_recorded,
        extra={**play.extra, **LOWEST_WINS} if is_lowest else play.extra,
        origin=play.origin or None,
    )
    if not (isinstance(play, ExportedPlay) or is_scored_otherwise) and only_some_won_a_cooperative_game(session):
        log.remark("Only some won this co-operative game, so they count as a side against the rest", play.where)
        session = with_winners_against_the_rest(session)
    session = settled(session)
    has_winner = any(player.winner for player in session.players)
    for warning in warnings(session):
        log.remark(warning.removesuffix("."), play.where)
    if isinstance(play, AppPlay):
        for remark in play.remarks:
            log.remark(remark, play.where)
        if has_winner and not (is_recorded or first_placed(session)):
            best = "lowest" if lowest_wins(session) else "highest"
            log.remark(f"No winner is marked, so the {best} score wins", play.where)
        if play.nobody_won and not play.together:
            log.remark("No winner is marked, and it counts as a game that nobody won", play.where)
    return session


def _restored(bench: Bench, play: ExportedPlay, log: Log) -> ExportedPlay:
    """A play from Gridwright's own sheet, with its answers as they were given, and its bots as bots."""
    questions = QUESTIONS | {own.name: as_feedback_question(own) for own in play.questions}
    players = [
        replace(player, feedback={name: _answer(questions, name, text) for name, text in player.feedback.items()})
        for player in play.players
    ]
    if play.has_unmarked_bots:
        log.remark("The sheet does not say which seats bots had, so that is told from their names", play.where)
        players = _with_bots(bench, players)
    return replace(play, players=players)


def store_questions(journal: Journal, plays: Iterable[tuple[Play, Session]], import_id: int) -> None:
    """Store the team's own questions that a sheet has answers to. Any that the journal has keeps its wording."""
    known = set(map(ref_to, journal.questions()))
    for play, session in plays:
        for read in play.questions if isinstance(play, ExportedPlay) else ():
            question = replace(read, game=session.snapshot.game, import_id=import_id)
            if ref_to(question) not in known:
                journal.put_question(question)
                known.add(ref_to(question))


def _answer(questions: Questions, name: str, text: Value) -> Value:
    choices = questions[name].choices if name in questions else ()
    return next((choice for choice in choices if str(choice) == str(text).strip()), text)


def _with_bots(bench: Bench, players: Sequence[Player]) -> list[Player]:
    """If no name is a bot's, every seat is marked, so that the game is never counted as people's."""
    bots = [it.name.lower() if it.name.lower().partition(":")[0] in bench.plugins.bots else None for it in players]
    return [replace(it, bot=bot if any(bots) else _UNKNOWN_BOT) for it, bot in zip(players, bots, strict=True)]
