"""A contest's two graphs: the gaps to the leader, and the chances to win."""

import math
from functools import lru_cache

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.safestring import SafeString

from charts.pieces.amount import UNIT, format_amount
from contests.engine.game import Game
from contests.engine.line import Status
from contests.engine.places import leaders, placings
from contests.line_chart import Series, line_chart, round_up
from contests.odds_history import turn_ends
from contests.table.chances import percent

_CONTENDERS = 5
_PERCENT = "{:.0%}".format
_chart = lru_cache(maxsize=256)(line_chart)
"""Most cards change neither graph. Arguments are its key, so give it tuples and no lambdas."""


def _minutes(game: Game) -> tuple[tuple[float, str], ...]:
    last = game.food.minutes
    every = math.ceil(last / 10)
    return tuple((m, f"{m}′" if m and (last - m) % every == 0 else "") for m in range(last + 1))


def _square_root(gap: float) -> float:
    """A gap is zero or less. This scale spreads out those who are close to the leader."""
    return -math.sqrt(-gap)


def race(game: Game, names: list[str]) -> SafeString:
    """Gaps to the leader, on a square-root scale, which gives the fight at the front most room."""
    minutes = range(game.completed + 1)
    lines = [line for line in game.lines if line.out is not Status.DISQUALIFIED]
    totals = {line: [line.total_after(minute) for minute in minutes] for line in lines}
    front = [max(column) for column in zip(*totals.values(), strict=True)]
    winners = leaders(game) if game.finished else []
    series: list[Series] = []
    deepest = UNIT
    for line in sorted(lines, key=lambda line: -totals[line][-1]):
        gaps = [best - total for best, total in zip(front, totals[line], strict=True)]
        deepest = max(deepest, *gaps)
        weight = " faint" if len(series) >= _CONTENDERS else "" if gaps[-1] else " bold"
        figure = (
            f"−{format_amount(gaps[-1])}"
            if gaps[-1]
            else "wins"
            if line in winners
            else "leads" * (not winners)
        )
        points = tuple((minute, -gap / UNIT) for minute, gap in enumerate(gaps))
        series.append(Series(names[line.seat], points, f"seat-{line.seat}{weight}", figure))
    step = round_up(deepest / UNIT / 8)
    bottom = step * math.ceil(deepest / UNIT / step)
    return _chart(
        tuple(series),
        title=f"Gap to the leader after each minute, in {game.food.unit}",
        x_ticks=_minutes(game),
        y_ticks=(-bottom, -round_up(bottom / 4), -round_up(bottom / 25), 0),
        y_scale=_square_root,
    )


def chances_over_time(game: Game, names: list[str], odds: dict[int, list[float]]) -> SafeString:
    """The chances over time, for the five eaters with the best peak and present chances."""
    turns = turn_ends(game)
    times = [
        min(turn.minute - 1 + (turn.seat + 1) / len(names), game.food.minutes) if turn else 0
        for turn in map(turns.get, odds)
    ]
    placed = placings(game) if game.finished else []
    places = {each.line.seat: str(ordinal(each.place or "DQ")) for each in placed}
    by_seat = list(enumerate(zip(*odds.values(), strict=True)))
    by_seat.sort(key=lambda item: -max(item[1]) - item[1][-1])
    series = [
        Series(
            names[seat],
            tuple(zip(times, chances, strict=True)),
            f"seat-{seat}",
            places[seat] if places else percent(chances[-1]),
        )
        for seat, chances in by_seat[:_CONTENDERS]
    ]
    return _chart(
        tuple(series),
        title="Chance to win as the contest went on",
        x_ticks=_minutes(game),
        y_ticks=(0, 0.25, 0.5, 0.75, 1),
        y_text=_PERCENT,
    )
