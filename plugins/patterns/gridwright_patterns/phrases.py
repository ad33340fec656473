"""How a designer types the numbers of the blanks that several patterns share. The first phrase that fits is used."""

from collections.abc import Callable
from typing import TypeAlias

Phrases: TypeAlias = dict[str, Callable[..., dict[str, int]]]

NEARNESS: Phrases = {"within #": lambda steps: {"within": steps}}

ROUNDS: Phrases = {
    "round|turn # to|through #": lambda first, last: {"starting": first, "until": last},
    "after # round|turn": lambda count: {"starting": count + 1},
    "after round|turn #": lambda number: {"starting": number + 1},
    "from round|turn #": lambda number: {"starting": number},
    "round|turn # onward": lambda number: {"starting": number},
    "until|till|to|through round|turn #": lambda number: {"until": number},
    "for|first|opening # round|turn": lambda count: {"until": count},
    "in|on|during|for round|turn #": lambda number: {"starting": number, "until": number},
}
