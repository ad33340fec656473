"""Keeping other web sites out. The server has no log-in, so it must answer only its own page."""

import re

from flask import Flask, Response, abort, request

# Flask's TRUSTED_HOSTS cannot match [::1].
_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)

_HEADERS = {
    # Inline styles are allowed because plotly writes them.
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
    if not _OWN_HOST.fullmatch(host):
        abort(400, "the Host header must be localhost or 127.0.0.1")
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        foreign_origin = request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}".lower()
        if foreign_origin or request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
            abort(403, "another site may not make changes here")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
