"""The chart of an eater's recent form."""

from collections.abc import Sequence
from statistics import fmean

from django.utils.safestring import SafeString

from contests.line_chart import Series, line_chart

RECENT = 20
_AVERAGED = 5


def trend(results: Sequence[tuple[str, float]]) -> SafeString | None:
    """Each result is a date in words and a percentage of the winning total, oldest first."""
    if len(results) < 2:
        return None
    days, shares = zip(*results, strict=True)
    averages = [
        (end - 1, fmean(shares[end - _AVERAGED : end])) for end in range(_AVERAGED, len(shares) + 1)
    ]
    series = [Series("Latest", list(enumerate(shares)), "seat-0 dots", f"{int(shares[-1])}%")]
    if len(averages) > 1:
        series.append(Series("Form", averages, "seat-1", f"{int(averages[-1][1])}%"))
    return line_chart(
        series,
        title=f"Share of the winning total in the last {len(shares)} results: "
        + ", ".join(f"{int(share)}%" for share in shares),
        x_ticks=[(x, days[x]) for x in (0, len(days) - 1)],
        y_range=(min(*shares, 80), 100),
        y_text="{:g}%".format,
    )
