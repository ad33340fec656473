"""What breaks no contract, but is likely not what a plugin's author meant."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..engine import Declaration, Game, GridwrightError, Rules, listed, watched_hooks, watched_rules
from .blind_spots import blind_choices
from .effect import GAMES_TO_SEE_A_RULE, never_in_play, random_games
from .trials import Trial


def warnings_about(declared: Declaration, trials: Sequence[Trial], seed: int) -> Iterator[str]:
    """From the trials in which no fault was found."""
    if isinstance(declared, Game):
        trials = [trial for trial in trials if trial.alone]  # A variant must suit its game, not the other way round.
    yield from _idle_rules(declared.name, trials, seed)
    yield from _idle_hooks(declared.name, trials, seed)
    for trial in (it for it in trials if it.is_usual):
        yield from _fixed_result(trial, seed)
        yield from blind_choices(trial.rules, trial.without, seed)


def _idle_rules(name: str, trials: Sequence[Trial], seed: int) -> Iterator[str]:
    """Once for each of this plugin's own rules that is on a sheet and does nothing there."""
    said: set[tuple[str, str]] = set()
    for rules in (it.rules for it in trials if not it.is_at_a_limit):
        game, titles = rules.rule_set.game, watched_rules(rules)
        variants = {it.name for it in rules.rule_set.variants}
        own = titles.keys() - variants if name == game.name else titles.keys() & {name}
        with suppress(GridwrightError), rules.naming_faults():  # A rare crash is for the audits to find.
            idle, games = never_in_play(rules, {key for key in own if (game.name, key) not in said}, seed)
            for key in sorted(idle):
                yield f"{titles[key]} never came into play in {games} random games of {rules.spec}."
            said.update((game.name, key) for key in idle)


def _idle_hooks(name: str, trials: Sequence[Trial], seed: int) -> list[str]:
    """For each hook of a variant that gives nothing under any of the rule sets, as when it lacks a `yield`."""
    titles = watched_hooks(trials[0].rules, name) if trials else {}
    idle = set(titles)
    for trial in trials:
        with suppress(GridwrightError), trial.rules.naming_faults():
            idle, _ = never_in_play(trial.rules, idle, seed, games=GAMES_TO_SEE_A_RULE // len(trials) + 5)
    return [f"{titles[key]} gave nothing in any game. Does it lack a `yield` or a `return`?" for key in sorted(idle)]


def _fixed_result(trial: Trial, seed: int) -> Iterator[str]:
    """If this plugin makes the same seats win every game, as when `winners` is missing or asks the wrong seat."""
    rules, without = trial.rules, trial.without
    with suppress(GridwrightError), rules.naming_faults():
        winners = only_result(rules, seed)
        if winners is None or (without and only_result(without, seed) is not None):
            return
        if len(winners) == max(rules.player_counts):
            result = "Every seat tied"
        else:
            result = f"Only {listed(f'seat {seat}' for seat in winners)} won" if winners else "Nobody won"
        yield f"{result} in every random game of {rules.spec}. Are `end`, `winners` and `score` as you meant?"


def only_result(rules: Rules, seed: int) -> tuple[int, ...] | None:
    """The winners of every random game, if they never vary. Random play may well never win alone or as one side."""
    results = set()
    for game in random_games(rules, seed, players=max(rules.player_counts)):
        results.add(tuple(rules.winners(game.state)))
        if len(results) > 1 or len(game.state.sides) == 1 or not rules.is_over(game.state):
            return None
    return results.pop()
