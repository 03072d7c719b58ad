"""What contests do when the charts change."""

from django.db.models.signals import post_save
from django.dispatch import receiver

from charts.models import Food
from contests import naming
from contests.revisions import publish


@receiver(post_save, sender=Food)
def _follow_food(instance: Food, **_: object) -> None:
    """Until its lock, a contest shows its food as it now is."""
    for contest in instance.contests.upcoming().select_for_update(no_key=True):
        if naming.is_automatic(contest):
            contest.name = naming.named_after(contest, instance.name)
        contest.food_name, contest.unit = instance.name, instance.unit
        contest.minutes = instance.minutes
        publish(contest, "name", "food_name", "unit", "minutes")
