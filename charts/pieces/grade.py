"""The 24 columns of a food chart."""

from enum import IntEnum


class Grade(IntEnum):
    """A is the best and X the worst. The value is the column's index."""

    A, B, C, D, E, F, G, H, I, J, K, L = range(12)  # noqa: E741
    M, N, O, P, Q, R, S, T, U, V, W, X = range(12, 24)  # noqa: E741

    def __str__(self) -> str:
        return self.name

    def better(self, steps: int) -> "Grade":
        """Move left (right for a negative number), stopping at A and X."""
        index = self - steps
        return GRADES[0 if index < 0 else min(index, 23)]


GRADES = tuple(Grade)
