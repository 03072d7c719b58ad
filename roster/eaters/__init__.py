"""Eaters: their cards, the ratings grid, imports, and ratings from real results."""
