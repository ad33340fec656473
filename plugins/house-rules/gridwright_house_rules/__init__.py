"""Five house rules: one for each family of hooks, and one with a secret chance step."""
