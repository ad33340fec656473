"""Saving rule sets under a name, and listing those that a team might choose from."""

import itertools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...engine import GridwrightError, quoted
from ...journal.records import LONGEST_NAME, PaperGame, SavedRuleSet, Snapshot, Wins
from ...journal.tweaked_rules import with_tweaks
from ..bench.bench import Bench
from ..bench.errors import Invalid, invalid_field
from ..bench.rule_labels import Labels
from ..bench.uncoded import paper_snapshot
from ..sessions.results import is_on_points
from .tweaks import keys_of_same_rule, reword, worded

_NAME_PART = LONGEST_NAME // 2 - 4
"""A name that is made up has two parts, and room for a number."""


def save(
    bench: Bench, name: str | None, rules: str, note: str = "", parent: str | None = None, tweaks: Sequence[str] = ()
) -> SavedRuleSet:
    """Save rules under a name, with any rules in words on top. If edited from a saved rule set, that is their parent.

    With no name, they keep the one that they have and gain the note, or else are named for their last rule in words.
    """
    with invalid_field("rules"):
        snapshot = base = bench.snapshot(rules) if tweaks else bench.written(rules)
    with bench.journal.writing():
        slug = None if name is None else free_slug(bench, snapshot.game, name)
        if added := [worded(bench, text) for text in tweaks]:
            snapshot = with_tweaks(base, [*base.tweaks, *added])
        if name is None:
            unified = bench.journal.pooling().unified
            for it in bench.journal.rule_sets():
                if unified(it.snapshot).rules_id == unified(snapshot).rules_id:
                    notes = it.note if note in it.note else f"{it.note}\n\n{note}".strip()
                    return bench.journal.update_rule_set(replace(it, archived=False, note=notes))
            name = _made_up_name(bench, snapshot.game, [Labels(bench).short(base), *(it.text for it in added[-1:])])
        head = bench.with_at_sign(rules).partition(",")[0].strip().lower()
        if not parent and head.startswith("@"):
            parent = head
        with invalid_field("parent"):
            parent = bench.saved(parent).slug if parent else None
        preset = None if parent else _preset(bench, head, snapshot)
        saved = SavedRuleSet(slug or slug_of(name), name, snapshot, note, parent, preset=preset)
        return bench.journal.add_rule_set(saved)


def _preset(bench: Bench, head: str, snapshot: Snapshot) -> str | None:
    """The `GAME:PRESET` that a spec starts from. A `rules_id` does not say."""
    name, _, preset = (part.strip() for part in head.partition(":"))
    if snapshot.paper:
        return snapshot.spec.partition(",")[0]
    game = bench.plugins.games.get(name)
    return f"{name}:{preset or game.default}" if game else None


def _made_up_name(bench: Bench, game: str, parts: Sequence[str]) -> str:
    stem = " + ".join(map(_shortened, parts))
    names = (f"{stem} {number}" if number > 1 else stem for number in itertools.count(1))
    return next(name for name in names if not _why_taken(bench, game, slug_of(name)))


def _shortened(text: str) -> str:
    return text.rstrip(".") if len(text) <= _NAME_PART else text[:_NAME_PART].rsplit(" ", 1)[0].rstrip(",;:.") + "…"


def renamed(bench: Bench, saved: SavedRuleSet, name: str) -> SavedRuleSet:
    """A saved rule set under another name. Its old slug keeps working."""
    slug = free_slug(bench, saved.game, name, saved)
    former = tuple(it for it in (*saved.former_slugs, saved.short_slug) if it != slug)
    return replace(saved, name=name, slug=slug, former_slugs=former)


def mend(bench: Bench, key: str, text: str) -> None:
    """Mend a tweak's wording, and the names that were made up from it."""
    with bench.journal.writing():
        old, new = (_shortened(it) for it in (reword(bench, key, text).text, " ".join(text.split())))
        part, keys = re.compile(rf"(?<= \+ ){re.escape(old)}(?=$| \+ | \d+$)"), keys_of_same_rule(bench, key)
        for saved in bench.journal.rule_sets():
            if any(tweak.key in keys for tweak in saved.snapshot.tweaks):
                _rename_if_free(bench, saved, new.join(part.split(saved.name)))


def follow_title(bench: Bench, game: PaperGame, title: str) -> None:
    """Put a paper game's new title in the names that were made up from its old one."""
    old = f"{_shortened(game.title)} + "
    for saved in bench.journal.rule_sets():
        if saved.game == game.name and saved.name.startswith(old):
            _rename_if_free(bench, saved, f"{_shortened(title)} + {saved.name.removeprefix(old)}")


def _rename_if_free(bench: Bench, saved: SavedRuleSet, name: str) -> None:
    if name != saved.name and len(name) <= LONGEST_NAME and not _why_taken(bench, saved.game, slug_of(name), saved):
        bench.journal.update_rule_set(renamed(bench, saved, name))


def free_slug(bench: Bench, game: str, name: str, owner: SavedRuleSet | None = None) -> str:
    """The slug of a name. Raises `Invalid` if a preset of this game has it, or any of its rule sets but `owner`."""
    if not (slug := slug_of(name)):
        raise Invalid("name", "a name needs at least one letter or digit")
    if reason := _why_taken(bench, game, slug, owner):
        raise Invalid("name", f"{reason}; choose another name")
    return slug


def _why_taken(bench: Bench, game: str, slug: str, owner: SavedRuleSet | None = None) -> str | None:
    if holders := bench.journal.rule_sets_with_slug(slug, game):
        is_own = owner and holders[0].uid == owner.uid
        return None if is_own else f"@{slug} is taken by the rule set {quoted(holders[0].name)}"
    return f"{game}:{slug} is one of the game's presets" if slug in bench.presets(game) else None


def slug_of(name: str) -> str:
    """A name as it is typed after `@`: lower case, without accents, with hyphens between words."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(char))
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain).lower()))


@dataclass(frozen=True)
class MenuItem:
    """A rule set to offer in a menu."""

    reference: str
    rules_id: str
    label: str
    game: str
    group: str
    players: tuple[int, ...]
    sessions: int
    playable: bool
    wins: Wins
    sides: Sequence[Sequence[int]]
    on_points: bool
    at_once: bool


def known(bench: Bench) -> list[MenuItem]:
    """Saved rule sets, others that have been played, paper games, presets, and last the archived. Each comes once."""
    label, in_use = Labels(bench), bench.journal.rules_in_use()
    counts = {snapshot.rules_id: count for snapshot, count in in_use}
    found: dict[str, MenuItem] = {}

    def offer(reference: str, group: str) -> str | None:
        try:
            it = bench.pooled(written := bench.watchdog.run(lambda: bench.written(reference)))
        except GridwrightError:  # One plugin that fails or is stuck must not take every menu with it.
            return None
        if bench.coded(written):  # The menu shows the code, so what is logged from it must stay with the code.
            reference = it.rules_id
        about = (it.rules_id, label(it), it.game, group, tuple(it.player_counts), counts.get(it.rules_id, 0))
        on_points = is_on_points(it)
        item = MenuItem(reference, *about, bench.can_play(it), it.paper or "highest", it.sides, on_points, it.at_once)
        return found.setdefault(it.rules_id, item).rules_id

    saved = bench.journal.listed_rule_sets()[::-1]
    archived = {bench.pooled(it.snapshot).rules_id: it for it in saved if it.archived}
    for it in saved:
        if not it.archived:
            offer(f"@{it.slug}", "Saved")
    for snapshot, _ in in_use:
        if snapshot.rules_id in archived:
            continue
        if bench.namesakes(snapshot.plugins) or offer(snapshot.short_spec, "Played") != snapshot.rules_id:
            offer(snapshot.rules_id, "Played")  # Its spec means other rules now.
    for paper in bench.journal.paper_games():
        offer(paper_snapshot(paper).spec, "On paper")
    for game in bench.plugins.games.values():
        for preset in sorted(game.presets, key=lambda it: it.name != game.default):
            offer(f"{game.name}:{preset.name}", "Presets")
    for rules_id, it in archived.items():
        if offer(f"@{it.slug}", "Archived") != rules_id and rules_id in counts:
            offer(rules_id, "Archived")
    return list(found.values())
