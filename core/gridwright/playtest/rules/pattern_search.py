"""The sentences that can be added to some rules, found by a designer's own words."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple, Self

from ...engine import (
    MOST_COPIES,
    GridwrightError,
    Number,
    Option,
    Pattern,
    Registry,
    RuleSet,
    Value,
    draft_spec,
    listed,
    naming_the_plugin,
)
from ..bench.bench import Bench
from .added_rules import refusal, with_blanks, worded_values
from .typed_phrases import count_phrases, fill_from_phrases, plain

_FILLER = re.compile(r"an|and|any|are|as|at|be|by|can|each|for|if|in|is|it|may|of|on|or|that|the|their|to|you|your")


@dataclass(frozen=True)
class Offer:
    name: str
    """That of the pattern's next free copy."""
    title: str
    sentence: str
    blanks: Mapping[str, Value]
    """Those that start at something other than their default."""
    unfit: str | None
    """Why it cannot be added with these blanks. If it has no sentence, no others would help."""
    unused: str | None = None
    """Says which of the typed numbers are not in the sentence."""


def offers(bench: Bench, rules: str, text: str = "") -> list[Offer]:
    """Every pattern of the game, or those that some words match, best first. Among equals, a refused one comes last."""
    plugins, spec = bench.plugins, bench.spec(rules)
    with naming_the_plugin(plugins.plugins):
        rule_set = draft_spec(spec, plugins).rule_set
    known = [(_Vocabulary.of(pattern, rule_set), pattern) for pattern in plugins.patterns(rule_set.game).values()]
    text = plain(text)
    typed = _completed(_words(text), [word for vocabulary, _ in known for words in vocabulary for word in words])
    scores = {
        pattern.name: sum(map(vocabulary.weight, typed)) + count_phrases(text, pattern) for vocabulary, pattern in known
    }
    found = [
        (scores[pattern.name], _offer(spec, pattern, text, typed, rule_set, plugins))
        for _, pattern in known
        if not _words(text) or scores[pattern.name] > max(scores.values()) / 3
    ]
    found.sort(key=lambda match: (not match[1].sentence, -match[0], match[1].unfit is not None, match[1].title))
    return [offer for _, offer in found]


def _words(text: str) -> list[str]:
    found = dict.fromkeys(re.findall(r"[^\W\d_]{2,}", text.lower()))
    return [word for word in found if not _FILLER.fullmatch(word)]


def _is_among(word: str, known: Iterable[str]) -> bool:
    """It allows for an ending, and for a slightly different spelling."""
    alike = [other for other in known if other[:2] == word[:2]]
    has_stem = any(
        word in (other, other.removesuffix("s")) or (len(other) > 3 and word.startswith(other)) for other in alike
    )
    return has_stem or (len(word) > 4 and bool(get_close_matches(word, alike, 1, 0.8)))


def _named_values(option: Option, rule_set: RuleSet) -> list[tuple[Value, str]]:
    return [] if isinstance(option, Number) else worded_values(option, rule_set)


class _Vocabulary(NamedTuple):
    keywords: list[str]
    in_form: list[str]
    in_blanks: list[str]

    @classmethod
    def of(cls, pattern: Pattern, rule_set: RuleSet) -> Self:
        values = (words for option in pattern.options for _, words in _named_values(option, rule_set))
        texts = " ".join([pattern.title, *pattern.keywords]), re.sub(r"{\w+}", "", pattern.form), " ".join(values)
        return cls(*map(_words, texts))

    def weight(self, word: str) -> float:
        """A keyword counts for more than a word of the sentence, and one that could fill a blank for half as much."""
        is_keyword, is_in_form, is_in_blank = (_is_among(word, known) for known in self)
        return (2 if is_keyword else is_in_form or is_in_blank) / (2 if is_in_blank else 1)


def _completed(typed: list[str], known: list[str]) -> list[str]:
    """The last word may be half typed."""
    if not typed or _is_among(typed[-1], known):
        return typed
    return typed[:-1] + [word for word in dict.fromkeys(known) if word.startswith(typed[-1])]


def _filled_by(typed: list[str], pattern: Pattern, rule_set: RuleSet) -> dict[str, Value]:
    """The blanks that some words fill in: by saying all of a value's words, or one of the pattern's keywords."""
    blanks: dict[str, Value] = {}
    for option in pattern.options:
        said = [
            (len(wanted), value)
            for value, words in _named_values(option, rule_set)
            if (wanted := _words(words)) and all(any(_is_among(word, [part]) for word in typed) for part in wanted)
        ]
        if said:
            blanks[option.name] = max(said, key=lambda match: match[0])[1]
    for keywords, filled in pattern.keywords.items() if isinstance(pattern.keywords, Mapping) else ():
        if any(_is_among(word, _words(keywords)) for word in typed):
            blanks |= filled
    return blanks


def _offer(spec: str, pattern: Pattern, text: str, typed: list[str], rule_set: RuleSet, plugins: Registry) -> Offer:
    if (name := pattern.free_copy(rule_set.options)) is None:
        return Offer(pattern.name, pattern.title, "", {}, f"it is in these rules {MOST_COPIES} times already")
    try:
        with naming_the_plugin(plugins.plugins):
            numbers, unused = fill_from_phrases(text, pattern, rule_set.options[rule_set.game.name])
            blanks = {**_starting_blanks(spec, name, plugins), **_filled_by(typed, pattern, rule_set), **numbers}
            filled = with_blanks(spec, name, blanks)
            drafted = draft_spec(filled, plugins).rule_set
            sentence = pattern.sentence(drafted.options[name], drafted.areas)
            note = f"you typed {listed(unused)}, which this sentence has not used" if unused else None
            return Offer(name, pattern.title, sentence, blanks, _refusal(filled, name, plugins), note)
    except GridwrightError as error:  # One pattern's crash must not hide the others.
        return Offer(name, pattern.title, "", {}, str(error))


@lru_cache(maxsize=1024)
def _refusal(spec: str, name: str, plugins: Registry) -> str | None:
    return refusal(spec, _pattern(draft_spec(spec, plugins).rule_set, name, plugins), plugins)


def _pattern(rule_set: RuleSet, name: str, plugins: Registry) -> Pattern:
    pattern = plugins.variant(rule_set.game, name)
    assert isinstance(pattern, Pattern)
    return pattern


def _starting_blanks(spec: str, name: str, plugins: Registry) -> Mapping[str, Value]:
    """Its defaults, unless they are refused and a change to one blank is not."""
    rule_set = draft_spec(spec, plugins).rule_set
    starts: list[dict[str, Value]] = [{}, *_small_changes(_pattern(rule_set, name, plugins), rule_set)]
    return next((blanks for blanks in starts if not _refusal(with_blanks(spec, name, blanks), name, plugins)), {})


def _small_changes(pattern: Pattern, rule_set: RuleSet) -> Iterator[dict[str, Value]]:
    for option in pattern.options:
        values = [value for value, _ in _named_values(option, rule_set)]
        if isinstance(option, Number):
            values += [option.default + 1, option.default - 1, option.low]
        yield from ({option.name: value} for value in dict.fromkeys(values) if value != option.default)
