"""Logged games: logging and correcting them, their results, people and feedback."""
