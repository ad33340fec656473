"""The parts of the patterns' sentences. A blank that is at its default is left out."""

from functools import cache

from gridwright import Options

_IF_YOU = {
    "everyone": "",
    "first": "if you are the first mover, ",
    "others": "unless you are the first mover, ",
    "leader": "if you are alone in the lead, ",
    "trailer": "if you are alone in last place, ",
}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


@cache
def rounds(starting: int, until: int) -> str:
    """`in rounds 1 to 3`; empty for the whole game."""
    if not until:
        return "" if starting == 1 else f"from round {starting} on"
    return f"in round {until}" if starting == until else f"in rounds {starting} to {until}"


def when_and_who(options: Options) -> str:
    """The start of a sentence: `in rounds 1 to 3, if you are the first mover, `."""
    when = rounds(getattr(options, "starting", 1), getattr(options, "until", 0))
    return (when and f"{when}, ") + _IF_YOU[options.who]


@cache
def reason(text: str, starting: int, until: int, who: str) -> str:
    """The end of "The shape ...", with when and for whom that holds."""
    whom = _IF_YOU[who].removesuffix(", ")
    return " ".join(filter(None, [text, rounds(starting, until)])) + (whom and f", {whom}")
