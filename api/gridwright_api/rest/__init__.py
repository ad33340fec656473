"""The REST routes, and the page that uses them."""

from .app import create_app

__all__ = ["create_app"]
