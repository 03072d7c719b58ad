"""Results that were played on paper, and typed in or imported. They have no cards."""
