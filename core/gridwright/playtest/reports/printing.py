"""What to print so that a game can be played on a table."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from ...engine import Chance, Deck, Picture, PluginError, Replay, Rules, State, counted, listed, picture
from ...journal.tweaked_rules import with_tweaks
from ..bench.bench import Bench
from ..bench.rule_labels import Labels
from ..rules.rulebook import MarkedLine, Topic, rulebook, with_line
from ..table.play import MOST_CHANCES_IN_A_ROW
from .cut_outs import CutOuts, cut_outs
from .equipment import decks, things_to_bring
from .example_moves import Example, find_example
from .sample_games import sample_game
from .unsaid_rules import rules_of_play, shuffling


@dataclass(frozen=True)
class PrintOut:
    """All but the board."""

    title: str
    version: str
    lines: list[MarkedLine]
    players: int | None = None
    """How many it is for, of `player_counts`. A paper game has neither."""
    player_counts: Sequence[int] = ()
    example: Example | None = None
    cut_outs: list[CutOuts] = field(default_factory=list)
    decks: list[Deck[Any]] = field(default_factory=list)


@dataclass(frozen=True)
class BlankBoard:
    picture: Picture
    cell_mm: float
    is_random: bool
    """Whether another seed may give another board."""


def blank_board(bench: Bench, rules: str, seed: int, players: int | None = None) -> BlankBoard | None:
    """The board, or each seat's, as the first player to be asked finds it, with whatever chance lays out in set-up.

    Rules in words get the board of the rules beneath them, and a paper game has none.
    """
    if (snapshot := bench.snapshot(rules)).paper:
        return None
    return _blank_board(bench.rules_of(with_tweaks(snapshot, ())), seed, players)


def _blank_board(rules: Rules, seed: int, players: int | None) -> BlankBoard:
    def drawn(state: State) -> Picture:
        return {**picture(rules, rules.view(state, None)), "holdings": []}

    replay, rng = Replay(rules, _players(rules, players)), Random(seed)
    with rules.naming_faults():
        before_chance = drawn(replay.state)
        while (
            isinstance(rules.step(replay.state), Chance)
            and not replay.state.round
            and len(replay.moves) < MOST_CHANCES_IN_A_ROW
        ):
            replay.play(rules.random_action(replay.state, rng))
        board = drawn(replay.state)
    return BlankBoard(board, rules.rule_set.game.cell_mm, board != before_chance)


def _players(rules: Rules, asked: int | None) -> int:
    if asked is not None:
        return asked
    return 2 if 2 in rules.player_counts else min(rules.player_counts)


def print_out(bench: Bench, rules: str, players: int | None = None) -> PrintOut:
    """Rules in words get no example, since they may forbid its legal move. A plugin's crash costs only the pictures."""
    snapshot, labels = bench.snapshot(rules), Labels(bench)
    printed = PrintOut(
        labels.game(snapshot), labels.version(snapshot), rulebook(bench, bench.worded_by_plugins(snapshot))
    )
    if snapshot.paper:
        return printed
    loaded = bench.rules_of(with_tweaks(snapshot, ()))
    players = _players(loaded, players)
    printed = replace(printed, players=players, player_counts=loaded.player_counts)
    with suppress(PluginError), loaded.naming_faults():
        plain, with_extras = sample_game(loaded, players), sample_game(loaded, players, extras=True)
        printed = replace(printed, cut_outs=cut_outs(plain), decks=decks(plain, with_extras))
        sheet, game = printed.lines, loaded.rule_set.game
        on_paper = _lines_on_paper(printed, _blank_board(loaded, 0, players), with_extras)
        for topic, line in [*on_paper, *rules_of_play(sheet, plain)]:
            printed = replace(printed, lines=with_line(printed.lines, topic, line, game))
        if text := shuffling(sheet, printed.decks):
            line = MarkedLine("shuffling", "", text)
            printed = replace(printed, lines=with_line(printed.lines, Topic.SET_UP, line, game, first=True))
        printed = replace(printed, example=None if snapshot.tweaks else find_example(loaded))
    return printed


def _lines_on_paper(printed: PrintOut, board: BlankBoard, game: Replay) -> Iterator[tuple[Topic, MarkedLine]]:
    """What only a printed rulebook says: what comes with it, what does not, and what is already done."""
    counts = {
        "board": board.picture["boards"],
        "piece": sum(len(own.pieces) for own in printed.cut_outs),
        "strip": sum(len(own.strips) for own in printed.cut_outs),
        "card": sum(len(deck.cards) for deck in printed.decks),
    }
    parts = listed(counted(count, noun) for noun, count in counts.items() if count)
    people = counted(len(game.state.seats), "player")
    yield Topic.EQUIPMENT, MarkedLine("printed", "", f"These pages are for {people}, and have {parts}.")
    if things := list(things_to_bring(game, printed.lines)):
        yield Topic.EQUIPMENT, MarkedLine("to-bring", "", f"You also need {listed(things)}.")
    if board.is_random:
        boards = "boards" if counts["board"] > 1 else "board"
        yield (
            Topic.SET_UP,
            MarkedLine("laid-out", "", f"What is laid out at random is already drawn on the printed {boards}."),
        )
