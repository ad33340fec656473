"""The generic grid-coverage engine. It knows no game."""
