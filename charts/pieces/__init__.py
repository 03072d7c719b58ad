"""The components of the game and what a card means on them, in plain Python."""
