"""Planning an evening: who plays which version with whom, and who starts."""
