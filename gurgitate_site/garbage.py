"""How often Python looks for garbage."""

import gc


def collect_seldom() -> None:
    """At Python's own pace, looking takes a fifth of the time of a migration."""
    gc.set_threshold(25_000, 40, 100)
