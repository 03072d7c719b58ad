"""A contest in plain Python: no web, no database and no hidden randomness."""
