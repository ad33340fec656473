"""The SQLite file in which a team keeps its sessions and saved rule sets."""
