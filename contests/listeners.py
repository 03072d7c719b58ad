"""What contests do when the charts change, and when one of them finishes."""

from django.dispatch import receiver

from charts.models import Food
from charts.signals import food_changed
from contests import naming
from contests.models import Contest
from contests.revisions import publish
from contests.signals import contest_finished
from contests.spoilers.live_results import note_finish


@receiver(food_changed)
def _follow_food(food: Food, **_: object) -> None:
    """Until its lock, a contest shows its food as it now is."""
    for contest in food.contests.upcoming():
        if naming.is_automatic(contest):
            contest.name = naming.named_after(contest, food.name)
        contest.food_name, contest.unit = food.name, food.unit
        contest.minutes, contest.picture = food.minutes, food.picture
        publish(contest, "name", "food_name", "unit", "minutes", "picture")


@receiver(contest_finished)
def _note_live_finish(contest: Contest, **_: object) -> None:
    note_finish(contest)
