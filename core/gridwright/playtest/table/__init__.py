"""Games on the screen: moves, views, phones, bots' turns and notes on moves."""
