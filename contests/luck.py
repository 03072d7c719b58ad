"""Chance outside the cards: fields, seats, lots and the draft's order.

It has one source, so that a test can seed it. The deck's shuffle is never drawn from it.
"""

import random

LUCK = random.Random()
