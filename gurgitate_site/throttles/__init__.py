"""Limits on sign-ins, sign-ups and reset mails, counted in Postgres so that all processes agree."""
