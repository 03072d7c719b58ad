"""Seasons: the calendar, the standings and the closing."""
