"""Which rules a log means by its labels for games and versions, and adding those that the journal lacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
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
from ..playtest.bench.uncoded import WINNING, paper_snapshot
from ..playtest.rules import rule_sets
from ..playtest.rules.rule_sets import slug_of
from .exported_rules import rules_of
from .imported_games import game_of_earlier_copy, games_in_use, standing_logs, versions_in
from .known_rules import KnownRules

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
    game: str | None = None
    """Its game, which may be known even if its version is not."""
    names_its_game: bool = False
    namesakes: Mapping[str, str] = field(default_factory=dict)
    """While its game is not known: the spec that it would mean in each game that has a version of this name."""
    is_exact: bool = True
    """Whether the rules say all that the label did. If not, the label is kept with each session."""
    answer: str | None = None
    """What a person said that it means."""
    version: NewVersion | None = None
    problem: Unreadable | None = None
    """Why it has no rules. It is raised later, so that a preview still lists every label."""


def label_of(parts: Sequence[str]) -> str:
    return " / ".join(" ".join(part.split()) for part in parts) or NO_LABEL


def match_labels(bench: Bench, file: str, log: Log, hints: Hints) -> list[LabelMatch]:
    """A match for each label in the log. An unknown label has neither rules nor `skip`."""
    examples = {name_key(label_of(play.labels)): play for play in reversed(log.plays)}
    counts = Counter(name_key(label_of(play.labels)) for play in log.plays)
    if len(counts) > MOST_LABELS:
        raise Unreadable(f"it names more than {MOST_LABELS:,} games and versions", "columns")
    known = {*counts, *(name_key(part) for play in examples.values() for part in play.labels)}
    for label in map(name_key, hints.labels):
        if label not in known and label != EVERY_UNKNOWN:
            raise Unreadable(f"no play has the label {quoted(label)}{suggestion(label, sorted(known)[:30])}", "labels")
    matcher = _Matcher(bench, file, log, hints, list(examples.values()))
    return [matcher.match(examples[key], count) for key, count in counts.items()]


def store_new(bench: Bench, matches: Iterable[LabelMatch], import_id: int) -> None:
    """Store the paper games and rules in words that these labels stand for, where the journal lacks them."""
    journal = bench.journal
    for match in matches:
        if (rules := match.snapshot) is None:
            continue
        if rules.paper and all(game.name != rules.game or game.removed for game in journal.paper_games()):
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


def split_answer(answer: str) -> tuple[str, str]:
    """`tweak:SPEC` as its two parts. The first is empty if the answer is a spec."""
    word, _, detail = (part.strip() for part in answer.lower().partition(":"))
    return (word, detail) if word in (NEW_GAME, TWEAK) or (word == SKIP and not detail) else ("", answer)


@dataclass(frozen=True)
class _Matcher:
    """A label's game is settled first. Its version is then looked up only within that game."""

    bench: Bench
    file: str
    log: Log
    hints: Hints
    examples: Sequence[Play]
    """A play for each label."""

    def match(self, play: Play, plays: int) -> LabelMatch:
        unknown = LabelMatch(
            label_of(play.labels), plays, names_its_game=self._known.parsed(play.labels).game is not None
        )
        try:
            match = self._match(unknown, play)
        except Unreadable as problem:
            return replace(unknown, problem=problem)
        return replace(match, game=match.snapshot.game) if match.snapshot else match

    def _match(self, unknown: LabelMatch, play: Play) -> LabelMatch:
        if answer := self._answer_for(play):
            return self._answered(unknown, play, answer)
        if isinstance(play, ExportedPlay) and (exported := rules_of(self.bench, play, self.log)):
            return replace(unknown, snapshot=exported, names_its_game=True)
        label = self._known.parsed(play.labels)
        if not label.words:
            return self._without_version(unknown, label.game)
        if spelled_out := self._known.spec_in(label):
            return replace(unknown, snapshot=spelled_out, names_its_game=True)
        game = label.game or self._sheet_game
        if game and (version := self._known.version(label.words, game)):
            return replace(unknown, snapshot=version)
        if not (game or self.log.from_an_app) and (namesakes := self._known.namesakes(label.words)):
            return replace(unknown, namesakes={name: rules.spec for name, rules in namesakes.items()})
        return self._with_unknown_version(replace(unknown, game=game), play)

    def _without_version(self, unknown: LabelMatch, game: str | None) -> LabelMatch:
        """For a label that is blank, or only names a game."""
        if self._file_rules and game in (None, self._file_rules.game):
            if not game and self._label_count:
                return self._assuming_file_rules(unknown, self._file_rules)
            return replace(unknown, snapshot=self._file_rules)
        return (
            self._assuming_default(unknown, game, is_exact=True)
            if game
            else replace(unknown, skip=self.log.from_an_app)
        )

    def _with_unknown_version(self, unknown: LabelMatch, play: Play) -> LabelMatch:
        game, rules = unknown.game, self._file_rules
        is_another_game = self.log.from_an_app and not game
        answer = self._answers.get(EVERY_UNKNOWN)
        if answer and split_answer(answer)[0] == NEW_GAME and not (game or self._possible_titles(play.labels)):
            answer = None  # A version becomes a game only if it is named.
        if answer and not (is_another_game and not rules and answer.lower() == TWEAK):
            return self._answered(unknown, play, answer)
        if rules and game in (None, rules.game) and self._label_count == 1:  # With more, it would pool versions.
            return self._assuming_file_rules(unknown, rules)
        # An expansion changes the rules, so it is asked about, unless its plays are here already.
        needs_a_version = (
            isinstance(play, AppPlay) and play.has_expansions and not self.bench.journal.id_of(play.origin)
        )
        if self.log.from_an_app and game and not needs_a_version:
            return self._assuming_default(unknown, game, is_exact=False)
        return replace(unknown, skip=is_another_game)

    def _assuming_file_rules(self, unknown: LabelMatch, rules: Snapshot) -> LabelMatch:
        which = "that name no rules" if unknown.label == NO_LABEL else f"of {quoted(unknown.label)}"
        self.log.remark(f"Plays {which} get {Labels(self.bench)(rules) if rules.tweaks else rules.short_spec}")
        return replace(unknown, snapshot=rules, is_exact=unknown.label == NO_LABEL)

    def _assuming_default(self, unknown: LabelMatch, game: str, *, is_exact: bool) -> LabelMatch:
        default = self._resolve(game, "labels")
        if not (is_exact and default.paper):
            gets = "no rules in words" if default.paper else f"the default preset, {default.short_spec}"
            self.log.remark(f"{quoted(unknown.label)} names no known version, so it gets {gets}")
        return replace(unknown, snapshot=default, is_exact=is_exact)

    # What the whole file says

    @cached_property
    def _known(self) -> KnownRules:
        return KnownRules(self.bench, self.hints.rules)

    @cached_property
    def _answers(self) -> dict[str, str]:
        return {name_key(label): answer for label, answer in self.hints.labels.items()}

    @cached_property
    def _file_rules(self) -> Snapshot | None:
        return self._resolve(self.hints.rules, "rules") if self.hints.rules else None

    @cached_property
    def _versions(self) -> set[str]:
        return versions_in(self.log)

    @cached_property
    def _label_count(self) -> int:
        return sum(bool(play.labels) for play in self.examples)

    @cached_property
    def _sheet_game(self) -> str | None:
        """The game of a sheet's labels that name none, if anything settles it. An app names each play's game."""
        if self.log.from_an_app:
            return None
        if self._file_rules:
            return self._file_rules.game
        word, spec = split_answer(self._answers.get(EVERY_UNKNOWN, SKIP))
        if spec and word != NEW_GAME:
            return self._resolve(spec, "labels").game
        return game_of_earlier_copy(self.bench.journal, self.file, self.log.plays) or self._only_possible_game()

    def _only_possible_game(self) -> str | None:
        """The one game that has versions of these names, if the team uses no other.

        Names of the team's own settle only its first sheet, since the next may be of a prototype that is not here yet.
        """
        labels = [self._known.parsed(play.labels) for play in self.examples if not self._answer_for(play)]
        bare = [label.words for label in labels if label.words and not (label.game or self._known.spec_in(label))]
        known = [(game, words) for words in bare for game in self._known.namesakes(words)]
        games = {game for game, _ in known}
        if len(games) != 1 or not games_in_use(self.bench.journal) <= games:
            return None
        are_presets = all(self._known.preset(words[0], game) for game, words in known)
        return games.pop() if are_presets or not standing_logs(self.bench.journal) else None

    def _resolve(self, reference: str, hint: str) -> Snapshot:
        try:
            return self.bench.written(reference)
        except GridwrightError as error:
            raise Unreadable(str(error), hint) from error

    # Following a person's answer

    def _answer_for(self, play: Play) -> str | None:
        """The answer for a whole label or else for one of its parts, the version before the game."""
        keys = map(name_key, [label_of(play.labels), *reversed(play.labels)])
        return next((self._answers[key] for key in keys if self._answers.get(key)), None)

    def _answered(self, unknown: LabelMatch, play: Play, answer: str) -> LabelMatch:
        word, detail = split_answer(answer)
        match = replace(unknown, answer=answer)
        if word == SKIP:
            return replace(match, skip=True)
        if not word:
            return replace(match, snapshot=self._resolve(answer, "labels"), is_exact=not play.labels)
        if not play.labels:
            raise Unreadable("plays that name no rules give no words to add; choose their rules", "labels")
        game, words = self._known.parsed(play.labels)
        if word == TWEAK and detail:
            return self._new_version(match, self._resolve(detail, "labels"), detail, words)
        if not game and (title := self._new_title(play.labels, word)):
            base = self._new_paper_game(title, play, detail)
            return self._new_version(match, base, base.spec, [part for part in words if part != title])
        if not (game := game or (self._file_rules.game if self._file_rules else self._sheet_game)):
            return match
        beneath = self._known.base(game)
        return self._new_version(match, self._resolve(beneath, "labels"), beneath, words)

    def _new_title(self, parts: Sequence[str], word: str) -> str | None:
        """The part of a label that is to be a paper game. An app gives the game first, and then its version."""
        for part in parts:
            if self._answers.get(name_key(part), "").lower().startswith(NEW_GAME):
                return part
        is_game = word == NEW_GAME or (self.log.from_an_app and len(parts) > 1)
        return (self._possible_titles(parts) or parts)[0] if is_game else None

    def _possible_titles(self, parts: Sequence[str]) -> list[str]:
        return [part for part in parts if name_key(part) not in self._versions]

    def _new_paper_game(self, title: str, play: Play, wins: str) -> Snapshot:
        title = " ".join(title.split())
        if not slug_of(title) or len(title) > LONGEST_NAME:
            raise Unreadable(
                f"{quoted(title)} cannot be a game's title, which has a letter or digit and up to {LONGEST_NAME}"
                " characters; add the game first, and give the label its rules",
                "labels",
            )
        ways: dict[str | None, Wins] = {way: way for way in get_args(Wins)}
        if wins and wins not in ways:
            raise Unreadable(f"{quoted(wins)} is not a way to win; choose {listed(get_args(Wins), 'or')}", "labels")
        way = ways.get(wins or self.hints.wins) or (play.wins if isinstance(play, AppPlay) else None) or "highest"
        self.log.remark(f"{quoted(title)} is added as a paper game. {WINNING[way].removesuffix('.')}")
        return paper_snapshot(PaperGame(slug_of(title), title, way))

    def _new_version(self, match: LabelMatch, base: Snapshot, reference: str, words: Sequence[str]) -> LabelMatch:
        if not words:
            return replace(match, snapshot=base)
        if not (snapshot := self._known.with_words(self.bench.pooled(base), words)):
            raise Unreadable(f"{quoted(match.label)} cannot be a rule in words, which has a letter or digit", "labels")
        if all(rules.rules_id != snapshot.rules_id for rules in self._known.rules_in_words):
            self.log.remark(f"Added as a rule in words on top of {Labels(self.bench)(base)}", quoted(label_of(words)))
        return replace(match, snapshot=snapshot, version=NewVersion(reference, words))
