"""Serving the page. It is one document, and its script picks the screen from the address."""

from flask import Blueprint, render_template

from ..drawing.seats import GLYPHS

routes = Blueprint("page", __name__)


@routes.get("/")
@routes.get("/<any(rules, play, log, sessions, compare, plugins, watch, diary, notes, data, print, rota):screen>")
@routes.get("/<any(ask, hunt, solve, study, sweep):screen>")
@routes.get("/<any(play, sessions):screen>/<id:id>")
@routes.get("/sessions/<id:id>/beside/<id:other>")
def page(**_: object) -> str:
    return render_template("page.html", glyphs=GLYPHS)


@routes.get("/join/<token:token>")
def joined(token: str) -> str:
    return render_template("page.html", glyphs=GLYPHS, guest=True)
