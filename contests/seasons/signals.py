"""What seasons report. Each is sent inside the write that caused it."""

from django.dispatch import Signal

season_closed = Signal()
"""With `season`. It is sent again whenever a void changes the results of a closed season."""

contest_simulated = Signal()
"""With `fixture`, after the signals of its lock and its finish, which nobody was there to watch."""

off_season_held = Signal()
"""With the `season` that it followed."""
