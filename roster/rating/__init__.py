"""Ratings from real results."""
