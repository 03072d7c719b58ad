"""Printable pages, for playing the game on paper."""
