"""Measuring games, and saying honestly what the measurements show."""
