"""Bots playing many games: what to play, where to play it, and keeping the results."""
