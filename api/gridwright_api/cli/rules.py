"""`gridwright rules` and `new-game`."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, get_args

import click
from rich.text import Text

from gridwright.engine import counted, listed, quoted, spelled
from gridwright.journal.records import LONGEST_NAME, SavedRuleSet, Wins
from gridwright.lab.simulation.workers import Workers
from gridwright.playtest.answers import pins
from gridwright.playtest.answers.similar_lines import hunted_standings
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.bench.uncoded import ON_PAPER, WINNING, paper_snapshot
from gridwright.playtest.rules import catalogue, diary, paper_games, rule_sets, tweaks

from .. import replies
from ..requests.rule_sets import (
    GameChangesSchema,
    NewGameSchema,
    NewRuleSetSchema,
    RuleSetChangesSchema,
    SameRulesSchema,
    SpecQuerySchema,
    WordingSchema,
)
from .lines import show_line
from .shell import given, json_option, plain, show, show_json, show_verbatim, table, tell, with_bench

_MARKS = {"added": ("+", "green"), "changed": ("~", "yellow"), "removed": ("-", "dim strike"), None: ("", "")}


@click.command()
@click.argument("title")
@click.option(
    "--wins", type=click.Choice(get_args(Wins)), default="highest", show_default=True, help="Which score wins."
)
@json_option
@with_bench
def new_game(bench: Bench, title: str, wins: str, as_json: bool) -> None:
    """Add a game that exists only on paper."""
    game = paper_games.add(bench, **given(NewGameSchema(), title=title, wins=wins))
    tell(f"Added {game.title}. {WINNING[game.wins]} In commands, it is {game.name}.")
    if as_json:
        show_json(replies.GameSchema(), catalogue.paper_entry(paper_snapshot(game)))


@click.command()
@click.argument("spec", required=False)
@click.option("--save", "name", metavar="NAME", help="Save the rule set under this name.")
@click.option("--note", help="With --save: why it was made.")
@click.option("--tweak", "words", metavar="TEXT", multiple=True, help="With --save: add a rule in words. Repeat it.")
@click.option("--rename", metavar="NAME", help="Rename a saved rule set, or retitle a game on paper.")
@click.option(
    "--archive/--unarchive", default=None, help="Put away a saved rule set or an unplayed game on paper, or undo that."
)
@click.option("--reword", nargs=2, metavar="OLD NEW", help="Mend the rule in words that holds OLD. It keeps its games.")
@click.option("--wins", type=click.Choice(get_args(Wins)), help="Correct who wins a game on paper.")
@click.option("--same-as", metavar="SPEC", help="Pool the games of rules in words with the rules that code them.")
@click.option("--not-same", is_flag=True, help="Undo --same-as.")
@json_option
@with_bench
def rules(
    bench: Bench,
    spec: str | None,
    name: str | None,
    note: str | None,
    words: tuple[str, ...],
    as_json: bool,
    **changes: Any,
) -> None:
    """Show a rule set in plain words.

    SPEC is GAME[:PRESET][,EDIT]... or a saved rule set's name. Without one, list what there is to choose from.
    """
    if name is None and (note is not None or words):
        raise click.UsageError("--note and --tweak need --save NAME")
    is_changed = changes["not_same"] or any(value is not None for key, value in changes.items() if key != "not_same")
    if spec is None:
        if name is not None or is_changed:
            raise click.UsageError("name the rules first: gridwright rules SPEC ...")
        games = catalogue.games(bench)
        return show_json(replies.GameSchema(many=True), games) if as_json else _show_choices(bench, games)
    spec = bench.with_at_sign(str(given(SpecQuerySchema(), spec=spec)["spec"]))
    if name is not None and is_changed:
        raise click.UsageError("--save makes a rule set; change it with a second command")
    if name is not None:
        saved = rule_sets.save(bench, **given(NewRuleSetSchema(), name=name, rules=spec, note=note, tweaks=list(words)))
        tell_saved(bench, saved)
        spec = saved.snapshot.short_spec if words else spec
    if is_changed:
        # The bench keeps what it has loaded, so no plugin runs while the journal is locked.
        if changes["wins"] or changes["not_same"] or changes["same_as"]:
            bench.written(spec)
        if changes["same_as"]:
            bench.snapshot_of(bench.rules(changes["same_as"]))
        with bench.journal.writing():
            done = list(_change(bench, spec, **changes))
        tell("\n".join(done))
    if changes["archive"] and not spec.startswith("@"):  # The game is gone, and has no rule sheet to show.
        return show_verbatim("null") if as_json else None
    sheet = catalogue.sheet(bench, spec)
    if as_json:
        return show_json(replies.RulesSchema(), sheet)
    _show_sheet(sheet)
    return _show_exploits(bench, hunted_standings(bench, Workers(bench.plugins), lambda: None, spec))


def tell_saved(bench: Bench, saved: SavedRuleSet) -> None:
    tell(f"Saved as @{saved.slug}. In commands, write {bench.in_commands(saved)}")


def _change(
    bench: Bench,
    spec: str,
    rename: str | None,
    archive: bool | None,
    reword: tuple[str, str] | None,
    wins: Wins | None,
    same_as: str | None,
    not_same: bool,
) -> Iterator[str]:
    """Make each change that was asked for, and say what it did."""
    if reword:
        tweak = tweaks.picked(bench, spec, reword[0])
        rule_sets.mend(bench, **given(WordingSchema(), key=tweak.key, text=reword[1]))
        yield f"Mended {quoted(tweak.text)} wherever it is used."
    if wins:
        changed = paper_games.correct_wins(bench, spec, wins)
        yield f"{WINNING[wins]} That changes the winner of {counted(changed, 'session')}."
    if same_as is not None and not_same:
        raise click.UsageError("--not-same undoes --same-as, so give only one of them")
    if same_as is not None or not_same:
        same, label = tweaks.declare_same(bench, **given(SameRulesSchema(), rules=spec, coded=same_as)), Labels(bench)
        how = f"with {label.unnamed(same.coded)}. Undo that with --not-same" if same.coded else "apart again"
        yield f"Games of {label(same.words)} count {how}."
    if rename is not None or archive is not None:
        yield _rename_or_archive(bench, spec, rename, archive)


def _rename_or_archive(bench: Bench, spec: str, rename: str | None, archive: bool | None) -> str:
    """Change a saved rule set or a game on paper, and return what to tell the user."""
    if spec.startswith("@") and "," not in spec:
        saved = diary.write(bench, spec, **given(RuleSetChangesSchema(), name=rename, archived=archive))
        return f"{saved.name} is {bench.in_commands(saved)} in commands{', and is archived' if saved.archived else ''}."
    name = spec.strip().lower().removesuffix(f":{ON_PAPER}")
    if ON_PAPER not in bench.presets(name):
        raise click.UsageError(
            "--rename and --archive are for a saved rule set or a game on paper: give its name, with no edits"
        )
    game = paper_games.change(bench, name, **given(GameChangesSchema(), title=rename, removed=archive))
    if archive:
        return f"Removed {game.title}, with its saved rule sets. --unarchive brings it back."
    return f"{game.title} is {game.name} in commands."


def _show_sheet(sheet: catalogue.RuleSheet) -> None:
    lines = table("", "")
    lines.show_header = False
    for heading, section in groupby(sheet.lines, lambda line: line.section):
        if heading:
            lines.add_row("", plain(heading, "bold"))
        for line in section:
            mark, style = _MARKS[line.change]
            lines.add_row(mark, plain(f"{line.title}: {line.text}" if line.title else line.text, style))
        lines.add_row()
    show(plain(sheet.full_label, "bold"), plain(f"{sheet.spec} (id {sheet.rules_id})", "dim"), "", lines)


def _show_exploits(bench: Bench, standings: list[pins.PinStanding]) -> None:
    if not standings:
        return
    rows = table("", "")
    rows.show_header = False
    for standing in standings:
        hunted = standing.similar.sentence if standing.similar else ""
        said = f"{standing.exploit.title} ({standing.origin}). {standing.text} {hunted}"
        rows.add_row(plain(standing.label), plain(said.strip()))
    show("", plain("Pinned exploits", "bold"), rows)
    for standing in standings:
        if (similar := standing.similar) and similar.actions:
            show("", plain(f"A line like {quoted(standing.exploit.title, LONGEST_NAME)}", "bold"))
            show_line(bench.rules(similar.rules), similar.players, similar.actions)


def _variant_text(variant: catalogue.VariantEntry) -> Text:
    if variant.unfit:
        return plain(f"Does not apply: {variant.unfit}.", "dim")
    needs = f" (needs {listed(variant.needs)})" if variant.needs else ""
    return plain(f"{variant.rule}{' (on by default)' if variant.on else needs}")


def _show_patterns(bench: Bench) -> None:
    plugins = bench.plugins
    if patterns := {name: found for game in plugins.games.values() for name, found in plugins.patterns(game).items()}:
        rows = table("Patterns", "Fill in a {blank} with ,NAME.BLANK=VALUE. See docs/rule-sets.md.")
        for name, pattern in sorted(patterns.items()):
            rows.add_row(plain(f"  ,{name}"), plain(pattern.form))
        show(rows, "")


def _show_choices(bench: Bench, games: list[catalogue.GameEntry]) -> None:
    def described(option: catalogue.OptionEntry) -> str:
        allowed = (
            f"{option.low} to {option.high}"
            if option.type == "number"
            else " or ".join(option.choices or ["true", "false"])
        )
        return f"{option.label} ({allowed})"

    for game in games:
        if game.paper:
            show(table(f"{game.name}:{game.default}", f"{game.title} exists only on paper. {WINNING[game.wins]}"), "")
            continue
        has_namesake = any(it.paper and it.name == game.name for it in games)
        rows = table(f"{game.name}:{game.default}" if has_namesake else game.name, game.about)
        for preset in game.presets:
            about = f"{preset.about} (default)" if preset.name == game.default else preset.about
            rows.add_row(plain(f"  :{preset.name}"), plain(about))
        for option in game.options:
            rows.add_row(plain(f"  ,{option.name}={spelled(option.default)}"), plain(described(option)))
        for group, variants in groupby(
            sorted(game.variants, key=lambda it: game.groups.index(it.group)), lambda it: it.group
        ):
            rows.add_row(plain(group, "bold"))
            for variant in variants:
                rows.add_row(plain(f"  ,{variant.name}"), _variant_text(variant))
                if not variant.unfit:
                    for option in variant.options:
                        name = f"  ,{variant.name}.{option.name}={spelled(option.default)}"
                        rows.add_row(plain(name), plain(described(option)))
        show(rows, "")
    _show_patterns(bench)
    label = Labels(bench)
    if every := bench.journal.listed_rule_sets():
        show(plain("Saved", "bold"))
    for saved in sorted(every, key=lambda it: it.archived):
        about = label.unnamed(saved.snapshot) if saved.snapshot.tweaks else saved.snapshot.short_spec
        show(f"{bench.in_commands(saved)}  {about}{'  (archived)' if saved.archived else ''}")
