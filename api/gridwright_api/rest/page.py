"""Serving the page. It is one document, and its script picks the screen from the address."""

from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, render_template, send_file

routes = Blueprint("page", __name__)


@routes.get("/")
@routes.get(
    "/<any(rules, play, log, sessions, compare, plugins, watch, diary, notes, data, print, hunt, study, sweep):screen>"
)
@routes.get("/<any(play, sessions):screen>/<id:id>")
@routes.get("/sessions/<id:id>/beside/<id:other>")
def page(**_: object) -> str:
    return render_template("page.html")


@routes.get("/join/<token:token>")
def joined(token: str) -> str:
    return render_template("page.html", guest=True)


@routes.get("/_/plotly.js")
def plotly() -> Response:
    """The copy inside plotly's wheel, found without importing plotly."""
    package = find_spec("plotly")
    assert package
    assert package.origin
    return send_file(Path(package.origin).parent / "package_data" / "plotly.min.js", mimetype="text/javascript")
