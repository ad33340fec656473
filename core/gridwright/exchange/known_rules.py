"""Looking up the games and versions that a log's labels name, among those that the bench has."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..engine import GridwrightError
from ..journal.records import Snapshot
from ..journal.tweaked_rules import with_tweaks
from ..playtest.bench.bench import Bench
from ..playtest.bench.errors import Invalid
from ..playtest.rules.rule_sets import slug_of
from ..playtest.rules.tweaks import tweak_for
from .imported_games import game_titles

_LONGEST_SPEC = 2000


class Label(NamedTuple):
    """A label taken apart."""

    game: str | None
    words: list[str]
    """The parts that are not a known game's name or title."""


def rules_if_any(bench: Bench, reference: str) -> Snapshot | None:
    try:
        return bench.written(reference)
    except GridwrightError:
        return None


@dataclass(frozen=True)
class KnownRules:
    bench: Bench
    file_rules: str | None
    """The rules that were given for the whole file."""

    @cached_property
    def _titles(self) -> dict[str, str]:
        return game_titles(self.bench)

    @cached_property
    def _games_by_slug(self) -> dict[str, str]:
        """The name of each game, by the slug of its name and of its title. Code wins over paper."""
        paper_first = sorted(self._titles, key=lambda name: name in self.bench.plugins.games)
        return {slug_of(text): name for name in paper_first for text in (name, self._titles[name])}

    @cached_property
    def rules_in_words(self) -> list[Snapshot]:
        journal = self.bench.journal
        stored = [*(saved.snapshot for saved in journal.rule_sets()), *(rules for rules, _ in journal.rules_in_use())]
        return list({rules.rules_id: rules for rules in stored if rules.tweaks}.values())

    def parsed(self, parts: Sequence[str]) -> Label:
        games = self._games_by_slug
        game = next((games[slug] for slug in map(slug_of, parts) if slug in games), None)
        return Label(game, [part for part in parts if slug_of(part) not in games])

    def spec_in(self, label: Label) -> Snapshot | None:
        """The rules of a label that leaves no doubt: a spec, `@name`, a `rules_id`, or a game and its preset."""
        text = label.words[0].strip()[:_LONGEST_SPEC]
        head = re.split("[:,]", text.lower())[0].strip()
        references = [text] if head in self._titles or re.fullmatch(r"@.+|[0-9a-f]{12}", head) else []
        references += [
            f"{game.name}:{preset.name}"
            for game in self.bench.plugins.games.values()
            for preset in game.presets
            if slug_of(text) == f"{game.name}-{preset.name}"
        ]
        return self._first_rules(references, label.game) if len(label.words) == 1 else None

    def namesakes(self, words: Sequence[str]) -> dict[str, Snapshot]:
        return {game: rules for game in self._titles if (rules := self.version(words, game))}

    def version(self, words: Sequence[str], game: str) -> Snapshot | None:
        """This game's saved rule set, preset or rules in words that a label's words name."""
        if len(words) == 1:
            text = words[0][:_LONGEST_SPEC]
            references = [f"@{game}:{slug_of(text)}", self.preset(text, game), f"@{game}:{text}"]
            if named := self._first_rules(filter(None, references), game):
                return named
        return self._version_in_words(words, game)

    def preset(self, text: str, game: str) -> str | None:
        coded, slug = self.bench.plugins.games.get(game), slug_of(text)
        return f"{game}:{slug}" if coded and any(preset.name == slug for preset in coded.presets) else None

    def _first_rules(self, references: Iterable[str], game: str | None) -> Snapshot | None:
        found = (rules_if_any(self.bench, reference) for reference in references)
        return next((rules for rules in found if rules and game in (None, rules.game)), None)

    def _version_in_words(self, words: Sequence[str], game: str) -> Snapshot | None:
        """Known rules that have these words on top of the file's rules, or the only ones that have just these words."""
        known = [rules for rules in self.rules_in_words if rules.game == game]
        if not known:
            return None
        for bases in ([rules_if_any(self.bench, self.base(game))], [with_tweaks(rules, ()) for rules in known]):
            wanted = {rules.rules_id for base in bases if base and (rules := self.with_words(base, words))}
            if len(matches := [rules for rules in known if rules.rules_id in wanted]) == 1:
                return self.bench.reworded(matches[0])
        return None

    def base(self, game: str) -> str:
        """The rules that a new version of this game is a change to."""
        rules = rules_if_any(self.bench, self.file_rules) if self.file_rules else None
        return self.file_rules if self.file_rules and rules and rules.game == game else game

    def with_words(self, base: Snapshot, words: Sequence[str]) -> Snapshot | None:
        try:
            return with_tweaks(base, [*base.tweaks, *(tweak_for(self.bench, text) for text in words)])
        except Invalid:
            return None
