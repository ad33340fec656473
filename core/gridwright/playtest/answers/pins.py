"""Pinning a line of play as an exploit, and seeing which of them other rules still allow."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from ...engine import GridwrightError, IllegalAction, Replay, counted, quoted
from ...journal.records import LONGEST_NAME, Exploit, ExploitSource, Session, Snapshot
from ...lab.hunt.similar import SimilarLine
from ...lab.review.other_rules import Judgement, cannot_tell, judge
from ...lab.shut_outs import Block
from ..bench.bench import Bench
from ..bench.errors import Invalid, NotFound, invalid_field
from ..table import play

MOST_PINS = 50
"""For one game. Each is played again at every flip of a switch."""

Status: TypeAlias = Literal["allowed", "similar", "stopped", "escapable", "changed", "unknown"]

_ORIGINS = {
    "hunt": "A bot's line, from a hunt",
    "sweep": "A bot's line, from a sweep",
    "solve": "A bot's line, from a solve",
    "simulation": "From a game between bots",
    "link": "A line from a link, not a recorded game",
}
_LABELS = {
    "allowed": "Still allowed",
    "similar": "A similar line works",
    "stopped": "Stopped",
    "escapable": "Has a way out",
    "changed": "Plays differently",
    "unknown": "Cannot tell",
}


@dataclass(frozen=True)
class Pinned:
    exploit: Exploit
    is_new: bool

    @property
    def summary(self) -> str:
        title = quoted(self.exploit.title, LONGEST_NAME)
        return f"Pinned as {title}." if self.is_new else f"That is pinned already, as {title}."


@dataclass(frozen=True)
class PinStanding:
    """What some rules make of an exploit."""

    exploit: Exploit
    origin: str
    status: Status
    """With `changed`, the game goes another way or the victim's move is forbidden, which may or may not cure it."""
    text: str
    step: int | None = None
    """The moment to look at, as a number of actions played."""
    to_hunt: Block | None = None
    """The exploit's block, if these rules spoil it and no similar line has been hunted for yet."""
    similar: SimilarLine | None = None

    @property
    def label(self) -> str:
        return _LABELS[self.status]


def pin_session(bench: Bench, session_id: int, title: str, step: int | None = None) -> Pinned:
    """Pin a game that was played on the screen, or its first `step` actions."""
    session = bench.session(session_id)
    actions = tuple(play.replay_of(bench, session).actions)
    if step is not None and step > len(actions):
        raise Invalid("step", f"session {session.id} has only {counted(len(actions), 'move')}")
    if session.has_secret_moves(len(actions := actions[:step])):
        raise Invalid("step", "some of those moves are still a player's secret; pin them once the game is over")
    rules, uid = bench.pooled(session.snapshot), session.uid
    return _pin(bench, Exploit(title, rules, len(session.players), actions, "session", session.population, uid))


def pin_line(
    bench: Bench, rules: str, players: int, actions: Sequence[str], source: ExploitSource, title: str
) -> Pinned:
    """Pin a line of play that is no session."""
    with invalid_field("rules"):
        loaded = bench.rules(rules)
    with invalid_field("actions"):
        played = tuple(Replay(loaded, players, actions).actions)
    return _pin(bench, Exploit(title, bench.snapshot_of(loaded), players, played, source))


def _pin(bench: Bench, exploit: Exploit) -> Pinned:
    """A line is pinned once, wherever it is found again."""
    if not exploit.actions:
        raise Invalid("step", "there is no move to pin; step on to the end of the exploit first")
    exploit = replace(exploit, title=checked_title(exploit.title))
    with bench.journal.writing():
        others = _live(bench, exploit.snapshot.game)
        if same := next((it for it in others if _line(it) == _line(exploit)), None):
            bench.journal.put_exploit(replace(same, import_id=None))  # So that undoing an import keeps it.
            return Pinned(same, is_new=False)
        _check_room(others)
        bench.journal.put_exploit(exploit)
    return Pinned(exploit, is_new=True)


def _line(exploit: Exploit) -> object:
    return exploit.snapshot.rules_id, exploit.player_count, exploit.actions


def checked_title(title: str) -> str:
    title = " ".join(title.split())
    if not 0 < len(title) <= LONGEST_NAME:
        raise Invalid("title", f"give it a title of 1 to {LONGEST_NAME} characters")
    return title


def _check_room(others: Sequence[Exploit]) -> None:
    if len(others) >= MOST_PINS:
        raise Invalid("title", f"a game can have {MOST_PINS} pinned exploits; remove one on the Rules screen first")


def rename(bench: Bench, uid: str, title: str) -> None:
    _change(bench, uid, title=checked_title(title))


def remove(bench: Bench, uid: str) -> None:
    _change(bench, uid, removed=True)


def restore(bench: Bench, uid: str) -> None:
    """Nothing changes if its line has been pinned again meanwhile."""
    with bench.journal.writing():
        exploit = _stored(bench, uid)
        others = _live(bench, exploit.snapshot.game)
        if _line(exploit) not in map(_line, others):
            _check_room(others)
            _change(bench, uid, removed=False)


def _change(bench: Bench, uid: str, **changes: Any) -> None:
    with bench.journal.writing():
        bench.journal.put_exploit(replace(_stored(bench, uid), **changes))


def _stored(bench: Bench, uid: str) -> Exploit:
    if exploit := bench.journal.exploit(uid):
        return exploit
    raise NotFound("there is no such pinned exploit in this journal")


def _live(bench: Bench, game: str | None) -> list[Exploit]:
    return [it for it in bench.journal.exploits() if not it.removed and game in (None, it.snapshot.game)]


def pinned(bench: Bench, game: str | None = None) -> list[Exploit]:
    """The exploits to show, of one game or of all, oldest first."""
    return [it for it in _live(bench, game) if not _is_secret(bench, it)]


def pinned_from(bench: Bench, session_id: int) -> list[Exploit]:
    """The exploits to show that were pinned from one session, oldest first."""
    uid = bench.session(session_id).uid
    return [exploit for exploit in pinned(bench) if exploit.session == uid]


def shown(bench: Bench, uid: str) -> Exploit:
    """One exploit to show."""
    exploit = _stored(bench, uid)
    if exploit.removed:
        raise NotFound(f"the pinned exploit {quoted(exploit.title)} has been removed")
    if _is_secret(bench, exploit):
        raise NotFound("the game that this was pinned from is in play again, so it is hidden until that game is over")
    return exploit


def _is_secret(bench: Bench, exploit: Exploit) -> bool:
    """Whether an exploit's moves are secrets again, as when undo has put its finished game back in play."""
    session = _session_of(bench, exploit)
    return bool(session and not session.deleted_at and session.has_secret_moves(len(exploit.actions)))


def _session_of(bench: Bench, exploit: Exploit) -> Session | None:
    number = bench.journal.id_of(exploit.session) if exploit.session else None
    return bench.journal.session(number) if number else None


def origin(bench: Bench, exploit: Exploit) -> str:
    """Where an exploit came from, and whether bots played it."""
    if exploit.source != "session":
        return _ORIGINS[exploit.source]
    session = _session_of(bench, exploit)
    where = f"From session {session.id}" if session and not session.deleted_at else "From a session that is gone"
    return where + {"bots": ", between bots", "mixed": ", with a bot"}.get(exploit.population or "", "")


def seat_names(exploit: Exploit) -> list[str]:
    return [f"Player {seat + 1}" for seat in range(exploit.player_count)]


def standings(bench: Bench, reference: str) -> list[PinStanding]:
    """What some rules make of each exploit of their game."""
    rules = bench.snapshot(reference)
    exploits = [it for it in pinned(bench, rules.game) if _game(it.snapshot) == _game(rules)]
    # Merging can bring more than could be pinned here.
    too_many = cannot_tell(f"only a game's first {MOST_PINS} pinned exploits are tried")
    return [
        standing(bench, it, rules) if number < MOST_PINS else _worded(bench, it, too_many)
        for number, it in enumerate(exploits)
    ]


def _game(rules: Snapshot) -> object:
    """A key that tells a game from a paper game, or another maker's, of the same name."""
    return rules.game, rules.plugins[0].maker, bool(rules.paper)


def standing(bench: Bench, exploit: Exploit, rules: Snapshot) -> PinStanding:
    return _worded(bench, exploit, _judgement(bench, exploit, rules))


def _judgement(bench: Bench, exploit: Exploit, rules: Snapshot) -> Judgement:
    if rules.tweaks or rules.paper:
        return cannot_tell("a rule in words has no code to try it on")
    try:
        played = bench.rules_of(exploit.snapshot)
    except GridwrightError as error:
        return cannot_tell(f"the rules that it was found under are not installed: {error}")
    try:
        return _judged(played, bench.rules_of(rules), exploit.player_count, tuple(exploit.actions))
    except IllegalAction as error:
        return cannot_tell(f"the rules that it was found under no longer play it: {error}")
    except GridwrightError as error:
        return cannot_tell(str(error))


_judged = lru_cache(maxsize=10 * MOST_PINS)(judge)


def _worded(bench: Bench, exploit: Exploit, judged: Judgement) -> PinStanding:
    status, text, step = _verdict(judged, seat_names(exploit))
    return PinStanding(exploit, origin(bench, exploit), status, text, step, judged.spoiled_block)


def _verdict(judged: Judgement, names: Sequence[str]) -> tuple[Status, str, int | None]:
    """A standing's status, text and step."""
    fate, forbidden = judged.fate, judged.forbidden
    if fate and fate.kind == "escapable":
        return "escapable", fate.text, fate.block.actions
    if forbidden:
        remark = fate.text if fate else "Only these exact moves were tried."
        text = f"These rules forbid {forbidden.described(names)}. {remark}".strip()
        if fate and fate.kind == "holds":
            return "allowed", text, fate.block.actions
        return "changed" if fate and fate.kind == "other-forbidden" else "stopped", text, forbidden.step + 1
    if judged.outcome == "unknown":
        return "unknown", judged.summary, None
    if judged.course:
        return "changed", f"No move is forbidden. {judged.course.text}", judged.course.step
    if judged.spoiled_block:
        return "changed", "No move is forbidden, but nobody is shut out.", judged.spoiled_block.actions
    return "allowed", "The dice steps differ, but every placement is legal." if judged.dice else "", None
