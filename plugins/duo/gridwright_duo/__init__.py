"""Duo: the two-player game known as Blokus Duo."""
