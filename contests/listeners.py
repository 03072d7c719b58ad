"""What contests do when the charts change."""

from django.dispatch import receiver

from charts.models import Food
from charts.signals import food_changed
from contests import naming
from contests.revisions import publish


@receiver(food_changed)
def _follow_food(food: Food, **_: object) -> None:
    """Until its lock, a contest shows its food as it now is."""
    for contest in food.contests.upcoming():
        if naming.is_automatic(contest):
            contest.name = naming.named_after(contest, food.name)
        contest.food_name, contest.unit = food.name, food.unit
        contest.minutes = food.minutes
        publish(contest, "name", "food_name", "unit", "minutes")
