"""The printed game: a box of foods, event charts, push charts and the deck."""
