"""What locking, voiding and cancelling do to the contest itself.

These know nothing of seasons, so only `contests.seasons.actions` may call them. It does so inside
`contest_write`, with the contest that it was given there.
"""

from django.utils import timezone

from charts.contents import Contents, contents
from charts.pieces.faults import RuleError
from contests import reenactment
from contests.briefings import deal_jokes
from contests.engine import shuffle
from contests.engine.setup import Charts
from contests.marks import correct_marks_after, set_marks
from contests.models import ChartSet, Contest, Entry, Source, Stage
from contests.odds_history import record_opening_odds
from contests.revisions import publish
from contests.seating import check_field, copy_food_details
from contests.signals import contest_locked, contest_voided, shifts_for
from roster.eaters.forecasts import Forecaster
from roster.notify import ACCESS, notify


def freeze(contest: Contest) -> None:
    """Copy in the names, ratings, charts and rules, so no edit reaches it, and seal any shuffle."""
    league, box = contest.league, contents(contest.league.box)
    food = box.foods[contest.food_id]
    contest.field = list(contest.entries.select_related("eater").order_by("seat"))
    copy_food_details(contest, food)
    real = contest.reenacts
    charts = reenactment.rate_field(contest, real, box) if real else _rate_by_cards(contest, box)
    for entry in contest.field:
        entry.name, entry.hometown = entry.eater.name, entry.eater.hometown
        entry.face = entry.eater.face
    Entry.objects.resave(contest.field, ["name", "hometown", "face", "rating", "best_to_beat"])
    contest.chart_set = ChartSet.freeze(charts)
    contest.single_grade_up = league.single_grade_up
    contest.eat_off = contest.eat_off or league.eat_off
    if contest.source == Source.CARDS:
        contest.secret_seed = shuffle.new_seed()
        contest.seal = shuffle.seal(contest.secret_seed, contest.sealed_setup())
    contest.stage = Stage.LOCKED
    deal_jokes(contest)
    record_opening_odds(contest)
    publish(contest)
    contest_locked.send(Contest, contest=contest)


def _rate_by_cards(contest: Contest, box: Contents) -> Charts:
    food = box.foods[contest.food_id]
    check_field([entry.eater for entry in contest.field], food)
    set_marks(contest)
    forecaster = Forecaster(contest.league, shifts_for(contest))
    for entry in contest.field:
        entry.rating = str(forecaster.rating(entry.eater, food))
    return Charts(food.chart, food.push, box.events, box.deck)


def strike_out(contest: Contest, reason: str) -> None:
    """Stop its play, and take its totals out of the marks that other contests have to beat."""
    contest.stage, contest.void_reason = Stage.VOID, reason
    contest.ended_at = contest.ended_at or timezone.now()
    contest.pace, contest.due_at = "", None
    publish(contest, "stage", "void_reason", "ended_at", "pace", "due_at")
    correct_marks_after(contest)
    contest_voided.send(Contest, contest=contest)


def delete(contest: Contest) -> None:
    """Only a contest that was never locked can vanish. Any other can be voided, in public."""
    if contest.stage != Stage.SCHEDULED:
        raise RuleError("The field is locked, so the contest can be voided but not deleted.")
    notify(ACCESS, contest.league_id)
    contest.delete()
