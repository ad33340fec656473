"""Telling which arriving plays the journal has already, and what a log has corrected in them."""
