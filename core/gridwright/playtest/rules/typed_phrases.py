"""Finding a pattern's phrases, such as "for # rounds", in what a designer typed."""

import re
from collections.abc import Mapping

from ...engine import Options, Pattern, Value

_NUMBERS = (
    "one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"

_SPELLINGS = {
    r"(must |may |do )?(no one|nobody|never|cannot|not|no|\w+n['\u2019]t)( must)?": "not",
    **{rf"{word} (round|turn)": rf"\1 {number}" for number, word in enumerate(_ORDINALS.split(), 1)},
    r"(\d+)(?:st|nd|rd|th) (round|turn)": r"\2 \1",
    **{word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)},
    "once": "1 time",
    "twice": "2 times",
    r"(\d+) ?[-\u2013] ?(\d+)": r"\1 to \2",
    "the": "",
}
_WILDCARDS = {"#": r"(-?[1-9][0-9]{0,8}) ", "...": r"(?:\S+ )*?"}


def plain(text: str) -> str:
    """Lower-case words with no punctuation, in which numbers are digits and every negation is "not"."""
    text = text.lower()
    for spelling, usual in _SPELLINGS.items():
        text = re.sub(rf"\b{spelling}\b", usual, text)
    return " ".join(re.findall(r"(?<!\w)-?\d+(?:[.,/]\d+)*[\w%]*|\w+", text))


def count_phrases(text: str, pattern: Pattern) -> int:
    return len({match.end() for phrase in pattern.phrases if (match := _search(phrase, text))})


def fill_from_phrases(text: str, pattern: Pattern, game: Options) -> tuple[dict[str, Value], list[str]]:
    """The blanks that plain text fills in, and the numbers and cells in it that fill none.

    A number belongs to the first phrase that holds it, and is used if that phrase's blanks are free and allow it.
    """
    unused = {match.start(): match[0] for match in re.finditer(r"\S*\d\S*", text)}
    unclaimed = set(unused)
    blanks: dict[str, Value] = {}
    for phrase, fill in pattern.phrases.items():
        match = _search(phrase, text)
        if match and (places := {match.start(group + 1) for group in range(len(match.groups()))}) <= unclaimed:
            unclaimed -= places
            filled = fill(*map(int, match.groups()))
            if _are_allowed(filled, pattern, game) and blanks.keys().isdisjoint(filled):
                blanks |= filled
                unused = {place: word for place, word in unused.items() if place not in places}
    return blanks, list(dict.fromkeys(unused.values()))


def _search(phrase: str, text: str) -> re.Match[str] | None:
    words = (_WILDCARDS.get(word, f"(?:{'|'.join(map(re.escape, word.split('|')))})s? ") for word in phrase.split())
    return re.search(r"(?<!\S)" + "".join(words), f"{text} ")


def _are_allowed(blanks: Mapping[str, Value], pattern: Pattern, game: Options) -> bool:
    options = {option.name: option for option in pattern.options}
    return all(options[name].read(str(value).lower(), game) is not None for name, value in blanks.items())
