"""What a team does. The command line and the REST routes both call these functions."""
