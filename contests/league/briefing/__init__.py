"""Gathers what the league knows about a contest, for the announcer."""
