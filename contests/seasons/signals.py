"""What seasons report. Each is sent inside the write that caused it."""

from django.dispatch import Signal

season_closed = Signal()
"""With `season`. It is sent again whenever a void changes the results of a closed season."""
