"""How a plugin introduces itself: a module's `GAME` or `VARIANT`."""

import re
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass, field
from inspect import signature
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Literal, TypeAlias

from ..errors import PluginError
from ..position.areas import CORE_AREAS, NamedArea, find_area
from ..position.options import Area, Choice, Number, Option, Options, Value, spelled
from ..position.seating import MOST_SEATS, Seat

if TYPE_CHECKING:
    from ..play.rules import Rules
    from ..position.state import State

Sentence: TypeAlias = str | Callable[[Options], str]
"""A line of the rule sheet: text with `{option}` blanks, or a function of the options."""

BARE = "bare"
MOST_COPIES = 9
NAME = re.compile(r"(?!no-)[a-z][a-z0-9]*(-[a-z0-9]+)*")


@dataclass(frozen=True)
class Declaration:
    """What games and variants have in common."""

    name: str
    _: KW_ONLY
    title: str = ""
    options: Sequence[Option] = ()
    check: Callable[..., str | None] | None = None
    """Says why its options make no game, or returns None. A second argument is given every plugin's, by name."""
    sides: Sequence[Sequence[Seat]] = ()
    """Seats that win or lose together."""
    revision: int = 1
    """Raise it when play or a default changes, so that old sessions are not pooled with new."""
    maker: str = ""
    """For a plugin that many teams install. It gives way to a team's own of the same name, and never pools with it."""
    claims: Path | None = None
    """A study of what its designer believes, which plain `gridwright study` runs."""
    order_matters: bool = True
    """False promises that no rule of this plugin depends on the order of `state.placed`."""

    def __post_init__(self) -> None:
        if not NAME.fullmatch(self.name):
            raise PluginError(
                f'"{self.name}" cannot be a name: use lower-case words joined by hyphens, not starting with "no-"'
            )
        if type(self.revision) is not int:
            raise PluginError("its revision must be a whole number")
        if not isinstance(self.maker, str):
            raise PluginError("its maker must be a name, in quotes")
        object.__setattr__(self, "options", tuple(self.options))
        object.__setattr__(self, "sides", _checked_sides(self.sides))
        if not self.title:
            object.__setattr__(self, "title", self.name.replace("-", " ").capitalize())
        for option in self.options:
            if not re.fullmatch(r"[a-z][a-z0-9_]*", option.name):
                raise PluginError(f'"{option.name}" cannot be an option\'s name: use lower-case letters and _')
            depends_on_game = isinstance(option, Number) and callable(option.high)
            if not depends_on_game and option.read(spelled(option.default), Options({})) is None:
                raise PluginError(f"the default of {option.name} must be {option.allowed(Options({}))}")

    @property
    def plugin_name(self) -> str:
        """Its name without the number of a pattern's copy."""
        return self.name.partition(":")[0]

    @property
    def defaults(self) -> Options:
        return Options({option.name: option.default for option in self.options})

    def problem(self, options: Options, everyones: Mapping[str, Options] | None = None) -> str | None:
        """What `check` says. One that needs every plugin's options says nothing without them."""
        if self.check is None:
            return None
        if sum(it.default is it.empty for it in signature(self.check).parameters.values()) < 2:
            return self.check(options)
        return None if everyones is None else self.check(options, everyones)


def _checked_sides(sides: Sequence[Sequence[Seat]]) -> tuple[tuple[Seat, ...], ...]:
    if all(isinstance(side, Collection) for side in sides):
        seats = [seat for side in sides for seat in side]
        if all(seat in range(MOST_SEATS) and seats.count(seat) == 1 for seat in seats):
            return tuple(map(tuple, sides))
    raise PluginError("sides must list the seats of each side, each seat once, like [(0, 2), (1, 3)]")


def _check_players(players: Sequence[int]) -> None:
    if not (players and isinstance(players, Collection) and all(it in range(1, MOST_SEATS + 1) for it in players)):
        raise PluginError(f"players must list the numbers that can play, each from 1 to {MOST_SEATS}")


@dataclass(frozen=True)
class Preset:
    """A version of a game that comes with it: edits to the bare rules, and what it was for."""

    name: str
    edits: str = ""
    about: str = ""


@dataclass(frozen=True, kw_only=True)
class Game(Declaration):
    """A whole game. Its hooks are the default rules, which variants add to or replace."""

    sheet: Mapping[str, Sentence]
    """The rules in plain words, by key. A variant that replaces a key replaces its sentence."""
    about: str = ""
    players: Sequence[int] = (2,)
    presets: Sequence[Preset] = ()
    default: str = BARE
    surface: Literal["squares", "stones", "paper"] = "squares"
    """Whether the page draws pieces that fill their cells, round ones, or tape on a plain sheet."""
    cell_mm: float = 20
    """The side of a cell on a printed board, in millimetres."""
    can_draw: bool = True
    """False promises that exactly one side wins each game, as long as no variant is on."""
    at_once: bool = False
    """Whether all seats take their turns of a round at the same time, in secret. There is then no first mover."""

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_players(self.players)
        if not 1 <= self.cell_mm <= 150:
            raise PluginError("cell_mm must be from 1 to 150")
        if all(preset.name != BARE for preset in self.presets):
            object.__setattr__(self, "presets", (*self.presets, Preset(BARE, about="No variants")))
        if all(preset.name != self.default for preset in self.presets):
            raise PluginError(f'the default preset of {self.name}, "{self.default}", is not among its presets')


@dataclass(frozen=True, kw_only=True)
class Variant(Declaration):
    """One rule that can be switched on."""

    rule: Sentence
    games: Collection[str] = ()
    """The games that it fits. With none, it fits any."""
    replaces: Collection[str] = ()
    rewords: Mapping[str, Sentence] = field(default_factory=dict, hash=False)
    """New sentences, by key, for lines that it makes untrue. They are given the game's options. "" takes one away."""
    conflicts: Collection[str] = field(default=(), hash=False)
    """The variants that cannot be on with it: a list of names, or a dict of each name and the reason."""
    requires: Collection[str] = ()
    players: Sequence[int] | None = None
    """How many can play it. If it names its games, that may be more than they allow."""
    needs_scores: bool = False
    """Whether it goes by the scores, and so would do nothing in a game that has none."""
    needs_placing: bool = False
    """Whether it is about shapes, and so would do nothing in a game that places none."""
    needs_turns: bool = False
    """Whether it goes by who is first, and so would do nothing in a game in which all play at once."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("games", "replaces", "conflicts", "requires"):
            if isinstance(value := getattr(self, name), str):
                raise PluginError(f'{name} must be a list: write {name}=["{value}"]')
            has_reasons = name == "conflicts" and isinstance(value, Mapping)
            object.__setattr__(self, name, dict(value) if has_reasons else frozenset(map(str, value)))
        if not isinstance(self.rewords, Mapping):
            raise PluginError("rewords must be a dict of each line's key and its new sentence")
        if self.players is not None:
            _check_players(self.players)
        if self.sides:
            object.__setattr__(self, "replaces", frozenset({*self.replaces, "sides"}))

    def fits(self, game: Game) -> bool:
        return not self.games or game.name in self.games

    def sentence(self, options: Options, areas: Mapping[str, NamedArea] = CORE_AREAS) -> str:
        """Its line of the rule sheet. `areas` are those that the rule set names."""
        return worded(self.rule, options)


@dataclass(frozen=True, kw_only=True)
class Pattern(Variant):
    """A variant whose options are the blanks of a sentence. It may be on several times: `NAME`, `NAME:2` and so on."""

    form: str
    """The sentence to fill in, with an `{option}` blank for each option."""
    rule: str | Callable[[Options, Options], str] = ""  # type: ignore[assignment]
    """The finished sentence, if not `form`. A function is given the options, and then the words for each."""
    unfit: "Callable[[State, Options, Rules], str | None] | None" = None
    """Says why it could take no effect in a game that opens with this state, or returns None."""
    keywords: Collection[str] = field(default=(), hash=False)
    """Words that a designer may look for it by: a list, or a dict of each with the blanks that it fills in."""
    phrases: Mapping[str, Callable[..., Mapping[str, Value]]] = field(default_factory=dict, hash=False)
    """Such as "for # rounds", each with a function from the numbers that were typed there to the blanks they fill."""

    def __post_init__(self) -> None:
        super().__post_init__()
        blanks = [blank for _, blank, _, _ in Formatter().parse(self.form) if blank is not None]
        if sorted(blanks) != sorted(option.name for option in self.options):
            raise PluginError("its form must have one {blank} for each option, and no other")
        if isinstance(self.keywords, str):
            raise PluginError(f'keywords must be a list: write keywords=["{self.keywords}"]')
        for filled in self.keywords.values() if isinstance(self.keywords, Mapping) else ():
            if not (isinstance(filled, Mapping) and set(filled) <= set(blanks)):
                raise PluginError("each of its keywords must give a dict of its own blanks and their values")

    def free_copy(self, taken: Container[str]) -> str | None:
        """The name of its first copy that is not taken, or None if all are."""
        names = (self.copy(number).name for number in range(1, MOST_COPIES + 1))
        return next((name for name in names if name not in taken), None)

    def copy(self, number: int) -> "Pattern":
        """The pattern under the name of its first, second or later copy."""
        if number == 1:
            return self
        numbered = copy(self)
        vars(numbered).update(name=f"{self.name}:{number}", title=f"{self.title} {number}")
        return numbered

    def words(self, options: Options, areas: Mapping[str, NamedArea] = CORE_AREAS) -> Options:
        """What stands in each blank."""
        return Options({blank.name: words_for(blank, vars(options)[blank.name], areas) for blank in self.options})

    def sentence(self, options: Options, areas: Mapping[str, NamedArea] = CORE_AREAS) -> str:
        words = self.words(options, areas)
        text = str(self.rule(options, words)) if callable(self.rule) else worded(self.rule or self.form, words)
        return text[:1].upper() + text[1:]


def words_for(option: Option, value: Value, areas: Mapping[str, NamedArea] = CORE_AREAS) -> str:
    """An option's value as a pattern's sentence says it, such as "an opponent's home"."""
    if isinstance(option, Area):
        return find_area(str(value), areas).words
    special = option.words.items() if isinstance(option, Number | Choice) else ()
    return next((words for known, words in special if known == value), spelled(value))


def worded(sentence: Sentence, options: Options) -> str:
    try:
        return str(sentence(options)) if callable(sentence) else sentence.format_map(vars(options))
    except KeyError as error:
        if callable(sentence):
            raise
        raise PluginError(f"its rule has the blank {{{error.args[0]}}}, but it has no such option") from None
