"""One recorded game, looked at again."""
