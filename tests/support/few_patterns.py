"""A small board with few rules to choose from, so that a search for a fix takes moments."""

from gridwright import Registry, bots
from gridwright_patterns import head_start, last_round, leave_a_move
from gridwright_shape_wars import corner_contact, game, opposite_corners

WALLED = "shape-wars:bare,size=6,pieces=14,die=4,corner-contact,opposite-corners"
"""Rules under which a seat can be walled in within two turns."""


def only(*modules):
    """Shape Wars and the bots, with no other plugin but these."""
    return Registry([bots, game, *modules])


def few_patterns(*more):
    return only(corner_contact, opposite_corners, head_start, last_round, leave_a_move, *more)
