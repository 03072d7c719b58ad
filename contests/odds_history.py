"""Stores and reads a contest's odds over time. They use the cards drawn, never the seed."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from django.db.models import QuerySet

from charts.queries import compiled
from contests.engine.game import Game
from contests.engine.odds import chances
from contests.engine.turn import Turn
from contests.models import Contest, Odds
from contests.odds_ahead import prepared_odds


def turn_ends(game: Game) -> dict[int, Turn]:
    """Each finished turn, by the number of cards that had been drawn when it ended."""
    counts = accumulate(len(turn.draws) for turn in game.turns)
    return {n: turn for n, turn in zip(counts, game.turns, strict=True) if turn.total is not None}


def odds_after(game: Game, drawn: int, reshuffles: Sequence[int] = ()) -> list[float]:
    cards = game.cards
    then = game if drawn == len(cards) else Game(game.setup, cards[:drawn])
    return chances(then, reshuffles)


def record_opening_odds(contest: Contest) -> None:
    Odds.objects.create(contest=contest, drawn=0, chances=chances(Game(contest.setup())))


def record_odds(contest: Contest, game: Game, since: int) -> None:
    """Store odds after the step's last turn, and enough earlier ones to draw the graph.

    Nobody saw a long step's other turns, so only every second minute's end is worked out.
    """
    last_of_minute = {
        turn.minute: drawn for drawn, turn in turn_ends(game).items() if drawn > since
    }
    ends = list(last_of_minute.values())
    moments = [*ends[-2::-2], *ends[-1:]]
    Odds.objects.bulk_create(
        Odds(contest=contest, drawn=drawn, chances=_odds_at(contest, game, drawn))
        for drawn in moments
    )


def _odds_at(contest: Contest, game: Game, drawn: int) -> list[float]:
    return prepared_odds(contest.seal, drawn) or odds_after(game, drawn, contest.reshuffles)


def correct_odds(contest: Contest) -> None:
    """After a table has taken something back or reshuffled, replace the odds that it outdated."""
    before = max(contest.draw_count - 1, 0)
    contest.odds.filter(drawn__gt=before).delete()
    record_odds(contest, contest.game(), since=before)


def odds_so_far(contest: Contest, game: Game) -> dict[int, list[float]]:
    """The odds by cards drawn. The latest are computed if not stored, as in a replay."""
    latest = max(turn_ends(game), default=0)
    pk, seal = contest.pk, contest.seal
    odds = dict(_stored_for_good(pk, latest, seal) if seal else _stored(pk, latest))
    if latest not in odds:
        odds[latest] = odds_after(game, latest, contest.reshuffles)
    return odds


@lru_cache(maxsize=128)
def _stored_for_good(contest: int, drawn: int, _seal: str) -> list[tuple[int, list[float]]]:
    """Nothing is taken back from a sealed deck, so the cards within a turn can share one read."""
    return _stored(contest, drawn)


@compiled
def _stored(contest: int, drawn: int) -> QuerySet[Odds, tuple[int, list[float]]]:
    stored = Odds.objects.filter(contest=contest, drawn__lte=drawn)
    return stored.order_by("drawn").values_list("drawn", "chances")
