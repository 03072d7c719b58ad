"""Accounts: signing up and in, passwords, and the site's owner."""
