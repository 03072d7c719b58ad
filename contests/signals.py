"""What contests report to the floors above. Each is sent inside the write that caused it."""

from django.dispatch import Signal

contest_finished = Signal()
"""With `contest`, once its places and totals are stored."""
