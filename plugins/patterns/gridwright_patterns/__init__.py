"""Patterns: rules that a designer makes without code, by filling in the blanks of a sentence."""
