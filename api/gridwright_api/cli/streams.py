"""Standard input and output are the command's own. A plugin reads nothing, and prints to standard error."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import TextIO

_DATA: ContextVar[TextIO] = ContextVar("data")
_ANSWERS: ContextVar[TextIO] = ContextVar("answers")


def data_stream() -> TextIO:
    """The real standard output."""
    return _DATA.get(sys.stdout)


@contextmanager
def stdin_kept_for_answers() -> Iterator[None]:
    """Within this, `input()` fails at once. A hook would wait in it for ever, and make Python abort on leaving."""
    token, sys.stdin = _ANSWERS.set(sys.stdin), io.StringIO()
    try:
        yield
    finally:
        sys.stdin = _ANSWERS.get()
        _ANSWERS.reset(token)


@contextmanager
def taking_an_answer() -> Iterator[None]:
    """Within this, standard input is the real one."""
    before, sys.stdin = sys.stdin, _ANSWERS.get(sys.stdin)
    try:
        yield
    finally:
        sys.stdin = before


@contextmanager
def stdout_kept_for_data() -> Iterator[None]:
    """Within this, only `data_stream` leads to standard output."""
    with ExitStack() as stack:
        stream = sys.stdout or io.TextIOWrapper(io.BytesIO())  # Under pythonw there are no streams.
        is_redirected = not stream.isatty()
        if is_redirected and sys.stdout and sys.stderr and sys.stdout is sys.__stdout__:
            stream = stack.enter_context(_moved_aside(stream))
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file in a code page of 256 letters. A terminal may not have them all either.
            is_chosen = not is_redirected or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="replace")
        stack.callback(_DATA.reset, _DATA.set(stream))
        stack.enter_context(redirect_stdout(sys.stderr))
        yield


@contextmanager
def _moved_aside(stdout: TextIO) -> Iterator[TextIO]:
    """The same stream on another descriptor, out of reach of compiled code and of programs that a plugin starts."""
    stdout.flush()
    with os.fdopen(os.dup(stdout.fileno()), "w", encoding=stdout.encoding) as moved:
        os.dup2(sys.stderr.fileno(), stdout.fileno())
        try:
            yield moved
        finally:
            stdout.flush()
            os.dup2(moved.fileno(), stdout.fileno())
