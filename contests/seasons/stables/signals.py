"""What stables report. Each is sent inside the write that caused it."""

from django.dispatch import Signal

stable_handed_over = Signal()
"""With `stable`, once it has gone to a new manager or to autopilot."""

on_the_clock = Signal()
"""With `stable`, `deadline` and `turn`, when the draft begins to wait for a manager.

The deadline is None in a draft with no clock. The signal is sent again, with a new `turn`, whenever
the wait begins afresh, as after a pause. `draft.turn_is_open` says whether it is still going on.
"""

draft_start_moved = Signal()
"""With `season` and `starts_at`, when a draft's start is set or moved. None: it has been unset."""

draft_over = Signal()
"""With `season`, after the last signing. An undo can reopen the draft, so it may come again."""

trade_made = Signal()
"""With `trade`, once its eaters have moved. It is sent again if a host reverses the trade."""
