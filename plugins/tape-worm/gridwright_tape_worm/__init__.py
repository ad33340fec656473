"""Tape Worm, by Brian Shurtleff (2009): lay strips of tape to cover the crossings of a grid."""
