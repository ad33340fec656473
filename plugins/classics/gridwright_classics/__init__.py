"""Four classic games for Gridwright."""
