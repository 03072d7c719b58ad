"""The management game on top of a season: stables, the draft and secret entries."""
