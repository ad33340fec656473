"""Rules in words: finding one by its wording, and declaring it the same as rules with code."""

from ...engine import listed, quoted
from ...journal.records import SameRules, Tweak, name_key
from ...journal.tweaked_rules import wording_key
from ..bench.bench import Bench
from ..bench.errors import Invalid, invalid_field
from ..bench.rule_labels import Labels
from ..bench.uncoded import is_uncoded


def tweak_for(bench: Bench, text: str) -> Tweak:
    """The tweak that has these words, or that first had them, or else a new one. Nothing is stored."""
    text = _tidied(text, "tweaks")
    return _find(bench, text) or Tweak(wording_key(text), text)


def worded(bench: Bench, text: str) -> Tweak:
    """As `tweak_for`, but a new tweak is stored."""
    with bench.journal.writing():
        if (tweak := tweak_for(bench, text)) not in bench.journal.tweaks():
            bench.journal.put_tweak(tweak)
    return tweak


def reword(bench: Bench, key: str, text: str) -> Tweak:
    """Give a tweak and its duplicates other words, and return it as it was. It keeps its key, and so its sessions."""
    text = _tidied(text, "text")
    with bench.journal.writing():
        before = next((it for it in bench.journal.tweaks() if it.key == key), None)
        if before is None:
            raise Invalid("key", f"no rule in words has the key {quoted(key)}")
        keys = keys_of_same_rule(bench, key)
        if wording_key(text) != wording_key(before.text) and (other := _find(bench, text)) and other.key not in keys:
            raise Invalid("text", f"those words belong to another rule, {quoted(other.text)}, with games of its own")
        for own_key in keys:
            bench.journal.put_tweak(Tweak(own_key, text))
    return before


def keys_of_same_rule(bench: Bench, key: str) -> list[str]:
    """This key, and those of the tweaks that have come to have the same words."""
    pooling = bench.journal.pooling()
    first = pooling.key_for(key)
    return [first, *(other for other in pooling.duplicates if pooling.key_for(other) == first)]


def picked(bench: Bench, rules: str, words: str) -> Tweak:
    """The one tweak of these rules that holds these words."""
    with invalid_field("rules"):
        own = bench.tweaks(rules)
    found = [it for it in own if wording_key(it.text) == wording_key(words)]
    found = found or [it for it in own if name_key(words) in name_key(it.text)]
    if len(found) != 1:
        wordings = listed(quoted(it.text) for it in own)
        raise Invalid("text", f"{quoted(words)} does not pick out one rule in words; these rules have {wordings}")
    return found[0]


def _find(bench: Bench, text: str) -> Tweak | None:
    known, key = sorted(bench.journal.tweaks(), key=lambda it: it.key), wording_key(text)
    matches = [it for it in known if wording_key(it.text) == key] or [it for it in known if it.key == key]
    return matches[0] if matches else None


def _tidied(text: str, field: str) -> str:
    if not any(char.isalnum() for char in text):
        raise Invalid(field, "a rule in words needs at least one letter or digit")
    return " ".join(text.split())


def declare_same(bench: Bench, rules: str, coded: str | None) -> SameRules:
    """Pool the sessions of rules in words with those of the rules that code them. With None, part them again."""
    label = Labels(bench)
    with invalid_field("rules"):
        uncoded = bench.written(rules)
    if not is_uncoded(uncoded):
        raise Invalid("rules", f"{label(uncoded)} has code already; name the rules in words first")
    if coded is None:
        if not bench.coded(uncoded):
            raise Invalid("rules", f"{label(uncoded)} has not been declared the same as other rules")
        same = SameRules(uncoded, None)
    else:
        with invalid_field("coded"):
            same = SameRules(uncoded, target := bench.snapshot_of(bench.rules(coded)))
        if not uncoded.paper and target.game != uncoded.game:
            raise Invalid("coded", f"{label(uncoded)} is a version of {uncoded.title}, not of {target.title}")
    with bench.journal.writing():
        unified = bench.journal.pooling().unified
        declared = [earlier.words for earlier in bench.journal.same_rules()]
        for words in [*declared, uncoded]:
            if unified(words).rules_id == unified(uncoded).rules_id:
                bench.journal.put_same_rules(SameRules(words, same.coded))
    return same
