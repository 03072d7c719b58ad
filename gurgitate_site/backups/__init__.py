"""Backups of the whole site: by command, daily, and before a migration."""
