"""Keeping strangers out. There is no log-in, so the server answers only its own page, and phones that hold a link."""

import re
from ipaddress import ip_address

from flask import Flask, Response, abort, current_app, request

GUEST, PHONE = "guest", "phone"
"""The names of the groups of routes that take a link."""

# Flask's TRUSTED_HOSTS cannot match [::1].
_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
# Another site can point a name of its own at this computer, but not a bare address.
_ADDRESS = re.compile(r"[0-9]{1,3}(\.[0-9]{1,3}){3}(:[0-9]{1,5})?")

_HEADERS = {
    # Inline styles are allowed because they place the marks of charts, and size printed pages.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def install(app: Flask) -> None:
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)


def _refuse_strangers() -> None:
    host = request.headers.get("Host", "")
    is_for_guests = request.blueprint in (GUEST, PHONE) or request.endpoint in ("static", "page.joined")
    # A request with no address did not come over a network.
    if request.remote_addr and not (is_for_guests or ip_address(request.remote_addr).is_loopback):
        abort(403, "only the computer that runs Gridwright may open this; scan a game's code to join it")
    if not (
        _OWN_HOST.fullmatch(host) or (is_for_guests and current_app.config["ADDRESSES"] and _ADDRESS.fullmatch(host))
    ):
        abort(400, "the Host header must be localhost or 127.0.0.1")
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        foreign_origin = request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}".lower()
        if foreign_origin or request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
            abort(403, "another site may not make changes here")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
