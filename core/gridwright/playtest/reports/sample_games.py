"""Random games that are the same every time, in which a print-out finds what the rules use."""

from random import Random

from ...engine import Decision, ListedShapes, Move, Replay, Rules, Tray

_MOST_ACTIONS = 200


def sample_game(
    rules: Rules, players: int, seed: int = 0, *, rounds: int = _MOST_ACTIONS, extras: bool = False
) -> Replay:
    """A long game is cut short. Without `extras`, nobody takes an extra action, such as stopping."""
    game, rng = Replay(rules, players), Random(seed)
    while not rules.is_over(game.state) and game.state.round <= rounds and len(game.moves) < _MOST_ACTIONS:
        question = rules.question(game.state)
        if isinstance(question.step, Decision) and not extras:
            game.play(question.answer(question.choices.sample(rng)))
        else:
            game.play(rules.random_action(game.state, rng))
    return game


def tray_of(rules: Rules, move: Move) -> Tray | None:
    """The pieces that a move chose among, if it did."""
    choices = rules.question(move.before).choices
    return choices.listed if isinstance(choices, ListedShapes) and isinstance(choices.listed, Tray) else None
