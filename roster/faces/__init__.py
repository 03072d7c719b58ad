"""Eaters' cartoon faces: their parts, who gets which, and how they are drawn."""
