"""The site's own addresses. A long page links to 150, and most come again on the next page."""

from functools import lru_cache

from django.urls import reverse


def address(name: str, *parts: object) -> str:
    """As `reverse(name, args=parts)`, remembered."""
    return _address(name, *map(str, parts))


@lru_cache(maxsize=8192)
def _address(name: str, *parts: str) -> str:
    return reverse(name, args=parts)
