"""The two thin ways in: REST routes and the command line."""
