"""Taking people's names out of a report. Each person becomes `Person 1`, `Person 2` and so on."""

import re
from collections.abc import Iterable
from dataclasses import replace
from html import unescape
from unicodedata import normalize

from markupsafe import escape

from gridwright.journal.records import name_key
from gridwright.lab.comparison import is_recorded
from gridwright.playtest.reports.report import Example, PlayedGame, Report
from gridwright.playtest.sessions.remarks import Remark

_SEAT = r"(?:Person|Player) \d+"
_SHORTEST_PART = 3
_NOT_NAMES = ("and", "the", "person", "player")
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af"
"""Scripts in which a name runs straight on into the next word."""
_LETTER = rf"[^\W_{_UNSPACED}]"
_TEXT = re.compile(r'(?<=>)[^<]+|(?<= aria-label=")[^"]+|(?<=title=")[^"]+')


class Pseudonyms:
    """People are numbered as they are first met. A name is known whole, and by each word of it."""

    def __init__(self, names: Iterable[str]) -> None:
        whole = [normalize("NFC", name) for name in names if not re.fullmatch(_SEAT, name)]
        owners: dict[str, set[str]] = {}
        for name in whole:
            for part in re.findall(rf"\w{{{_SHORTEST_PART},}}", name):
                if name_key(part) not in _NOT_NAMES:
                    owners.setdefault(name_key(part), set()).add(name_key(name))
        self._people = {part: min(keys) if len(keys) == 1 else None for part, keys in owners.items()}
        self._people |= {name_key(name): name_key(name) for name in whole}
        self._numbers: dict[str, int] = {}
        # In running text, a single letter or a number is far more likely to be a version or a score.
        whole = [name for name in whole if re.search(rf"[^\W\d].|.[^\W\d]|[{_UNSPACED}]", name)]
        self._in_any_case = _finder([*whole, *owners], re.IGNORECASE)
        self._as_spelt = _finder([*whole, *map(str.title, whole), *map(str.upper, whole)])

    def of(self, name: str) -> str:
        """For a field that holds a person's name and nothing else."""
        if re.fullmatch(_SEAT, name):
            return name
        person = self._people.get(key := name_key(name), key)
        return f"Person {self._numbers.setdefault(person, len(self._numbers) + 1)}" if person else "Someone"

    def in_words(self, text: str) -> str:
        """For what people wrote, where a name may be in any case."""
        return self._in_any_case.sub(self._replacement, normalize("NFC", text))

    def in_page(self, html: str, phrases: Iterable[str]) -> str:
        """For all that a page shows. `phrases` are the team's own words in it, which are treated as `in_words` does.

        Elsewhere only a whole name counts, as it is spelt, so a player called Mark leaves "a mark" alone.
        """
        reworded = {phrase: self.in_words(phrase) for phrase in sorted(phrases, key=len, reverse=True)}

        def cleaned(found: re.Match[str]) -> str:
            text = unescape(found[0])
            for phrase, wording in reworded.items():
                text = text.replace(phrase, wording)
            return escape(self._as_spelt.sub(self._replacement, normalize("NFC", text)))

        before, style, after = re.split(r"(<style>.*?</style>)", html, maxsplit=1, flags=re.DOTALL)
        return _TEXT.sub(cleaned, before) + style + _TEXT.sub(cleaned, after)

    def _replacement(self, found: re.Match[str]) -> str:
        return found["seat"] or self.of(found[0])


def without_names(report: Report, names: Pseudonyms) -> Report:
    """With pseudonyms for its players and authors, and in what people wrote. `Pseudonyms.in_page` finds the rest."""

    def game(played: PlayedGame) -> PlayedGame:
        players = [
            replace(player, name=names.of(player.name), team=player.team and names.in_words(player.team))
            for player in played.session.players
        ]
        return replace(played, session=replace(played.session, players=players))

    def example(shown: Example) -> Example:
        return replace(shown, results=[(names.of(name), score) for name, score in shown.results])

    def remark(said: Remark) -> Remark:
        author = said.author and names.of(said.author)
        return replace(said, text=names.in_words(said.text), about=names.in_words(said.about), author=author)

    return replace(
        report,
        games=[list(map(game, games)) for games in report.games],
        sections=[
            section
            if section.bots
            else replace(section, examples=[list(map(example, arm)) for arm in section.examples])
            for section in report.sections
        ],
        said=[replace(said, remarks=list(map(remark, said.remarks))) for said in report.said],
        saved=[
            saved and replace(saved, note=names.in_words(saved.note), conclusion=names.in_words(saved.conclusion))
            for saved in report.saved
        ],
    )


def own_phrases(report: Report) -> list[str]:
    """The team's words that a report builds into sentences and headings."""
    people = report.people
    in_words = [sheet for sheet, sample in zip(report.sheets, people.samples, strict=True) if not sample.has_code]
    return [
        *filter(None, [people.game]),
        *(arm.label for arm in people.arms),
        *(metric.title for metric in people.metrics if is_recorded(metric) or metric.name.startswith("question:")),
        *(line for sheet in in_words for line in sheet),
        *(pin.exploit.title for pin in report.pins or ()),
    ]


def _finder(spellings: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(set(spellings), key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?P<seat>{_SEAT})|(?<!{_LETTER})(?:{names})(?!{_LETTER})", flags)
