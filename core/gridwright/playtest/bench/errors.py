"""The ways in which a request to the bench can be refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...engine import GridwrightError, IllegalAction, RulesError, UnknownBot


class Invalid(GridwrightError):
    """Something that was given cannot be used. `field` names it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class NotFound(GridwrightError):
    pass


class AmbiguousName(RulesError):
    """A name could mean more than one saved rule set."""


class Forbidden(GridwrightError):
    """The caller's link does not allow this."""


class Stale(GridwrightError):
    """The session has changed since the caller last saw it."""


class Busy(GridwrightError):
    """Too much is under way to take on more."""


@contextmanager
def invalid_field(field: str) -> Iterator[None]:
    """Turn the engine's refusals into an `Invalid` that names the field they came from."""
    try:
        yield
    except (RulesError, IllegalAction, UnknownBot) as error:
        raise Invalid(field, str(error)) from error
