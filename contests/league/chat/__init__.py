"""Sending a league's news to its Discord, its Slack or a program of its own."""
