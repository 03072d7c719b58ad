"""Signals that a box sends to the apps above it, each inside the write that caused it."""

from django.dispatch import Signal

box_opened = Signal()
"""With `box`, as an edit begins. A listener can refuse the edit by raising `RuleError`."""

food_changed = Signal()
"""With `food`, once it is saved."""

box_edited = Signal()
"""With `box`, at the end of an edit, which may have changed its charts or its league's eaters."""
