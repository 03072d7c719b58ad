"""Leagues: founding one, its settings, its members and its invite links."""
