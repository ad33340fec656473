"""Idempotency keys, by which a request that is sent twice is stored once. They are not exported."""

from collections.abc import Callable
from typing import NamedTuple

from ..engine import GridwrightError
from .journal import Journal
from .records import Session


class RequestKey(NamedTuple):
    text: str
    """Chosen by the sender."""
    digest: str
    """Of what was asked, to tell a retry from another request with the same key."""


class KeyReused(GridwrightError):
    """The key belongs to a different request, which has been stored."""

    def __init__(self, session_id: int) -> None:
        super().__init__(
            f"this Idempotency-Key was used for a different request, which is stored in session {session_id}. "
            "Nothing has changed. Correct that session, or send this request with a new key to store it too"
        )
        self.session_id = session_id


def already_stored(journal: Journal, key: RequestKey | None) -> Session | None:
    """The session that this request made or changed, as it is now. Raises `KeyReused` if the request differs."""
    if key is None:
        return None
    with journal.reading() as db:
        row = db.execute("SELECT digest, session FROM request_keys WHERE key = ?", [key.text]).fetchone()
        if row is None:
            return None
        digest, session_id = row
        if digest != key.digest:
            raise KeyReused(session_id)
        return journal.session(session_id)


def store_once(journal: Journal, key: RequestKey | None, store: Callable[[], Session]) -> Session:
    """Call `store` and record the key in one transaction. If the key is known, return its session instead."""
    with journal.writing() as db:
        if earlier := already_stored(journal, key):
            return earlier
        session = store()
        if key:
            db.execute("INSERT INTO request_keys VALUES (?, ?, ?)", [key.text, key.digest, session.id])
        return session
