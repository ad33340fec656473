"""The choices of a chance step whose outcome takes several draws."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

from .choices import Choices

H = TypeVar("H", bound=Hashable)


class Drawn(Choices[H]):
    """Whatever `draw(pick)` can return, where each `pick(values)` gives one of the values, as likely as the next.

    `read(words)` gives the outcome that an action names, or raises `IllegalAction`. `write` is its reverse.
    """

    def __init__(
        self,
        draw: Callable[[Callable[[Sequence[Any]], Any]], H],
        read: Callable[[Sequence[str]], H],
        write: Callable[[H], str] | None = None,
    ) -> None:
        self._draw = draw
        self._read = read
        self._write = write or super().write

    def __iter__(self) -> Iterator[H]:
        seen: set[H] = set()
        untried: list[list[Any]] = [[]]
        while untried:
            if (outcome := self._following(untried.pop(), untried)) not in seen:
                seen.add(outcome)
                yield outcome

    def _following(self, script: list[Any], untried: list[list[Any]]) -> H:
        """The outcome of these picks and then of each first value. The other values join `untried`."""
        picked: list[Any] = []

        def pick(values: Sequence[Any]) -> Any:
            if len(picked) < len(script):
                value = script[len(picked)]
            else:
                value, *others = dict.fromkeys(values)
                untried.extend([*picked, other] for other in reversed(others))
            picked.append(value)
            return value

        return self._draw(pick)

    def sample(self, rng: Random) -> H:
        return self._draw(rng.choice)

    def read(self, words: Sequence[str]) -> H:
        return self._read(words)

    def write(self, choice: H) -> str:
        return self._write(choice)
