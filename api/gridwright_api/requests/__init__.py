"""What callers may send, by REST or on the command line."""
