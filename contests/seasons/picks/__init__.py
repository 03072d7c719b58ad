"""Backing a winner, for points and never for money."""
