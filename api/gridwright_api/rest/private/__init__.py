"""Routes under `/_/`, which only the page uses. They may change in any release."""

from . import (
    beliefs,
    data,
    files,
    importing,
    jobs,
    menus,
    pins,
    questions,
    review,
    rota,
    rules,
    sessions,
    simulations,
    watching,
)

_MODULES = (
    beliefs,
    data,
    files,
    importing,
    jobs,
    menus,
    pins,
    questions,
    review,
    rota,
    rules,
    sessions,
    simulations,
    watching,
)
ROUTES = [module.routes for module in _MODULES]
"""All but those of `table`, which are mounted twice."""
