"""A journal with its plugins, and reading and labelling references to rules."""
