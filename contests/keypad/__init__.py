"""Keeping score of a contest that is played at a table, with real cards."""
