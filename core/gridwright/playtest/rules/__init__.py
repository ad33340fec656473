"""The catalogue of games, its switches, saved rule sets, rules in words and the diary."""
