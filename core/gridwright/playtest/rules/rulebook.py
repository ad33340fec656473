"""A rule sheet as a short rulebook: its lines under headings, with what has changed marked.

No plugin names a section. A line's place follows from the hooks that its key or its variant implements.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal

from ...engine import Game, GridwrightError, Registry, SheetLine, Variant
from ...journal.records import Snapshot
from ...journal.tweaked_rules import tweak_edit
from ..bench.bench import Bench
from .variant_switches import SET_UP, group_of


class Topic(IntEnum):
    """What a line is about, in the order of a rulebook."""

    EQUIPMENT, SET_UP, ROUND, TURN, PLACING, END, POINTS, WINNER, OTHER = range(9)


_HEADINGS = {
    Topic.EQUIPMENT: "What you need",
    Topic.SET_UP: "Set-up",
    Topic.ROUND: "Each round",
    Topic.TURN: "Your turn",
    Topic.PLACING: "Your turn",
    Topic.END: "The end",
    Topic.POINTS: "Scoring",
    Topic.WINNER: "Scoring",
    Topic.OTHER: "Other rules",
}
_HEADINGS_AT_ONCE = _HEADINGS | dict.fromkeys((Topic.TURN, Topic.PLACING), _HEADINGS[Topic.ROUND])
"""Where everyone plays at once, nobody has a turn."""
_BY_KEY = {
    "board": Topic.EQUIPMENT,
    "players": Topic.EQUIPMENT,
    "first": Topic.SET_UP,
    "round": Topic.TURN,
    "end": Topic.END,
    "winners": Topic.WINNER,
}
_BY_HOOK = {
    "end": Topic.END,
    "winners": Topic.WINNER,
    "placement_rules": Topic.PLACING,
    "turn_steps": Topic.TURN,
    "round_steps": Topic.ROUND,
    "extra_actions": Topic.TURN,
    "blocked_steps": Topic.END,
    "setup": Topic.SET_UP,
    "score": Topic.POINTS,
    "after_action": Topic.TURN,
    "seat_order": Topic.TURN,
}
"""The first that fits wins."""


@dataclass(frozen=True)
class MarkedLine:
    """A line of the rule sheet, and how it differs from the preset or saved rule set that it was edited from."""

    key: str
    title: str
    text: str
    change: Literal["added", "changed", "removed"] | None = None
    was: str | None = None
    """Its text before, if it is changed."""
    section: str = ""
    """The heading that it stands under. There are none unless the game is installed."""


def marked(lines: Sequence[SheetLine], base: Sequence[SheetLine]) -> list[MarkedLine]:
    before, now = {line.key: line.text for line in base}, {line.key for line in lines}
    found = []
    for key, text, title in lines:
        if key not in before:
            found.append(MarkedLine(key, title, text, "added"))
        elif before[key] != text:
            found.append(MarkedLine(key, title, text, "changed", was=before[key]))
        else:
            found.append(MarkedLine(key, title, text))
    for index, (key, text, title) in enumerate(base):
        if key not in now:
            after = [line.key for line in found].index(base[index - 1].key) + 1 if index else 0
            found.insert(after, MarkedLine(key, title, text, "removed"))
    return found


def rulebook(bench: Bench, rules: Snapshot) -> list[MarkedLine]:
    """The sheet of stored rules, with nothing marked."""
    return in_sections(bench, None if rules.paper else rules.game, marked(rules.sheet, rules.sheet))


def in_sections(bench: Bench, game_name: str | None, lines: Sequence[MarkedLine]) -> list[MarkedLine]:
    """The same lines in a rulebook's order. Rules in words come last, in the order in which they were written."""
    written = {tweak_edit(tweak): number for number, tweak in enumerate(bench.journal.tweaks())}
    lines = sorted(lines, key=lambda line: written.get(line.key, -1))
    if (game := bench.plugins.games.get(game_name or "")) is None:
        return lines
    topics, headings = _topics_of_game(game, bench.plugins), _headings(game)
    book: list[MarkedLine] = []
    additions: list[tuple[MarkedLine, Variant]] = []
    for line in lines:
        variant = _variant(line, game, bench.plugins)
        if variant and (replaced := [key for key in game.sheet if key in variant.replaces]):
            topics[line.key] = topics[replaced[0]]
        elif variant:
            topics[line.key] = _topic_of_variant(variant, game, bench.plugins)
            additions.append((line, variant))
            continue
        book.append(replace(line, section=headings[topics.setdefault(line.key, Topic.OTHER)]))
    for line, variant in additions:
        topic = topics[line.key]
        reworded = [at for at, other in enumerate(book) if other.key in variant.rewords and topics[other.key] == topic]
        earlier = [at + 1 for at, other in enumerate(book) if topics[other.key] <= topic]
        alike = [at for at in earlier if topics[book[at - 1].key] == topic]
        place = reworded[0] if reworded else max(alike or earlier, default=0)
        book.insert(place, replace(line, section=headings[topic]))
    return _by_heading(sorted(book, key=lambda line: line.key in written))


def with_line(
    book: Sequence[MarkedLine], topic: Topic, line: MarkedLine, game: Game, *, first: bool = False
) -> list[MarkedLine]:
    """A rulebook with one more line, the last or the first under the heading of its topic."""
    line = replace(line, section=_headings(game)[topic])
    return _by_heading([line, *book] if first else [*book, line])


def says(book: Sequence[MarkedLine], words: re.Pattern[str], *topics: Topic) -> bool:
    """Whether any line has these words. With topics, only the lines under their headings count."""
    sections = {_HEADINGS[topic] for topic in topics or Topic}
    return any(words.search(line.text) for line in book if line.section in sections)


def _headings(game: Game) -> dict[Topic, str]:
    return _HEADINGS_AT_ONCE if game.at_once else _HEADINGS


def _by_heading(book: Sequence[MarkedLine]) -> list[MarkedLine]:
    return sorted(book, key=lambda line: [*_HEADINGS.values()].index(line.section))


def _topics_of_game(game: Game, plugins: Registry) -> dict[str, Topic]:
    """By key. A sentence that is no function's goes with the one before it."""
    topics, topic = {}, Topic.EQUIPMENT
    for key in game.sheet:
        hooks = [hook for hook, rule in plugins.plugin(game.name).hooks if rule.function.__name__ == key]
        topics[key] = topic = _BY_KEY.get(key, _topic_of_hooks(hooks, topic))
    return topics


def _topic_of_variant(variant: Variant, game: Game, plugins: Registry) -> Topic:
    if variant.sides:
        return Topic.WINNER
    hooks = [hook for hook, _ in plugins.plugin(variant.name).hooks]
    topic = _topic_of_hooks(hooks, Topic.EQUIPMENT if variant.players else Topic.OTHER)
    return Topic.SET_UP if topic == Topic.TURN and group_of(variant, game, plugins) == SET_UP else topic


def _topic_of_hooks(hooks: Collection[str], otherwise: Topic) -> Topic:
    return next((topic for hook, topic in _BY_HOOK.items() if hook in hooks), otherwise)


def _variant(line: MarkedLine, game: Game, plugins: Registry) -> Variant | None:
    """The installed variant whose sentence this is."""
    try:
        return plugins.variant(game, line.key) if line.title else None
    except GridwrightError:
        return None
