"""Files into and out of a journal: imports, exports and merges."""
