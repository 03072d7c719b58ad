"""Throttles on guessing, counted in Postgres so that every process agrees."""
