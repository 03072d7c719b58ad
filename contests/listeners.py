"""What contests do when the charts change, someone leaves, or one of them finishes."""

from django.dispatch import receiver

from charts.models import Food
from charts.signals import food_changed
from contests import briefings, naming
from contests.keypad.scorekeeper import relieve
from contests.models import Contest
from contests.revisions import publish
from contests.signals import contest_finished
from contests.spoilers.live_results import note_finish
from roster.models import League, Membership
from roster.signals import member_left, name_erased


@receiver(member_left)
def _relieve_scorekeeper(member: Membership, **_: object) -> None:
    relieve(member)


@receiver(name_erased)
def _rename_in_commentary(league: League, old: str, new: str, **_: object) -> None:
    briefings.rename_manager(league, old, new)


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
