"""Settling the roles that depend on other columns, and asking where that cannot be done."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count, pairwise

from ...engine import quoted
from ...journal.records import name_key
from .. import values
from ..plays import Hints, PossibleAnswer, Unreadable
from .cells import DRAW, scores_by_name
from .guesses import Guess, answer, confirmed, fits, titles
from .headings import SCORE_WORDS, kind_and_owner, name_in, role_of, seat_number, side_of
from .layout import SIDEWAYS
from .named_columns import guess_named
from .roles import PLAYER_ROLES, is_repeatable, kind_and_seat

_TOTAL = re.compile(r"(grand |final )?(total|sum|final|summe|gesamt)")


class Guesser:
    """Works out whether a row is a play or a player, and which columns belong to which seat."""

    def __init__(self, guesses: Sequence[Guess], hints: Hints) -> None:
        self.all, self.hints = guesses, hints
        self.open = [it for it in guesses if not it.is_given]
        self.doubts: list[Unreadable] = []

    def _with(self, *roles: str) -> list[Guess]:
        return [it for it in self.all if it.role in roles]

    def _by_seat(self, kind: str) -> dict[int, Guess]:
        found = ((kind_and_seat(it.role), it) for it in self.all)
        return {seat: it for (own, seat), it in found if own == kind and seat is not None}

    def _free_seat(self, kind: str) -> int:
        return next(seat for seat in count(1) if seat not in self._by_seat(kind))

    def _unknown(self, *, numbers: bool) -> list[Guess]:
        return [it for it in self.open if not it.role and it.values and it.holds_numbers == numbers]

    def _ask(self, problem: str, *answers: PossibleAnswer) -> None:
        self.doubts.append(Unreadable(problem, "columns", answers))

    def guess(self, *, has_headings: bool) -> None:
        self._read_in_context()
        self._number_repeats()
        if not has_headings:
            self._pair_by_order()
        if self._with("player"):
            self._find_total()
        else:
            self._pair_sides()
            self._doubt_team_scores()
            self._confirm_results()
            self._find_named()
            self._find_owners()
        self._drop_unusable()
        self._keep_one_of_each()

    def _read_in_context(self) -> None:
        """Settle the headings whose meaning depends on the others."""
        for it in self.open:
            if it.words == "first player" and self._with("player-2") and not self._with("player-1"):
                it.role = "player-1"
            elif self._with("loser") and (side := re.fullmatch(r"(winn|los)(er|ing)( s)? (score|points)", it.words)):
                it.role = "score-1" if side[1] == "winn" else "score-2"
            elif it.role == "player" and it.values and None not in map(values.whole, it.values):
                it.role = ""
        if self._by_seat("player") or self._with("player", "players"):
            return
        for it in self.open:
            kind, seat = kind_and_seat(it.role)
            if kind == "team" and (seat is not None or self._with("score")):
                it.role = "player" if seat is None else f"player-{seat}"
            elif not it.role and role_of(it.heading) == "player" and self._numbers_seats(it):
                it.role = "player"
                return

    def _numbers_seats(self, guess: Guess) -> bool:
        """Whether a column of numbers tells apart the rows of a play."""
        marks = self._with("play") or self._with("date")
        rows = list(zip(marks[0].cells, guess.cells, strict=True)) if marks else []
        return any(play in (above, "") and seat != other for (above, other), (play, seat) in pairwise(rows))

    def _number_repeats(self) -> None:
        """`Player, Score, Player, Score` is two seats. One `Score` beside several players holds all their scores."""
        for role, kind in (("first", "started"), ("winner", "won")):
            marks = [it for it in self.open if it.role == role and fits(kind, it.values)]
            if len(marks) > 1 and len({it.words for it in marks}) == 1:
                for it in marks:
                    it.role = kind
        for kind in PLAYER_ROLES:
            plain = [it for it in self.open if it.role == kind]
            if (len(plain) > 1 or self._with(f"{kind}-2")) and (
                kind in ("player", "score") or not self._with("player")
            ):
                for it in plain:
                    it.role = f"{kind}-{self._free_seat(kind)}"
            elif plain and kind == "score" and not self._with("player"):
                plain[0].role = "scores"

    def _pair_by_order(self) -> None:
        """With no headings, names and scores are paired if they take turns, or if the scores follow all the names."""
        if self._by_seat("player") or self._with("player", "players", "named"):
            return
        texts, numbers = self._unknown(numbers=False), self._unknown(numbers=True)
        pairs = [(name, score) for name in texts for score in numbers if score.position == name.position + 1]
        if len(pairs) == 1:
            end = pairs[0][1].position
            names = [it for it in texts if it.position < end]
            scores = [it for it in numbers if it.position >= end]
            pairs = list(zip(names, scores, strict=True)) if len(names) == len(scores) else []
        if len(pairs) < 2:
            return
        self._seat_pairs(pairs, 2)
        people = {name for it in self._by_seat("player").values() for name in it.names}
        for it in self._unknown(numbers=False):
            if it.names & people:
                self._ask(
                    f"{quoted(it.title)} names players, and has no heading to say why",
                    answer("it is the winner", [it], "winner"),
                    answer("it is who started", [it], "first"),
                    answer("it is neither", [it], "keep"),
                )

    def _pair_sides(self) -> None:
        """Give a seat to each pair of columns such as `Home` and `Home score`, or `1st` just before a `Score`."""
        texts = [*self._unknown(numbers=False), *(it for it in self.open if it.role == "first")]
        before = {
            seat: next((it for it in texts if it.position == score.position - 1), None)
            for seat, score in self._by_seat("score").items()
            if not self._with(f"player-{seat}")
        }
        if all(before.values()) and not self._with("loser", "players"):
            for seat, it in before.items():
                assert it
                it.role = f"player-{seat}"
        sides = {side_of(it.heading): it for it in self._unknown(numbers=False) if it.heading}
        pairs = [
            (sides.pop(side_of(it.heading)), it)
            for it in self.open
            if not it.role and SCORE_WORDS & {*it.words.split()} and side_of(it.heading) in sides
        ]
        # `Home goal` says more about `Home`, and `Player 1 goal` about `Player 1`.
        players = [*self._by_seat("player").values(), *self._with("named"), *self._unknown(numbers=True)]
        owners = [{*side_of(it.heading).split()} for it in [*players, *(name for name, _ in pairs)]]
        pairs = [pair for pair in pairs if not any(it and it < {*side_of(pair[0].heading).split()} for it in owners)]
        has_players = self._by_seat("player") or self._with("players", "loser", "named")
        self._seat_pairs(pairs, 0 if has_players or len(pairs) < 2 else 2)

    def _seat_pairs(self, pairs: Sequence[tuple[Guess, Guess]], sure: int) -> None:
        """Seat the first few pairs of a name and a score, and any other in which a known player turns up."""
        doubtful = []
        for index, (name, score) in enumerate(pairs):
            if index < sure or any(name.names & it.names for it in self._by_seat("player").values()):
                seat = self._free_seat("player")
                name.role, score.role = f"player-{seat}", f"score-{seat}"
            else:
                doubtful.append((name, score))
        if doubtful:
            names, seats = [name for name, _ in doubtful], enumerate(doubtful, self._free_seat("player"))
            roles = {
                it.position: f"{kind}-{seat}"
                for seat, pair in seats
                for it, kind in zip(pair, ("player", "score"), strict=True)
            }
            self._ask(
                f"{titles(names)} could hold players, or something else that scores",
                answer(f"{quoted(names[0].values[0])} is no player", [it for pair in doubtful for it in pair], "keep"),
                PossibleAnswer(f"{quoted(names[0].values[0])} is a player", roles),
            )

    def _doubt_team_scores(self) -> None:
        """`Team 1 score` beside `Player 1` to `Player 4` does not say who was in the team."""
        players, scores = [it for _, it in sorted(self._by_seat("player").items())], self._by_seat("score")
        are_of_teams = scores and all("team" in it.words.split() and not it.is_given for it in scores.values())
        if not are_of_teams or len(players) <= len(scores) or any(it.is_given for it in players):
            return
        teams, size = sorted(scores), -(-len(players) // len(scores))
        answers = []
        for members in (
            [players[at * size : (at + 1) * size] for at in range(len(teams))],
            [players[at :: len(teams)] for at in range(len(teams))],
        ):
            roles = {
                it.position: f"{'partner' if at else 'player'}-{seat}"
                for seat, team in zip(teams, members, strict=True)
                for at, it in enumerate(team)
            }
            answers.append(PossibleAnswer(f"{titles(members[0])} are the first team", roles))
        self._ask(f"{titles(scores.values())} are of teams, but nothing says who is in each", *answers)

    def _find_named(self) -> None:
        has_given = any(it.is_given for it in self._with("named"))
        for seat, it in self._by_seat("player").items():
            if it.holds_numbers and not it.is_given and not self._with("scores", f"score-{seat}"):
                it.role = "keep" if has_given else "named"
        if self._by_seat("player") or self._by_seat("score") or self._with("players", "loser"):
            return
        if any(scores_by_name(value) for it in self._with("scores") for value in it.values[:1]):
            return
        if doubt := guess_named(self.all, may_be_places=not self.hints.wins):
            self.doubts.append(doubt)

    def _find_owners(self) -> None:
        """`Home started` is about the seat of the column `Home`."""
        seats = {side_of(it.heading): seat for seat, it in self._by_seat("player").items()}
        after = max([0, *self._by_seat("player"), *self._by_seat("score")])
        seats |= {side_of(name_in(it.heading)): seat for seat, it in enumerate(self._with("named"), after + 1)}
        for it in self.open:
            if not it.role and (about := kind_and_owner(it.heading)) and about[1] in seats:
                it.role = confirmed(f"{about[0]}-{seats[about[1]]}", it)

    def _find_total(self) -> None:
        """In a row a player, find the score if no heading names it, and tell places from ticks."""
        for it in self.open:
            if (
                it.role == "winner"
                and it.words in ("result", "outcome")
                and any((values.whole(text) or 0) > 1 for text in it.values)
            ):
                it.role = (
                    "place" if any(values.whole(text) == 1 for text in it.values) and not self._with("place") else ""
                )
        if self._with("score", "part") or not (numbers := self._unknown(numbers=True)):
            return
        totals = [it for it in numbers if _TOTAL.fullmatch(it.words)]
        # In a few rows, one part can be the sum of the others by chance.
        sums = [it for it in numbers if not it.heading or len(it.values) > 5]
        totals = totals or [it for it in sums if it.is_sum_of([part for part in numbers if part is not it])]
        if len(totals) == 1:
            totals[0].role = "score"
        elif not self._with("winner", "won", "place", "together"):
            self._ask(
                f"no heading says which column is the score, and {titles(numbers)} could be",
                answer(f"{quoted(numbers[-1].title)} is the score", numbers[-1:], "score"),
                *([answer("they add up to the score", numbers, "part")] if len(numbers) > 1 else []),
                answer("there is no score", numbers, "keep"),
                *([] if self._with("play", "date") or self.hints.sideways else [SIDEWAYS]),
            )

    def _confirm_results(self) -> None:
        """In a row a play, check that a column headed like `Result` or `First` names players."""
        has_opponent = any("opponent" in it.words for it in self._with("player-2"))
        for it in self.open:
            if it.role not in ("winner", "first") or not it.values:
                continue
            names = {name for other in self.all if other is not it for name in [*other.names, name_key(other.heading)]}
            marks = [text for text in it.values if not DRAW.fullmatch(text)]
            if all(re.fullmatch(r"[0-9]+ ?[-–:] ?[0-9]+", text) or len(scores_by_name(text)) > 1 for text in it.values):
                it.role = "scores"
            elif any(name_key(text) in names and values.tick(text) is None for text in it.values):
                continue
            elif marks and all(values.tick(text) is not None for text in marks) and not all(map(seat_number, marks)):
                self._read_ticks(it, has_opponent)
            elif it.words in ("result", "outcome") and not any(
                re.search(r"(?i)\b(wins?|won|lost)\b", text) for text in it.values
            ):
                it.role = ""

    def _read_ticks(self, guess: Guess, has_opponent: bool) -> None:
        """A play's column of yes and no, or of wins and losses, does not say whose they are."""
        if has_opponent:
            guess.role = "won-1" if guess.role == "winner" else "started-1"
        elif guess.role == "first":
            guess.role = ""
        elif self.hints.wins == "together":
            guess.role = "together"
        else:
            guess.role = ""
            self._ask(
                f"{quoted(guess.title)} says {quoted(guess.values[0])}, but not of whom",
                answer("everyone wins or loses together", [guess], "together"),
                answer("it is the first player's result", [guess], "won-1"),
                answer("it is no result", [guess], "keep"),
            )

    def _drop_unusable(self) -> None:
        """A player's detail needs a seat's number in a row a play, and has no use for one in a row a player."""
        has_row_per_player = bool(self._with("player"))
        seats = {*self._by_seat("player"), *self._by_seat("score"), *self._by_seat("part")}
        for it in self.all:
            kind, seat = kind_and_seat(it.role)
            if has_row_per_player and kind in ("named", "players", "scores") and not it.is_given:
                it.role = ""
            if kind not in PLAYER_ROLES:
                continue
            if (seat is None) == has_row_per_player:
                if seat is not None and seat not in seats and not it.is_given and not self._with("players", "named"):
                    it.role = ""
            elif not it.is_given or kind in ("player", "score", "won"):
                it.role = ""
            else:
                advice = (
                    f"each row is a player, so its role is plain {kind}"
                    if has_row_per_player
                    else f"each row is a play, so say whose it is, as in {kind}-1"
                )
                self._ask(f"{quoted(it.title)} cannot have the role {it.role}: {advice}")

    def _keep_one_of_each(self) -> None:
        for role, claims in Counter(it.role for it in self.all).items():
            rivals = self._with(role)
            given = [it for it in rivals if it.is_given]
            if claims < 2 or not role or (is_repeatable(role) and not (role == "winner" and given)):
                continue
            if len(given) > 1 and role not in ("play", "winner"):
                self._ask(f"only one column can have the role {role}, and {titles(given)} do")
            # What a person said comes first, and a date that was typed comes before a form's timestamp.
            best = given or [min(rivals, key=lambda it: (not it.values, "stamp" in it.words))]
            for it in rivals:
                it.role = role if it in best else ""
