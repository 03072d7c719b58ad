"""Careers, the record book, awards, and the stables' and managers' pasts."""
