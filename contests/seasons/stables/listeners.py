"""What stables do about the news from the floors below."""

from django.dispatch import receiver

from contests.seasons.stables.managers import hand_over
from roster.models import Membership
from roster.signals import member_left


@receiver(member_left)
def _put_on_autopilot(member: Membership, **_: object) -> None:
    for stable in member.stables.filter(season__closed_at=None):
        hand_over(stable, None)
