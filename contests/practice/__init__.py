"""Practice contests. The address holds the whole state, so nothing is stored."""
