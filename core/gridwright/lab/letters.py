"""The letter by which each rule set of a comparison is known, in tables and charts."""

import re
from collections.abc import Sequence
from itertools import count
from string import ascii_uppercase

_ASIDE = re.compile(r"“.*?”|\".*?\"|\((?![A-Z]\)).*\)")
"""A rule in words, or the game or preset after a name."""
_OWN_LETTER = re.compile(r"(?<![\w'’])(?:[A-Z]\d?(?![\w'’])|[a-z]$)")


def letters_for(labels: Sequence[str]) -> list[str]:
    """`Version C` is C wherever it stands, and a second name with that letter is C2. The rest take the free letters."""
    names = [_ASIDE.sub("", label).strip() for label in labels]
    own = {arm: found[0].upper() for arm, name in enumerate(names) if (found := _OWN_LETTER.search(name))}
    letters: dict[int, str] = {}
    # `Version A` has a better claim to its letter than `A big board`.
    for arm in sorted(own, key=lambda arm: not names[arm].upper().endswith(own[arm])):
        taken = {*letters.values(), *own.values()}
        numbered = (letter for number in count(2) if (letter := f"{own[arm][0]}{number}") not in taken)
        letters[arm] = next(numbered) if own[arm] in letters.values() else own[arm]
    free = (letter for letter in ascii_uppercase if all(letter != claimed[0] for claimed in own.values()))
    return [letters.get(arm) or next(free) for arm in range(len(labels))]
