"""What a team asks of its games: comparisons, simulations, beliefs, pins, reviews and the jobs that run them."""
