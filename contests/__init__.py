"""Playing contests: the table, the score sheet, exports and records."""
