"""Trades between stables, and claims on undrafted eaters."""
