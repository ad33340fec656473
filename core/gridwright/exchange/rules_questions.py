"""What an import asks when it does not know the game or the version of some plays."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from ..engine import listed, quoted
from ..importing.plays import Hints, Log, PossibleAnswer, Unreadable
from ..playtest.bench.bench import Bench
from ..playtest.bench.rule_labels import Labels
from .imported_games import game_titles, lists_games
from .imported_rules import EVERY_UNKNOWN, NEW_GAME, NO_LABEL, SKIP, TWEAK, LabelMatch
from .known_rules import rules_if_any

_MOST_LABELS_NAMED = 8


def ask_about_unknown(bench: Bench, log: Log, hints: Hints, matches: Sequence[LabelMatch]) -> None:
    """Raises `Unreadable` if a label has no rules yet, or if no game in an app's file is one that the bench has."""
    if fault := next((match.problem for match in matches if match.problem), None):
        raise fault
    unknown = [match for match in matches if not (match.snapshot or match.skip)]
    named = [match for match in unknown if match.label != NO_LABEL]
    gameless = [match for match in named if not match.game]
    if lists_games(log) and (strangers := [match for match in gameless if not match.namesakes]):
        problem = f"it is not known which game is meant by {_some(strangers)}"
        raise Unreadable(problem, "labels", [_adding_games(strangers), _skipping(strangers)])
    if gameless:
        raise _which_game(bench, gameless, hints)
    if named:
        raise _unknown_versions(bench, log, named)
    if unknown:
        raise _which_rules(bench, is_whole_file=len(matches) == 1)
    others = sorted((match for match in matches if not match.answer), key=lambda match: -match.plays)
    if others and all(match.skip for match in matches):
        problem = f"none of its games is known here. It has {_some(others)}"
        raise Unreadable(problem, "labels", [_adding_games(others)])


def _which_game(bench: Bench, matches: Sequence[LabelMatch], hints: Hints) -> Unreadable:
    """Choosing a game also adds the versions that it lacks, so that one answer is enough."""
    answers = []
    for game, title in game_titles(bench).items():
        new = [match for match in matches if game not in match.namesakes]
        settings: dict[str, str | Mapping[str, str]] = {"rules": game}
        if new and hints.labels.get(EVERY_UNKNOWN, NEW_GAME).lower().startswith(NEW_GAME):
            settings["labels"] = {EVERY_UNKNOWN: TWEAK}
        answers.append(PossibleAnswer(f"they are plays of {title}", settings=settings))
    owners = {game for match in matches for game in match.namesakes}
    if len(owners) > 1 and all(len(match.namesakes) == 1 for match in matches):
        labels = {match.label: reference for match in matches for reference in match.namesakes.values()}
        meaning = "each is of the only game that has a version of that name"
        answers.append(PossibleAnswer(meaning, settings={"labels": labels}))
    return Unreadable(f"it names {_some(matches)}, but no game. Which game are these plays of?", "rules", answers)


def _which_rules(bench: Bench, *, is_whole_file: bool) -> Unreadable:
    """For plays that have no label. Each game is offered with its default rules."""
    label, answers = Labels(bench), []
    for game in game_titles(bench):
        if (rules := rules_if_any(bench, game)) is not None:
            answers.append(PossibleAnswer(f"they are plays of {label(rules)}", settings={"rules": game}))
    problem = f"it does not say which rules {'were played' if is_whole_file else 'some plays had'}"
    return Unreadable(problem, "rules", answers)


def _unknown_versions(bench: Bench, log: Log, matches: Sequence[LabelMatch]) -> Unreadable:
    titles = game_titles(bench)
    games = listed(dict.fromkeys(titles.get(match.game, match.game) for match in matches if match.game))
    meaning = f"{'that is a new version' if len(matches) == 1 else 'those are new versions'} of {games}"
    answers = [PossibleAnswer(meaning, settings=_for_each(matches, TWEAK)), _skipping(matches)]
    if lists_games(log) and not any(match.names_its_game for match in matches):
        answers.insert(0, _adding_games(matches))
    return Unreadable(f"it is not known which rules are meant by {_some(matches)}", "labels", answers)


def _adding_games(matches: Sequence[LabelMatch]) -> PossibleAnswer:
    meaning = "that is a new game on paper" if len(matches) == 1 else "those are new games on paper"
    return PossibleAnswer(meaning, settings=_for_each(matches, NEW_GAME))


def _skipping(matches: Sequence[LabelMatch]) -> PossibleAnswer:
    return PossibleAnswer("those plays are to be left out", settings=_for_each(matches, SKIP))


def _for_each(matches: Sequence[LabelMatch], answer: str) -> dict[str, Mapping[str, str]]:
    """The hints that give these labels one answer. A few are named, so that it reaches no others."""
    are_many = len(matches) > _MOST_LABELS_NAMED or any("=" in match.label for match in matches)
    labels = [EVERY_UNKNOWN] if are_many else [match.label for match in matches]
    return {"labels": dict.fromkeys(labels, answer)}


def _some(matches: Iterable[LabelMatch]) -> str:
    labels = [quoted(match.label, 120) for match in matches]
    rest = len(labels) - _MOST_LABELS_NAMED
    return listed([*labels[:_MOST_LABELS_NAMED], f"{rest:,} more"] if rest > 0 else labels)
