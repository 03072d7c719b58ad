"""What looks like a slip in a typed result. The host is asked, and may save it all the same."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.db.models import Max, Q, QuerySet

from charts.pieces.amount import Amount, format_amount
from charts.pieces.forecast import Expected
from charts.pieces.rating import Rating
from charts.queries import compiled
from contests.commentary.words import listed
from contests.engine.line import Status
from contests.models import Contest, Entry, Source
from contests.typed.display import eat_off_winners, level_at_the_top
from contests.typed.submission import Submission
from roster.eaters.forecasts import Forecaster, about

_SPREADS, _SHARE = 3, 0.2
"""A total is far from its card beyond both: a forecast leaves out events, which move it a lot."""


def questions(contest: Contest, stored: Sequence[Entry], new: Submission) -> list[str]:
    """A correction is asked only about the totals that it changes."""
    before = {(entry.eater_id, entry.total, entry.status) for entry in stored}
    typed = [e for e in new.entries if (e.eater_id, e.total, e.status) not in before]
    return [
        *_about_the_record(contest, new, typed),
        *_about_cards(contest, typed),
        *_about_the_eat_off(contest, new.entries),
        *_about_a_twin(contest, new),
    ]


def _about_cards(contest: Contest, entries: Sequence[Entry]) -> Iterator[str]:
    forecaster = Forecaster(contest.league)
    food = forecaster.box.foods[contest.food_id]
    if (food.chart.unit, food.chart.minutes) != (contest.unit, contest.minutes):
        return  # No card speaks for another length or unit.
    unrated = []
    for entry in entries:
        if rating := Rating.parse(entry.rating) if entry.rating else entry.eater.rating(food):
            expected = forecaster.expected(food, rating)
            if way := _far_from(expected, entry):
                yield (
                    f"{entry.name}’s {entry.total_text} is far {way} their card: "
                    f"an eater rated {rating} usually eats about {about(expected.total)}."
                )
        elif (entry.total or 0) > food.record:
            yield (
                f"{entry.name} has no rating for {food.name}, and {entry.total_text} is more than "
                f"the {format_amount(food.record)} that its chart is made for."
            )
        elif entry.eater.pk:
            unrated.append(entry.name)
    if unrated:
        yield f"{listed(unrated)} {'have' if unrated[1:] else 'has'} no rating for {food.name}."


def _far_from(expected: Expected, entry: Entry) -> str:
    gap = (entry.total or 0) - expected.total
    if abs(gap) <= max(_SPREADS * expected.spread, _SHARE * expected.total):
        return ""
    return "above" if gap > 0 else "below" if entry.status == Status.FINISHED else ""


def _about_the_record(contest: Contest, new: Submission, typed: Sequence[Entry]) -> Iterator[str]:
    if not (winners := [entry for entry in typed if entry.place == 1]):
        return
    bests = _best_totals(contest.pk or 0, contest.food_id, contest.unit, contest.minutes, new.day)
    now, then = bests[0] if bests else (None, None)
    for entry in winners:
        whose, total = f"{entry.name}’s {entry.total_text}", entry.total or 0
        if now is not None and total > now:
            yield f"{whose} is a new league record. It beats {format_amount(now)}."
        elif then is not None and total > then:
            yield f"{whose} was a league record on its day. It beat {format_amount(then)}."


@compiled
def _best_totals(
    but: int, food: int, unit: str, minutes: int, day: date
) -> QuerySet[Entry, tuple[Amount, Amount | None]]:
    """The best of other contests: of them all, and of those up to that day."""
    like = Contest(food_id=food, unit=unit, minutes=minutes)
    others = Entry.objects.comparable_with(like).exclude(contest=but).values("contest__food")
    bests = others.annotate(now=Max("total"), then=Max("total", filter=Q(contest__date__lte=day)))
    return bests.values_list("now", "then")


def _about_the_eat_off(contest: Contest, entries: Sequence[Entry]) -> Iterator[str]:
    is_called_for = contest.eat_off or (contest.league.eat_off and not contest.is_typed)
    if is_called_for and level_at_the_top(entries) and not eat_off_winners(entries):
        yield "The rules call for an eat-off. With no winner of one ticked, first place is shared."


def _about_a_twin(contest: Contest, new: Submission) -> Iterator[str]:
    totals = {(entry.eater_id, entry.total) for entry in new.entries}
    for other in _alike(contest.pk or 0, contest.food_id, new.day, new.entries[0].total):
        if totals == set(other.entries.values_list("eater", "total")):
            yield f"{other.name} is already saved with this day and these totals. Both would count."


@compiled
def _alike(but: int, food: int, day: date, total: Amount | None) -> QuerySet[Contest]:
    typed = Contest.objects.finished().filter(source=Source.TYPED, date=day, food=food)
    return typed.filter(entries__total=total).exclude(pk=but).distinct()
