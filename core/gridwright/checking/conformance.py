"""Checking a plugin: auditing its games, and deciding whose fault each fault is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice, product
from random import Random

from ..engine import (
    MOST_ACTIONS,
    Call,
    Declaration,
    EndlessRecursion,
    Game,
    GridwrightError,
    PluginError,
    PluginStuck,
    Registry,
    Replay,
    Rules,
    Variant,
    bot_action,
    counted,
    load_rules,
    make_bot,
    naming_the_plugin,
    run_with_limits,
    scene,
)
from ..lab.simulation.plan import usual_count
from ..lab.simulation.simulator import Progress
from .audit import Fault, audit
from .effect import plays_differently
from .report import CheckReport
from .skill import check_skill
from .trail import Trail, trail, trails
from .trials import Trial, trials_of
from .warnings import warnings_about

GAMES = 2
LONGEST_CALL_IN_SECONDS = 10
_MORE_GAMES_ALONE = 5
_SECONDS_OF_BOT_PLAY = 1.5
"""Of processor time, for each of the games that were asked for."""
_GAMES_TO_SHORTEN = 40
_GAMES_WITHOUT = 10
_GAMES_TO_SEE_A_CHANGE = 300


def check(
    name: str, plugins: Registry, games: int = GAMES, seed: int = 0, progress: Progress = lambda *_: None
) -> CheckReport:
    """Audit seeded games with a plugin alone, at its options' limits, in each preset and beside each variant."""
    report, under_way, hung_in = CheckReport(name, folder=plugins.folder), list[Trail](), list[Trail]()

    def work() -> CheckReport:
        trails.set(under_way)
        return _check(report, plugins, games, seed, progress)

    def on_delay(call: Call) -> None:
        hung_in[:] = under_way  # Stopping the work will end those games.
        if call.seconds > LONGEST_CALL_IN_SECONDS:
            raise PluginStuck.at(call, f"It was stopped after {call.seconds:.0f} seconds")

    try:
        return run_with_limits(work, plugins, on_delay)
    except (PluginStuck, EndlessRecursion) as error:
        fault = Fault("hang" if isinstance(error, PluginStuck) else "recursion", str(error), plugins=error.plugins)
        if hung_in:
            rules, players, actions = hung_in[-1]
            fault = replace(fault, rules=rules.spec, players=players, actions=actions)
        return replace(report, faults=[*report.faults, fault])


def _check(report: CheckReport, plugins: Registry, games: int, seed: int, progress: Progress) -> CheckReport:
    name, sound = report.name, []
    # A plugin that lost its name to another is the one that its author is asking about.
    if errors := [f"{it.package}: {it.error}" for it in plugins.plugins if name in (it.name, it.claims) and it.error]:
        return CheckReport(name, faults=[Fault("load", errors[0])])
    declared = plugins.plugin(name).declaration
    if declared is None:
        return _check_bots(name, plugins, games, seed)
    try:
        with naming_the_plugin(plugins.plugins):
            trials, report.refusals = trials_of(declared, plugins)
    except GridwrightError as error:
        return CheckReport(name, faults=[Fault("load", str(error))])
    for trial in trials:
        progress(report.rule_sets, len(trials))
        report.rule_sets += 1
        if fault := _first_fault(trial, games, seed, report):
            narrowed = ((found, part) for part in trial.parts() if (found := _first_fault(part, games, seed, report)))
            for found, where in list(narrowed) or [(fault, trial)]:
                _record(found, where, declared, report, seed)
        else:
            sound.append(trial)
        if any(fault.kind == "endless" for fault in report.faults):
            break  # Each such game is slow, and would say the same.
    if isinstance(declared, Variant) and not report.faults and not _changes_play(sound, seed):
        message = f"in {_GAMES_TO_SEE_A_CHANGE} games, no legal action, score, turn or result was different with it on"
        report.faults.append(Fault("no-effect", message))
    if not report.faults:
        report.warnings = list(dict.fromkeys([*report.warnings, *warnings_about(declared, sound, seed)]))
        check_skill([trial for trial in sound if trial.is_usual], games * _SECONDS_OF_BOT_PLAY, seed, report)
    return report


def _first_fault(trial: Trial, games: int, seed: int, report: CheckReport) -> Fault | None:
    if trial.is_usual:
        games = max(games * _MORE_GAMES_ALONE, len(trial.rules.player_counts))
    for players, game_seed in _deals(trial.rules, games, seed):
        report.games += 1
        # At an option's limit, or beside another variant, there may rightly be nothing to play.
        if (fault := audit(trial.rules, players, game_seed)) and (trial.is_usual or fault.kind != "unplayable"):
            return fault
    return None


def _check_bots(name: str, plugins: Registry, games: int, seed: int) -> CheckReport:
    """A plugin with only bots has each of them play each game."""
    report = CheckReport(name, rule_sets=len(plugins.games))
    for bot, game in product(plugins.plugin(name).bots, plugins.games):
        try:
            rules = load_rules(game, plugins)
            weakest = plugins.name_of(bot) + (f":{bot.strengths[0]}" if bot.strengths else "")
            for number in range(games):
                _play_with(weakest, rules, Random(f"{seed} {number}"))
                report.games += 1
        except GridwrightError as error:
            return replace(report, faults=[Fault("crash", f"in {game}, {error}")])
    return report


def _play_with(bot: str, rules: Rules, rng: Random) -> None:
    with trail(rules, players := usual_count(rules.player_counts)) as actions, rules.naming_faults():
        player, game = make_bot(bot, rules.registry), Replay(rules, players)
        while not rules.is_over(state := game.state) and len(actions) < MOST_ACTIONS:
            is_chance = rules.to_move(state) is None
            action = rules.random_action(state, rng) if is_chance else bot_action(player, rules, state, rng)
            actions.append(str(action))
            game.play(action)


def _deals(rules: Rules, games: int, seed: int) -> Iterator[tuple[int, str]]:
    """Each game's number of players and seed. The largest number is first, since a few games may not reach all."""
    for number, players in enumerate(islice(cycle(sorted(rules.player_counts, reverse=True)), games)):
        yield players, f"{seed} {rules.spec} {number}"


def _record(fault: Fault, trial: Trial, declared: Declaration, report: CheckReport, seed: int) -> None:
    if any(known.kind == fault.kind for known in report.faults):
        return
    if _others_are_at_fault(fault, trial, declared, seed):
        report.skipped.append(f"{fault.rules}, where another plugin is at fault: {fault.message}")
        return
    usual = list(trial.rules.rule_set.game.players)
    if isinstance(declared, Variant) and not declared.players and fault.players not in usual and not trial.alone:
        failure = f"{fault.rules} fails with {counted(fault.players, 'player')}: {fault.message}"
        report.warnings.append(f"{failure}. If {declared.name} is not for that number, declare players={usual}.")
        return
    for players, game_seed in _deals(trial.rules, 0 if fault.kind == "endless" else _GAMES_TO_SHORTEN, seed + 1):
        shorter = audit(trial.rules, players, game_seed, longest=len(fault.actions))
        if shorter and shorter.kind == fault.kind and len(shorter.actions) < len(fault.actions):
            fault = shorter
    report.faults.append(fault)


def _others_are_at_fault(fault: Fault, trial: Trial, declared: Declaration, seed: int) -> bool:
    if isinstance(declared, Game):
        return not trial.alone  # A variant must suit its game, not the other way round.
    if trial.without is None or fault.plugins == (declared.name,):
        return False
    if fault.players not in trial.without.player_counts:
        return bool(trial.without.rule_set.variants) and not trial.alone  # One of them was not written for so many.
    if fault.kind in ("crash", "recursion") and _crashes(trial.without, fault):
        return True
    found = (audit(trial.without, *deal) for deal in _deals(trial.without, _GAMES_WITHOUT, seed))
    return any(other and other.kind == fault.kind for other in found)


def _crashes(rules: Rules, fault: Fault) -> bool:
    """Whether a fault's own actions crash these rules too, since random games may miss a rare crash."""
    try:
        game = Replay(rules, fault.players, fault.actions)
        with rules.naming_faults():
            scene(game, rules.to_move(game.state))
    except GridwrightError as error:
        return isinstance(error, PluginError)
    return False


def _changes_play(trials: Sequence[Trial], seed: int) -> bool:
    pairs = [(trial.rules, trial.without) for trial in trials if trial.without]
    if any(it.alone and it.without and it.without.player_counts != it.rules.player_counts for it in trials):
        return True
    for number, (rules, without) in enumerate(islice(cycle(pairs), _GAMES_TO_SEE_A_CHANGE)):
        players = rules.player_counts[number // len(pairs) % len(rules.player_counts)]
        try:
            with rules.naming_faults():
                if plays_differently(rules, without, players, f"{seed} {number}"):
                    return True
        except GridwrightError:
            continue  # Another plugin's fault, already reported as skipped.
    return not pairs
