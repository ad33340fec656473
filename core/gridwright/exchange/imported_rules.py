"""Which rules a log means by its names for games and versions, and adding those that the journal lacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, get_args

from ..engine import GridwrightError, listed, quoted, suggestion
from ..importing.apps.apps import AppPlay
from ..importing.plays import Hints, Log, Play, Unreadable
from ..importing.sheets.exported_plays import ExportedPlay
from ..journal.records import LONGEST_NAME, PaperGame, Snapshot, Wins, name_key
from ..playtest.bench.bench import Bench
from ..playtest.bench.errors import Invalid
from ..playtest.bench.rule_labels import Labels
from ..playtest.bench.uncoded import WINNING, paper_snapshot, with_tweaks
from ..playtest.rules import rule_sets
from ..playtest.rules.rule_sets import slug_of
from ..playtest.rules.tweaks import tweak_for
from .exported_rules import rules_of

SKIP, NEW_GAME, TWEAK = "skip", "new-game", "tweak"
"""What a label can be given in place of rules. `new-game:lowest` says how it is won, and `tweak:SPEC` on what."""
EVERY_UNKNOWN = "*"
NO_LABEL = "(none)"
MOST_LABELS = 5000


class NewVersion(NamedTuple):
    """Rules in words to save, named for their label."""

    base: str
    words: Sequence[str]


@dataclass(frozen=True)
class LabelMatch:
    """A label in a log, and the rules that it stands for. Those may not be in the journal until `store_new`."""

    label: str
    plays: int
    snapshot: Snapshot | None = None
    skip: bool = False
    is_exact: bool = True
    """Whether the rules say all that the label did. If not, the label is kept with each session."""
    is_given: bool = False
    """Whether a person said so."""
    version: NewVersion | None = None
    problem: Unreadable | None = None
    """Why it has no rules. It waits, so that a preview still lists every label to be corrected."""


def label_of(parts: Sequence[str]) -> str:
    return " / ".join(" ".join(part.split()) for part in parts) or NO_LABEL


def match_labels(bench: Bench, log: Log, hints: Hints) -> dict[str, LabelMatch]:
    """A match for each label in the log, by its `name_key`. An unknown label has neither rules nor `skip`."""
    examples = {name_key(label_of(play.labels)): play for play in reversed(log.plays)}
    counts = Counter(name_key(label_of(play.labels)) for play in log.plays)
    if len(counts) > MOST_LABELS:
        raise Unreadable(f"it names more than {MOST_LABELS:,} games and versions", "columns")
    given = {name_key(label): reference for label, reference in hints.labels.items()}
    known = {*counts, *(name_key(part) for play in examples.values() for part in play.labels)}
    if (unused := next((label for label in given if label not in (*known, EVERY_UNKNOWN)), None)) is not None:
        raise Unreadable(f"no play has the label {quoted(unused)}{suggestion(unused, sorted(known)[:30])}", "labels")
    matcher = _Matcher(bench, log, hints, given, has_one_label=len(counts.keys() - {NO_LABEL}) == 1)
    return {key: matcher.match(examples[key], count) for key, count in counts.items()}


def refuse_unknown(found: dict[str, LabelMatch]) -> None:
    """Raises `Unreadable` if a label is unknown, or if no game of an app's is one that the bench has."""
    if problem := next((it.problem for it in found.values() if it.problem), None):
        raise problem
    unknown = [it.label for it in found.values() if not (it.snapshot or it.skip)]
    if unknown == [NO_LABEL]:
        raise Unreadable(
            f"it does not say which rules {'were played' if len(found) == 1 else 'some plays had'}", "rules"
        )
    if unknown:
        raise Unreadable(f"it is not known which rules are meant by {_some(unknown)}", "labels")
    others = sorted((it for it in found.values() if not it.is_given), key=lambda it: -it.plays)
    if others and all(it.skip for it in found.values()):
        raise Unreadable(f"none of its games is known here. It has {_some([it.label for it in others])}", "labels")


def _some(labels: Sequence[str]) -> str:
    rest = [f"{len(labels) - 8:,} more"] if labels[8:] else []
    return listed([*(quoted(label, 120) for label in labels[:8]), *rest])


def store_new(bench: Bench, found: Iterable[LabelMatch], import_id: int) -> None:
    """Store the paper games and rules in words that these labels stand for, where the journal lacks them."""
    journal = bench.journal
    for match in found:
        if (rules := match.snapshot) is None:
            continue
        if rules.paper and all(game.name != rules.game for game in journal.paper_games()):
            journal.put_paper_game(PaperGame(rules.game, rules.title, rules.paper, import_id=import_id))
        for tweak in rules.tweaks:
            if all(known.key != tweak.key for known in journal.tweaks()):
                journal.put_tweak(tweak)
        if match.version and all(saved.snapshot.rules_id != rules.rules_id for saved in journal.rule_sets()):
            name = _name_if_free(bench, rules.game, label_of(match.version.words))
            rule_sets.save(bench, name, match.version.base, tweaks=match.version.words)


def _name_if_free(bench: Bench, game: str, name: str) -> str | None:
    try:
        rule_sets.free_slug(bench, game, name)
    except Invalid:
        return None
    return name if len(name) <= LONGEST_NAME else None


@dataclass(frozen=True)
class _Matcher:
    bench: Bench
    log: Log
    hints: Hints
    given: dict[str, str]
    has_one_label: bool
    """Whether the log has only one label, so that rules given for the whole file can pool no versions."""

    @cached_property
    def _games(self) -> dict[str, str]:
        """The name of each game, by the slug of its name and of its title. Code comes before paper."""
        names = [(it.name, it.title) for it in self.bench.journal.paper_games()]
        names += [(it.name, it.title) for it in self.bench.plugins.games.values()]
        return {slug_of(text): name for name, title in names for text in (name, title)}

    @cached_property
    def _fallback(self) -> Snapshot | None:
        return self._resolve(self.hints.rules, "rules") if self.hints.rules else None

    @cached_property
    def _in_words(self) -> list[Snapshot]:
        journal = self.bench.journal
        stored = [*(it.snapshot for it in journal.rule_sets()), *(it for it, _ in journal.rules_in_use())]
        return list({it.rules_id: it for it in stored if it.tweaks}.values())

    def match(self, play: Play, plays: int) -> LabelMatch:
        unknown = LabelMatch(label_of(play.labels), plays)
        try:
            return self._match(unknown, play)
        except Unreadable as problem:
            return replace(unknown, problem=problem)

    def _match(self, unknown: LabelMatch, play: Play) -> LabelMatch:
        parts, fallback = play.labels, self._fallback
        for named in [unknown.label, *parts[::-1]]:
            if answer := self.given.get(name_key(named)):
                return self._as_given(unknown, play, answer)
        if isinstance(play, ExportedPlay) and (exported := rules_of(self.bench, play, self.log)):
            return replace(unknown, snapshot=exported)
        game, versions = self._game_and_versions(parts)
        is_another_game = self.log.from_an_app and not game
        if versions and (found := self._version(versions, game)):
            return replace(unknown, snapshot=found)
        if versions and (answer := self.given.get(EVERY_UNKNOWN)):
            has_no_base = is_another_game and not fallback and answer.lower() == TWEAK
            if not has_no_base:
                return self._as_given(unknown, play, answer)
        if is_another_game:
            return self._assumed(unknown, fallback) if fallback and self.has_one_label else replace(unknown, skip=True)
        if fallback and game in (None, fallback.game) and (not versions or self.has_one_label):
            if versions or (not parts and any(it.labels for it in self.log.plays)):
                return self._assumed(unknown, fallback)
            return replace(unknown, snapshot=fallback)
        if game and (self.log.from_an_app or not versions):
            default = self._resolve(game, "labels")
            if versions or not default.paper:
                gets = "no rules in words" if default.paper else f"the default preset, {default.short_spec}"
                self.log.remark(f"{quoted(unknown.label)} names no known version, so it gets {gets}")
            return replace(unknown, snapshot=default, is_exact=not versions)
        return unknown

    def _game_and_versions(self, parts: Sequence[str]) -> tuple[str | None, list[str]]:
        game = next((self._games[slug] for part in parts if (slug := slug_of(part)) in self._games), None)
        return game, [part for part in parts if slug_of(part) not in self._games]

    def _as_given(self, unknown: LabelMatch, play: Play, answer: str) -> LabelMatch:
        word, _, detail = (part.strip() for part in answer.lower().partition(":"))
        match = replace(unknown, is_given=True)
        if word == SKIP and not detail:
            return replace(match, skip=True)
        if word not in (NEW_GAME, TWEAK):
            return replace(match, snapshot=self._resolve(answer, "labels"), is_exact=not play.labels)
        if not play.labels:
            raise Unreadable("plays that name no rules give no words to add; choose their rules", "labels")
        game, versions = self._game_and_versions(play.labels)
        if word == TWEAK and detail:
            return self._tweaked(match, self._resolve(detail, "labels"), detail, versions)
        if not game and (title := self._title(play.labels, word)):
            base = self._paper_game(title, play, detail if word == NEW_GAME else "")
            return self._tweaked(match, base, base.spec, [it for it in versions if it != title])
        if not (beneath := self._base(game)):
            raise Unreadable(f"it is not known which rules {quoted(match.label)} is on top of", "rules")
        return self._tweaked(match, self._resolve(beneath, "labels"), beneath, versions)

    def _title(self, parts: Sequence[str], word: str) -> str | None:
        """The part of a label that is to be a paper game. An app gives the game first, and then its version."""
        for part in parts:
            if self.given.get(name_key(part), "").lower().startswith(NEW_GAME):
                return part
        is_game = word == NEW_GAME or (self.log.from_an_app and len(parts) > 1)
        return parts[0] if is_game else None

    def _base(self, game: str | None) -> str | None:
        """The rules that a version of this game is a change to."""
        return self.hints.rules if self._fallback and game in (None, self._fallback.game) else game

    def _paper_game(self, title: str, play: Play, wins: str) -> Snapshot:
        title = " ".join(title.split())
        if not slug_of(title) or len(title) > LONGEST_NAME:
            raise Unreadable(
                f"{quoted(title)} cannot be a game's title, which has a letter or digit and up to {LONGEST_NAME}"
                " characters; add the game first, and give the label its rules",
                "labels",
            )
        ways: dict[str, Wins] = {way: way for way in get_args(Wins)}
        if wins and wins not in ways:
            raise Unreadable(f"{quoted(wins)} is not a way to win; choose {listed(ways, 'or')}", "labels")
        way = ways.get(wins) or self.hints.wins or (play.wins if isinstance(play, AppPlay) else None) or "highest"
        self.log.remark(f"{quoted(title)} is added as a paper game. {WINNING[way].removesuffix('.')}")
        return paper_snapshot(PaperGame(slug_of(title), title, way))

    def _tweaked(self, match: LabelMatch, base: Snapshot, reference: str, words: Sequence[str]) -> LabelMatch:
        if not words:
            return replace(match, snapshot=base)
        if not (snapshot := self._with_words(self.bench.pooled(base), words)):
            raise Unreadable(f"{quoted(match.label)} cannot be a rule in words, which has a letter or digit", "labels")
        if all(it.rules_id != snapshot.rules_id for it in self._in_words):
            on = Labels(self.bench)(base)
            self.log.remark(f"Added as a rule in words on top of {on}", quoted(label_of(words)))
        return replace(match, snapshot=snapshot, version=NewVersion(reference, words))

    def _with_words(self, base: Snapshot, words: Sequence[str]) -> Snapshot | None:
        try:
            return with_tweaks(base, [*base.tweaks, *(tweak_for(self.bench, text) for text in words)])
        except Invalid:
            return None

    def _assumed(self, unknown: LabelMatch, fallback: Snapshot) -> LabelMatch:
        which = "that name no rules" if unknown.label == NO_LABEL else f"of {quoted(unknown.label)}"
        self.log.remark(f"Plays {which} get {Labels(self.bench)(fallback) if fallback.tweaks else fallback.short_spec}")
        return replace(unknown, snapshot=fallback, is_exact=unknown.label == NO_LABEL)

    def _resolve(self, reference: str, hint: str) -> Snapshot:
        try:
            return self.bench.written(reference)
        except GridwrightError as error:
            raise Unreadable(str(error), hint) from error

    def _version(self, versions: Sequence[str], game: str | None) -> Snapshot | None:
        """The rules that a label's words name, within its game or else by choice within that of the whole file."""
        within = game or (self._fallback.game if self._fallback and not self.log.from_an_app else None)
        named = [it for scope in (within, game) for it in self._named(versions[0], scope)] if not versions[1:] else []
        if found := next((it for it in named if within in (None, it.game)), None) or self._worded(versions, within):
            return found
        # Every game has a "v1", so another game's rules in words are not what is meant.
        return None if game else next((it for it in named if not it.tweaks), None)

    def _named(self, text: str, game: str | None) -> Iterable[Snapshot]:
        """The rules that have this saved name, are the only preset called this, or have this spec."""
        slug = slug_of(text)
        presets = [
            f"{it.name}:{preset.name}"
            for it in self.bench.plugins.games.values()
            for preset in it.presets
            if slug in (preset.name, f"{it.name}-{preset.name}") and game in (None, it.name)
        ]
        for reference in [
            f"@{game}:{slug}" if game else f"@{slug}",
            *(presets if len(presets) == 1 else []),
            text[:2000],
        ]:
            try:
                yield self.bench.written(reference)
            except GridwrightError:
                continue

    def _worded(self, words: Sequence[str], game: str | None) -> Snapshot | None:
        """Known rules that have these words on top of the file's rules, or the only ones that have just these words."""
        known = [it for it in self._in_words if game in (None, it.game)]
        if not known or (self.log.from_an_app and not game):
            return None
        bases = [self._resolve(base, "labels")] if (base := self._base(game)) else []
        for candidates in (bases, [with_tweaks(it, ()) for it in known]):
            wanted = {found.rules_id for it in candidates if (found := self._with_words(it, words))}
            if len(matches := [it for it in known if it.rules_id in wanted]) == 1:
                return self.bench.reworded(matches[0])
        return None
