"""Two games on boards of one's own."""
