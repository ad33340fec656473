"""Which columns are the scores or the results of a player who is named in the heading."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import median

from ...journal.records import name_key
from .. import values
from ..plays import Unreadable
from .cells import UNPLACED, is_result, place_in
from .guesses import Guess, answer, titles
from .headings import SCORE_WORDS, kind_and_owner, name_in, side_of, words_of

_NOT_A_NAME = re.compile(
    r"\b(turns?|rounds?|moves|fun|clarity|fairness|rating|total|sum|margin|diff(erence)?|seed|size|count|year|week"
    r"|table|hours?|seconds|average|avg|mean|best|max|min|index|row|unnamed|player|players|number|of"
    r"|(re ?)?(rolls|spins)|tosses|blocks|passes|pieces|cells|tiles|cards|mistakes|errors|bonus|used|left|seats?"
    r"|wins|losses|draws|ties|games|plays|streak|running|cumulative|tally|so far|time|mins?|minutes|laps|hands?"
    r"|level|difficulty|spread|gap|target|handicap|elo|runden?|summe|winning|losing|high(est)?|low(est)?|top)\b"
)
_LIKE_A_THING = re.compile(r"\w{3,}(ies|tures?|tions?|ness|ments?)|coins|money|tokens|dice|weather|temp|age|luck")


def guess_named(guesses: Sequence[Guess], *, may_be_places: bool) -> Unreadable | None:
    """Give the role `named` to the columns that are surely players. Returns a question if any other might be."""
    if any(it.is_given and it.role == "named" for it in guesses):
        return None
    winners = {name for it in guesses if it.role in ("winner", "first") for name in it.names}
    sides = {side_of(it.heading) for it in guesses}
    headed_by_names = [
        it
        for it in guesses
        if not it.role
        and not values.is_placeholder(it.heading)
        and not ((about := kind_and_owner(it.heading)) and about[1] in sides - {""})
        and re.search(r"[^\W\d]", it.heading)
        and (name_key(name_in(it.heading)) in winners or not _NOT_A_NAME.search(name_in(it.words)))
    ]
    likely = [it for it in headed_by_names if it.holds_numbers]
    results = [it for it in headed_by_names if _holds_results(it, len(headed_by_names))]
    if len(results) > 1 and any(is_result(text) for it in results for text in it.values):
        return _take_results(results, [it for it in likely if it not in results])
    if may_be_places and _are_places(results):
        for it in results:
            it.role = "named"
        return Unreadable(
            f"the numbers under {titles(results)} could be finishing places, or scores",
            "columns",
            [
                answer("they are places, and 1 wins", results, "named-result"),
                answer("they are scores", results, "named"),
            ],
        )
    return _take_scores(likely, winners)


def _holds_results(guess: Guess, most_players: int) -> bool:
    """Whether its cells could be places or wins, under a heading that is only a name."""
    fitting = [it for it in guess.values if is_result(it) or 0 < (place_in(it) or 0) <= most_players]
    others = [it for it in guess.values if not UNPLACED.fullmatch(it)]
    is_about_someone = kind_and_owner(guess.heading) or {"result", "outcome", *SCORE_WORDS} & {*guess.words.split()}
    return 3 * len(fitting) > 2 * len(others) and not is_about_someone


def _are_places(guesses: Sequence[Guess]) -> bool:
    """Whether most rows rank their players, as `2, 1, 3` and `1, 1, 3` do."""
    rows = [sorted(filter(None, map(place_in, row))) for row in zip(*(it.cells for it in guesses), strict=True)]
    ranks = [all(place <= at for at, place in enumerate(row, 1)) for row in rows if len(set(row)) > 1]
    return 3 * sum(ranks) > 2 * len(ranks)


def _take_results(results: Sequence[Guess], numbers: Sequence[Guess]) -> Unreadable | None:
    for it in results:
        it.role, it.holds_results = "named", True
    if len(numbers) < 2:
        return None
    return Unreadable(
        f"the players could be {titles(results)}, or {titles(numbers)}",
        "columns",
        [
            answer(f"{titles(results)} are the players", results, "named-result"),
            answer(f"{titles(numbers)} are the players", numbers, "named"),
        ],
    )


def _take_scores(likely: Sequence[Guess], winners: set[str]) -> Unreadable | None:
    details = [it for it in likely if _is_detail(it, likely)]
    rest = [it for it in likely if it not in details]
    doubtful = [
        it for it in likely if name_key(name_in(it.heading)) not in winners and (it in details or _is_odd(it, rest))
    ]
    sure = [it for it in likely if it not in doubtful]
    for it in sure:
        it.role = "named"
    if not doubtful:
        return None
    one, only = len(doubtful) == 1, f"only {titles(sure)} {'is a player' if len(sure) == 1 else 'are players'}"
    return Unreadable(
        f"{titles(doubtful)} could be {'a player' if one else 'players'}, or some other number",
        "columns",
        [
            *([answer(only, sure, "named")] if sure else []),
            answer(f"{titles(likely)} {'is a player' if len(likely) == 1 else 'are all players'}", likely, "named"),
        ],
    )


def _is_odd(guess: Guess, likely: Sequence[Guess]) -> bool:
    others = [it for it in likely if it is not guess]
    if not others or _LIKE_A_THING.fullmatch(guess.words):
        return True
    return _is_headed_oddly(guess, others) or _counts_oddly(guess, others)


def _words(guess: Guess) -> list[str]:
    return words_of(name_in(guess.heading))


def _is_detail(guess: Guess, likely: Sequence[Guess]) -> bool:
    """`Red coins` beside `Red`, or beside both `Red roads` and `Blue coins`."""
    own, theirs = _words(guess), [_words(it) for it in likely if it is not guess]
    shares_both_ends = any(it[:1] == own[:1] for it in theirs) and any(it[-1:] == own[-1:] for it in theirs)
    return shares_both_ends or any({*it} <= {*own} for it in theirs)


def _is_headed_oddly(guess: Guess, others: Sequence[Guess]) -> bool:
    """`Coins` beside `Red score` and `Blue score`, or `Coins spent` beside `Red` and `Blue`."""
    own, theirs = _words(guess), [_words(it) for it in others]
    if not _says_score(guess) and sum(map(_says_score, others)) > 1:
        return True
    has_words = sum(len(word) > 1 and word.isalpha() for word in own) > 1
    return has_words and not _says_score(guess) and sum(len(it) == 1 for it in theirs) > 1


def _says_score(guess: Guess) -> bool:
    return bool(SCORE_WORDS & {*guess.words.split()})


def _counts_oddly(guess: Guess, others: Sequence[Guess]) -> bool:
    """Whether its numbers are a tally, are worked out from the others', or are of quite another size."""
    own = guess.numbers
    if len(others) < 2 or len(guess.values) < 2:
        return False
    if guess.is_sum_of(others) or any(own == list(accumulate(it.numbers)) != it.numbers for it in others):
        return True
    by_row = list(zip(*(it.numbers for it in others), strict=True))
    summaries = [list(map(max, by_row)), list(map(min, by_row)), [max(it) - min(it) for it in by_row]]
    if guess.position > others[-1].position and list(map(abs, own)) in summaries:
        return True
    if len(own) > 2 and own[0] <= 1 and own[-1] and all(after - before in (0, 1) for before, after in pairwise(own)):
        return True
    sizes, typical = _sizes(guess), median([size for it in others for size in _sizes(it)] or [0])
    return bool(sizes) and (
        3 * max(sizes) < typical or min(sizes) > 3 * max(abs(n) for it in others for n in it.numbers)
    )


def _sizes(guess: Guess) -> list[float]:
    return [abs(number) for number in guess.numbers if number]
