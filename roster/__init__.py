"""People: accounts, leagues, roles, eaters and their ratings."""
