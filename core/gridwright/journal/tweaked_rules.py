"""Putting rules in words on top of a snapshot."""

from collections.abc import Iterable
from dataclasses import replace

from ..engine import SheetLine
from .records import Snapshot, Tweak, digest, name_key


def wording_key(text: str) -> str:
    """A hash of a rule's words. Case, spacing and a last full stop make no difference to it."""
    return digest(name_key(text).rstrip(". "))


def tweak_edit(tweak: Tweak) -> str:
    """What stands for a tweak in a spec, and is the key of its line on the sheet."""
    return f"tweak={tweak.key}"


def tweak_lines(tweaks: Iterable[Tweak]) -> list[SheetLine]:
    return [SheetLine(tweak_edit(it), it.text, "In words") for it in sorted(tweaks, key=lambda it: it.key)]


def with_tweaks(snapshot: Snapshot, tweaks: Iterable[Tweak]) -> Snapshot:
    """The same rules with these tweaks, in place of any that they had."""
    had, has = snapshot.tweaks, tuple(sorted({it.key: it for it in tweaks}.values(), key=lambda it: it.key))
    gone = {tweak_edit(it) for it in had}

    def respelled(spec: str) -> str:
        return ",".join([*(part for part in spec.split(",") if part not in gone), *map(tweak_edit, has)])

    lines = [line for line in snapshot.sheet if line.key not in gone]
    return replace(
        snapshot,
        rules_id=f"{int(snapshot.rules_id, 16) ^ _mask(had) ^ _mask(has):012x}",
        spec=respelled(snapshot.spec),
        short_spec=respelled(snapshot.short_spec),
        sheet=(*lines, *tweak_lines(has)),
        tweaks=has,
    )


def _mask(tweaks: Iterable[Tweak]) -> int:
    """What these tweaks contribute to a `rules_id`.

    Tweaks enter a `rules_id` by exclusive or, so that the id beneath them can be had without its plugins.
    """
    keys = sorted(it.key for it in tweaks)
    return int(digest("tweaks", *keys), 16) if keys else 0
