"""What accounts and leagues report to the floors above."""

from django.dispatch import Signal

member_joined = Signal()
"""With `league`, once someone new has accepted an invite to it."""

member_left = Signal()
"""With `member`, inside the write that is about to delete it, whether they left or were removed."""

name_erased = Signal()
"""With `league` and a deleted account's `old` and `new` names, inside that league's write."""

time_zone_changed = Signal()
"""With `league` and its `old` zone, inside the write. A listener may return a line for the host."""

site_page_opened = Signal()
"""The owner is looking at the Site page. Each listener returns values for its template."""
