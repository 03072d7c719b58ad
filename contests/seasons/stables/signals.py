"""What stables report. Each is sent inside the write that caused it."""

from django.dispatch import Signal

stable_handed_over = Signal()
"""With `stable`, once it has gone to a new manager or to autopilot."""
