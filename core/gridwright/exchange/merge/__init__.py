"""Bringing another journal's records into this one, settling what clashes, and taking an import back."""
