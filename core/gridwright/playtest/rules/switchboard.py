"""What the Rules screen shows: the switches, where they started from, and the sheet that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine import Conflict, Pattern, RulesError, SheetLine, draft_spec, naming_the_plugin, shortest_spec
from ...journal.records import SavedRuleSet, Snapshot, Tweak
from ...journal.tweaked_rules import tweak_edit, tweak_lines, with_tweaks
from ..bench.bench import Bench
from ..bench.rule_labels import Labels, readable_edits
from ..bench.uncoded import is_uncoded, no_code
from .catalogue import GameEntry, game_entry, paper_entry
from .diary import starting_preset
from .rulebook import MarkedLine, in_sections, marked


@dataclass(frozen=True)
class TweakSwitch:
    key: str
    text: str
    on: bool


@dataclass(frozen=True)
class PooledWords:
    """Rules in words that were declared the same as those on show."""

    reference: str
    label: str


@dataclass(frozen=True)
class Switchboard:
    """Everything that the Rules screen shows, even for switches that conflict."""

    game: GameEntry
    base: str
    edits: list[str]
    lines: list[MarkedLine]
    problems: list[Conflict]
    saved: SavedRuleSet | None
    tweaks: list[TweakSwitch]
    no_code: str | None
    pooled: list[PooledWords]
    base_players: Sequence[int]
    added: Sequence[SheetLine]
    """The rules that are made from patterns."""
    changes: Sequence[str]
    """The edits for people to read, in which a pattern counts once."""
    compare_with: str | None
    """The rules that these were made from, if they differ."""


@dataclass(frozen=True)
class _Beneath:
    """The rules beneath any tweaks, beside those that they were edited from."""

    game: GameEntry
    base: str
    edits: list[str]
    sheet: list[SheetLine]
    base_sheet: list[SheetLine]
    problems: list[Conflict]
    base_players: Sequence[int] = ()
    added: Sequence[SheetLine] = ()
    changes: Sequence[str] = ()


def switchboard(bench: Bench, reference: str) -> Switchboard:
    reference, snapshot, refusal = _looked_up(bench, bench.with_at_sign(reference))
    head = reference.partition(",")[0].strip().lower()
    saved = bench.saved(head) if head.startswith("@") else None
    with naming_the_plugin(bench.plugins.plugins):
        it = _on_paper(snapshot, saved) if snapshot and snapshot.paper else _in_code(bench, reference, saved)
    now, before = bench.tweaks(reference), bench.tweaks(it.base)
    edits = [tweak_edit(tweak) for tweak in now if tweak not in before]
    edits += [f"no-{tweak_edit(tweak)}" for tweak in before if tweak not in now]
    lines = marked(it.sheet + tweak_lines(now), it.base_sheet + tweak_lines(before))
    return Switchboard(
        it.game,
        it.base,
        it.edits + edits,
        in_sections(bench, None if it.game.paper else it.game.name, lines),
        it.problems or ([Conflict((), refusal)] if refusal else []),
        saved,
        [TweakSwitch(tweak.key, tweak.text, tweak in now) for tweak in _offered(bench, it.game, (*now, *before))],
        str(no_code(snapshot)) if snapshot and is_uncoded(snapshot) else None,
        _pooled_with(bench, snapshot) if snapshot else [],
        it.base_players,
        it.added,
        [*it.changes, *edits],
        it.base if it.edits or edits else _made_from(bench, saved),
    )


def _made_from(bench: Bench, saved: SavedRuleSet | None) -> str | None:
    if saved is None:
        return None
    parent = next((other for other in bench.journal.rule_sets() if other.slug == saved.parent), None)
    reference, before = (f"@{parent.slug}", parent.snapshot) if parent else starting_preset(bench, saved)
    return None if bench.pooled(before).rules_id == bench.pooled(saved.snapshot).rules_id else reference


def _looked_up(bench: Bench, reference: str) -> tuple[str, Snapshot | None, str | None]:
    """The reference to show, which for words that have been coded is the code; and its rules, or else why not."""
    try:
        written, head = bench.written(reference), reference.partition(",")[0]
    except RulesError as error:
        return reference, None, str(error)
    snapshot = bench.pooled(written)
    if bench.coded(written) or (head.strip().startswith("@") and bench.coded(bench.written(head))):
        reference = snapshot.rules_id if bench.namesakes(snapshot.plugins) else snapshot.short_spec
    try:
        if not is_uncoded(snapshot):
            bench.rules(reference)
    except RulesError as error:
        return reference, snapshot, str(error)
    return reference, snapshot, None


def _on_paper(snapshot: Snapshot, saved: SavedRuleSet | None) -> _Beneath:
    game = with_tweaks(snapshot, ())
    return _Beneath(paper_entry(game), f"@{saved.slug}" if saved else game.spec, [], [*game.sheet], [*game.sheet], [])


def _in_code(bench: Bench, reference: str, saved: SavedRuleSet | None) -> _Beneath:
    draft = draft_spec(bench.spec(reference), bench.plugins)
    rule_set = draft.rule_set
    if saved:
        head = f"@{saved.slug}"
    elif reference.partition(",")[0].partition(":")[0].strip().lower() == rule_set.game.name:
        head = f"{rule_set.game.name}:{draft.preset}"
    else:
        head = shortest_spec(rule_set, bench.plugins).split(",")[0]
    base = draft_spec(bench.spec(head), bench.plugins).rule_set
    edits = list(rule_set.edits_from(base))
    game, sheet = game_entry(rule_set, bench.plugins), rule_set.sheet
    patterns = {variant.name for variant in rule_set.variants if isinstance(variant, Pattern)}
    added, changes = [line for line in sheet if line.key in patterns], readable_edits(edits, rule_set)
    return _Beneath(game, head, edits, sheet, base.sheet, draft.problems, base.player_counts, added, changes)


def _offered(bench: Bench, game: GameEntry, in_sight: tuple[Tweak, ...]) -> list[Tweak]:
    """Oldest first: those in sight, and those of this game's saved rule sets that are neither archived nor coded."""
    live = [bench.pooled(it.snapshot) for it in bench.journal.rule_sets() if not it.archived]
    keys = {tweak.key for it in live if it.game == game.name for tweak in it.tweaks} | {it.key for it in in_sight}
    return [tweak for tweak in bench.journal.tweaks() if tweak.key in keys]


def _pooled_with(bench: Bench, snapshot: Snapshot) -> list[PooledWords]:
    label = Labels(bench)
    same = (it.words for it in bench.journal.same_rules() if it.coded and it.coded.rules_id == snapshot.rules_id)
    return [PooledWords(words.rules_id, label(words)) for words in same]
