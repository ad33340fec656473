"""Shape Wars: roll a die, and place a shape of that many pieces."""
