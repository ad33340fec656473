"""Doubts about who played in a sheet, which only its rules or the journal can raise."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..engine import counted, listed, quoted
from ..importing.plays import Column, Hints, Log, Play, PossibleAnswer, Unreadable
from ..importing.sheets.cells import partners
from ..importing.sheets.grouping import ONE_PLAY_A_DATE
from ..importing.sheets.headings import name_in
from ..importing.values import is_score
from ..journal.records import Player, Snapshot, name_key

_MOST_TO_CHOOSE_AMONG = 6


class Matched(NamedTuple):
    play: Play
    rules: Snapshot


def check_players(new: Sequence[Matched], log: Log, hints: Hints, known: Collection[str]) -> None:
    """Raises `Unreadable` with a question if a column may be no person, or if a date's rows may be several plays.

    `new` has the plays that the journal lacks, and `known` the `name_key` of each name that it has.
    """
    roles, readable = {it.role for it in log.columns}, [it for it in new if it.play.players]
    if "player" in roles and "play" not in roles and not hints.split:
        _check_dates([it for it in readable if not it.play.fault])
    named = [it for it in log.columns if it.role in ("named", "named-result")]
    if not named or any(it.is_given for it in named):
        return
    # The sheet's own question about which columns are players is joined to these. Any other comes first.
    fault = next((it.play.fault for it in new if it.play.fault), None)
    asked = list(fault.answers) if fault else []
    if (asked or not fault) and all({*it.columns.values()} == {"named"} for it in asked):
        _NamedColumns(named, readable, log, known, asked).check()


def _sides(players: Sequence[Player]) -> int:
    return len({it.team or seat for seat, it in enumerate(players)})


def _fits(players: Sequence[Player], rules: Snapshot) -> bool:
    return len(players) in rules.player_counts or _sides(players) in rules.player_counts


def _miscount(play: Play, rules: Snapshot) -> str:
    has = counted(len(play.players), "player")
    return f"{play.where} has {has}, but {rules.title} is for {listed(rules.player_counts, 'or')}"


def _check_dates(plays: Sequence[Matched]) -> None:
    for play, rules in plays:
        if _sides(play.players) > max(rules.player_counts):
            pairs = (
                []
                if len(play.players) % 2
                else [PossibleAnswer("every two rows are a play", settings={"split": "pairs"})]
            )
            problem = (
                f"going by dates alone, the play at {_miscount(play, rules)}."
                " A blank row between plays, or a column that numbers them, would tell them apart"
            )
            raise Unreadable(problem, "split", [*pairs, ONE_PLAY_A_DATE])


def _people(column: Column) -> set[str]:
    return set(map(name_key, partners(name_in(column.heading))))


def _without(play: Play, columns: Sequence[Column]) -> list[Player]:
    dropped = {name for it in columns for name in _people(it)}
    return [it for it in play.players if name_key(it.name) not in dropped]


def _headings(columns: Sequence[Column]) -> str:
    return listed(quoted(it.heading) for it in columns)


class _NamedColumns:
    """Columns that were guessed to be players, each with their name for a heading."""

    def __init__(
        self,
        named: Sequence[Column],
        plays: Sequence[Matched],
        log: Log,
        known: Collection[str],
        asked: list[PossibleAnswer],
    ) -> None:
        self.named, self.plays, self.log, self.asked = named, plays, log, asked
        # A winner who was worked out from the scores proves nothing.
        proven = {
            name_key(player.name)
            for play in log.plays
            for seat, player in enumerate(play.players)
            if seat == play.first
            or (player.winner and any(it.role in ("winner", "named-result") for it in log.columns))
        }
        self.unproven = [it for it in named if not _people(it) & proven]
        self.strangers = [it for it in self.unproven if not any(name in known for name in _people(it))]
        self.familiar = [it for it in named if any(name in known for name in _people(it))]

    def check(self) -> None:
        misfit = next((it for it in self.plays if not _fits(it.play.players, it.rules)), None)
        if self.familiar and self.strangers and self._can_do_without(self.strangers):
            problem = f"the journal knows {_headings(self.familiar)}, but nobody called {_headings(self.strangers)}"
            raise self._question(problem, self.strangers)
        if passed_over := [it for it in self.unproven if self._is_passed_over(it)]:
            problem = f"{_headings(passed_over)} would win on scores, but is never named as the winner"
            raise self._question(problem, passed_over)
        if misfit is None:
            return
        play, rules = misfit
        problem = f"{_miscount(play, rules)}, so a column may be misread"
        if len(play.players) > max(rules.player_counts):
            spare = len(play.players) - max(rules.player_counts)
            raise self._question(problem, self.unproven[-spare:], each=self.unproven)
        if not self.asked:
            raise self._question(problem, [], missed=[it for it in self.log.columns if _could_be_scores(it)])

    def _can_do_without(self, columns: Sequence[Column]) -> bool:
        """Whether they are in some play, and every play would still have enough players. If not, they played."""
        left = [(n, rules) for play, rules in self.plays if (n := len(_without(play, columns))) < len(play.players)]
        return bool(left) and all(count >= max(2, min(rules.player_counts)) for count, rules in left)

    def _is_passed_over(self, column: Column) -> bool:
        """Whether it has the best score in a play that went to the best of the others."""
        for play, rules in self.plays:
            best = min if self.log.lowest_wins or rules.paper == "lowest" else max
            scores = [it.score for it in play.players if it.score is not None]
            others = [it.score for it in _without(play, [column]) if it.score is not None]
            won = {it.score for it in play.players if it.winner}
            if len(others) > 1 and won == {best(others)} != {best(scores)}:
                return True
        return False

    def _question(
        self, problem: str, suspects: Sequence[Column], each: Sequence[Column] = (), missed: Sequence[Column] = ()
    ) -> Unreadable:
        """Offer to drop all the suspects, to drop any one of them or of `each`, or to add a column that was missed."""
        singly = [[it] for it in reversed(each or suspects)][:_MOST_TO_CHOOSE_AMONG]
        choices = [[it for it in self.named if it not in dropped] for dropped in [suspects, *singly] if dropped]
        answers = [self._answer(f"only {_headings(it)} are players", it) for it in choices if len(it) > 1]
        for it in missed[:_MOST_TO_CHOOSE_AMONG]:
            answers.append(self._answer(f"{quoted(it.heading)} is a player too", [*self.named, it]))
        answers += self.asked or [self._answer(f"the players are {_headings(self.named)}", self.named)]
        return Unreadable(problem, "columns", list({frozenset(it.columns): it for it in answers}.values()))

    def _answer(self, meaning: str, columns: Sequence[Column]) -> PossibleAnswer:
        return PossibleAnswer(meaning, {it.position: self.named[0].role for it in columns})


def _could_be_scores(column: Column) -> bool:
    return column.role == "keep" and not column.is_given and any(map(is_score, column.examples))
