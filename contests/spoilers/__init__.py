"""Keeping a result from someone who missed the contest, until they watch it or ask for it."""
