"""`gridwright rules`."""

import click

from gridwright.engine import spelled
from gridwright.playtest import catalogue, rule_sets
from gridwright.playtest.bench import Bench

from .. import replies
from ..requests.rule_sets import NewRuleSetSchema, SpecQuerySchema
from .shell import given, json_option, plain, show, show_json, table, tell, with_bench

_MARKS = {"added": ("+", "green"), "changed": ("~", "yellow"), "removed": ("-", "dim strike"), None: ("", "")}


@click.command()
@click.argument("spec", required=False)
@click.option("--save", "name", metavar="NAME", help="Save the rule set under this name.")
@click.option("--note", help="With --save: why it was made.")
@json_option
@with_bench
def rules(bench: Bench, spec: str | None, name: str | None, note: str | None, as_json: bool) -> None:
    """Show a rule set in plain words.

    SPEC is GAME[:PRESET][,EDIT]... or a saved @slug. Without one, list what there is to choose from.
    """
    if (name is not None and spec is None) or (note is not None and name is None):
        raise click.UsageError("--note needs --save, and --save needs a SPEC")
    if spec is None:
        games = catalogue.games(bench.plugins)
        return show_json(replies.GameSchema(many=True), games) if as_json else _show_choices(bench, games)
    if name is not None:
        saved = rule_sets.save(bench, **given(NewRuleSetSchema(), name=name, rules=spec, note=note))
        tell(f"Saved as @{saved.slug}")
    sheet = catalogue.sheet(bench, given(SpecQuerySchema(), spec=spec)["spec"])
    if as_json:
        return show_json(replies.RulesSchema(), sheet)
    lines = table("", "")
    lines.show_header = False
    for line in sheet.lines:
        mark, style = _MARKS[line.change]
        lines.add_row(mark, plain(f"{line.title}: {line.text}" if line.title else line.text, style))
    return show(plain(sheet.label, "bold"), plain(f"{sheet.spec} (id {sheet.rules_id})", "dim"), "", lines)


def _show_choices(bench: Bench, games: list[catalogue.GameEntry]) -> None:
    def described(option: catalogue.OptionEntry) -> str:
        allowed = (
            f"{option.low} to {option.high}"
            if option.type == "number"
            else " or ".join(option.choices or ["true", "false"])
        )
        return f"{option.label} ({allowed})"

    for game in games:
        rows = table(game.name, game.about)
        for preset in game.presets:
            about = f"{preset.about} (default)" if preset.name == game.default else preset.about
            rows.add_row(plain(f"  :{preset.name}"), plain(about))
        for option in game.options:
            rows.add_row(plain(f"  ,{option.name}={spelled(option.default)}"), plain(described(option)))
        for variant in game.variants:
            rows.add_row(plain(f"  ,{variant.name}"), plain(variant.rule))
            for option in variant.options:
                rows.add_row(
                    plain(f"  ,{variant.name}.{option.name}={spelled(option.default)}"), plain(described(option))
                )
        show(rows, "")
    for saved in bench.journal.rule_sets():
        show(f"@{saved.slug}  {saved.snapshot.short_spec}")
