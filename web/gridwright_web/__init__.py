"""The page: one document, its ES modules and its styles. It holds no rules and no Python."""
