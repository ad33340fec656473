"""A rule that is being made from a pattern: its blanks as they are filled in so far, and what that comes to."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from string import Formatter

from ...engine import (
    Area,
    Box,
    Choice,
    Number,
    Option,
    Options,
    Pattern,
    Picture,
    Registry,
    Rules,
    RulesError,
    RuleSet,
    Value,
    boxes,
    draft_spec,
    load_rules,
    naming_the_plugin,
    openings,
    picture,
    quoted,
    spelled,
    words_for,
)
from ..bench.bench import Bench
from ..bench.errors import Invalid


@dataclass(frozen=True)
class Blank:
    name: str
    label: str
    type: str
    value: Value
    words: Sequence[tuple[Value, str]]
    """The values that have words: every choice or named area, or the numbers with a special meaning."""
    low: int | None = None
    high: int | None = None


@dataclass(frozen=True)
class ShownArea:
    """Where an `Area` blank lies for the first mover, as play begins."""

    blank: str
    cells: list[Box]
    grown: list[Box]
    """With the cells that a blank named `within` adds."""
    is_fixed: bool


@dataclass(frozen=True)
class Filling:
    title: str
    form: list[str | Blank]
    edits: list[str]
    """Those that put it in force, in place of any rule of its name."""
    sentence: str | None
    problem: str | None
    board: Picture | None
    areas: list[ShownArea]


def fill_in(bench: Bench, rules: str, name: str, blanks: Mapping[str, str]) -> Filling:
    """The pattern or copy `name` on top of some rules. A blank that is not given stays as those rules have it."""
    plugins, spec = bench.plugins, bench.spec(rules)
    with naming_the_plugin(plugins.plugins):
        game = draft_spec(spec, plugins).rule_set.game
        if not isinstance(pattern := plugins.variant(game, name), Pattern):
            raise Invalid("name", f"{quoted(name)} is not a pattern")
        if any("," in blank + value for blank, value in blanks.items()):
            raise Invalid("blanks", "a blank cannot hold a comma")
        spec = with_blanks(spec, name, blanks)
        rule_set, problem = draft_spec(spec, plugins).rule_set, refusal(spec, pattern, plugins)
        values = rule_set.options[name]
        without = replace(rule_set, options={key: own for key, own in rule_set.options.items() if key != name})
        board, areas = _on_the_board(f"{spec},no-{name}", pattern, values, plugins)
        return Filling(
            pattern.title,
            _form(pattern, rule_set),
            [f"no-{name}", *rule_set.edits_from(without)],
            None if problem else pattern.sentence(values, rule_set.areas),
            problem,
            board,
            areas,
        )


def with_blanks(spec: str, name: str, blanks: Mapping[str, Value]) -> str:
    return ",".join([spec, name, *(f"{name}.{blank}={spelled(value)}" for blank, value in blanks.items())])


def refusal(spec: str, pattern: Pattern, plugins: Registry) -> str | None:
    """Why rules with this pattern cannot be played, if they cannot, with the pattern called by its title."""
    draft = draft_spec(spec, plugins)
    if draft.problems:
        first = min(draft.problems, key=lambda problem: pattern.name not in problem.variants)
        return first.page_message or first.message
    try:
        Rules(draft.rule_set, plugins)
    except RulesError as error:
        after_name = str(error).removeprefix(pattern.name)
        return pattern.title + after_name if after_name.startswith((" ", ": ")) else str(error)
    return None


def worded_values(option: Option, rule_set: RuleSet) -> list[tuple[Value, str]]:
    """The values of a blank that a sentence has words for."""
    values: Sequence[Value] = (False, True)
    if isinstance(option, Area):
        values = list(rule_set.areas)
    elif isinstance(option, Choice):
        values = option.choices
    elif isinstance(option, Number):
        values = list(option.words)
    return [(value, words_for(option, value, rule_set.areas)) for value in values]


def _form(pattern: Pattern, rule_set: RuleSet) -> list[str | Blank]:
    options, values = {option.name: option for option in pattern.options}, vars(rule_set.options[pattern.name])
    parts: list[str | Blank] = []
    for text, name, _, _ in Formatter().parse(pattern.form):
        parts.append(text)
        if option := options.get(name or ""):
            kind, words = type(option).__name__.lower(), worded_values(option, rule_set)
            blank = Blank(option.name, option.label, kind, values[option.name], words)
            if isinstance(option, Number):
                high = option.highest(rule_set.options[rule_set.game.name])
                blank = replace(blank, type="choice") if option.is_menu else replace(blank, low=option.low, high=high)
            parts.append(blank)
    return parts


def _on_the_board(
    beneath: str, pattern: Pattern, values: Options, plugins: Registry
) -> tuple[Picture | None, list[ShownArea]]:
    """The board is that of the rules beneath, so that it shows even while the pattern is refused."""
    names = [option.name for option in pattern.options if isinstance(option, Area)]
    grows = any(isinstance(option, Number) and option.name == "within" for option in pattern.options)
    with suppress(RulesError):
        if names:
            rules = load_rules(beneath, plugins)
            state = rules.view(next(openings(rules)), None)
            seat, shown = state.first or 0, []
            for name in names:
                value, steps = vars(values)[name], values.within if grows else 0
                area = rules.area(value)
                grown = area.grown(min(steps, state.grid.width + state.grid.height))
                cells = [boxes(state.grid, part.cells(state, seat)) for part in (area, grown)]
                shown.append(ShownArea(name, cells[0], cells[1], area.is_fixed))
            board = picture(rules, state)
            board["shades"] = []  # They would be taken for the area.
            return board, shown
    return None, []
