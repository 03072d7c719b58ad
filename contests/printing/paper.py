"""What fits on paper. The measurements behind these numbers are in the print style sheets."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

RATINGS_TO_A_CARD = 17
EATER_CARDS_TO_A_SHEET = 9
ACTION_CARDS_TO_A_SHEET = 16
EATERS_AT_A_TIME = 10 * EATER_CARDS_TO_A_SHEET


def batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def type_size(text: str, usual: int) -> str:
    """The CSS class that shrinks text longer than `usual` characters, or ""."""
    return "" if len(text) <= usual else "long" if len(text) <= 1.6 * usual else "longest"
