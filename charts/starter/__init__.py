"""The starter box: original charts, deck and eaters, so that a new league can play at once."""
