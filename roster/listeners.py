"""What a league does when its box is edited."""

from django.dispatch import receiver

from charts.models import Box
from charts.signals import box_opened
from roster.writes import refuse_if_archived


@receiver(box_opened)
def _guard_archived(box: Box, **_: object) -> None:
    refuse_if_archived(box.league)
