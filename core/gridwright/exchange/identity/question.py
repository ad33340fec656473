"""The question that an import asks about plays that resemble the journal's."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from ...engine import counted
from ...importing.plays import PossibleAnswer, Unreadable
from ...journal.record_fields import ref_to
from ..merge.change_words import first_few
from ..merge.clash_words import result_text, session_title
from .pairing import Pairing

_MOST_LINES = 10
_MOST_EXCEPTIONS = 200
_MOST_SINGLED_OUT = 5


def lookalike_question(pairing: Pairing, differences: Iterable[tuple[int, str]]) -> Unreadable:
    """`differences` has a session's id and a sentence for each lookalike that is not just like its session."""
    ids, total = sorted(pairing.pairs[position] for position in pairing.lookalikes), len(pairing.arriving.sessions)
    differing = dict(islice(differences, _MOST_EXCEPTIONS))
    if len(ids) == 1:
        plays = "its play looks" if total == 1 else f"1 of its {total:,} plays looks"
        question, same, new = "Is it the same game?", "it is the same game", "it is another game"
    else:
        plays = f"{len(ids):,} of its {total:,} plays look"
        question, same, new = "Are they the same games?", "they are the same games", "they are other games"
    alike = islice((pairing.session(number) for number in ids if number not in differing), _MOST_SINGLED_OUT)
    lines = [*differing.values()] or [f"{session_title(ref_to(game), game)}: {result_text(game)}." for game in alike]
    answers = [*_same_or_new(f"{same}, corrected" if differing else same, new), *_exceptions(differing, len(ids))]
    return Unreadable(f"{plays} like {_sessions(ids)} here. {question}", "lookalikes", answers, lines[:_MOST_LINES])


def correction_question(count: int, differences: Iterable[tuple[int, str]]) -> Unreadable:
    """For plays that are certainly the journal's, but that the file now gives differently."""
    question = f"it differs from {counted(count, 'session')} here. Is that a correction?"
    lines = [line for _, line in islice(differences, _MOST_LINES)]
    return Unreadable(question, "lookalikes", _same_or_new("the file is right", "the journal is right"), lines)


def _same_or_new(same: str, new: str) -> list[PossibleAnswer]:
    return [PossibleAnswer(same, settings={"lookalikes": "same"}), PossibleAnswer(new, settings={"lookalikes": "new"})]


def _exceptions(differing: Mapping[int, str], lookalikes: int) -> list[PossibleAnswer]:
    """Answers for a file in which some lookalikes are the journal's games, and some that differ are not."""
    choices = [sorted(differing)] if 0 < len(differing) < min(lookalikes, _MOST_EXCEPTIONS) else []
    choices += [[number] for number in differing] if 1 < len(differing) <= _MOST_SINGLED_OUT else []
    return [
        PossibleAnswer(
            f"all are the same but {_sessions(ids)}", settings={"lookalikes": "same", "but": ",".join(map(str, ids))}
        )
        for ids in choices
    ]


def _sessions(ids: Sequence[int]) -> str:
    return f"{'session' if len(ids) == 1 else 'sessions'} {first_few(ids)}"
