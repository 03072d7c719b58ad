"""What the market does when a stable changes hands, or an eater retires."""

from django.dispatch import receiver

from charts.models import Box
from charts.signals import box_edited
from contests.seasons.stables.market.claiming import waiting
from contests.seasons.stables.market.lapsing import lapse_offers_for_retired
from contests.seasons.stables.market.trades import hand_over_offers
from contests.seasons.stables.models import Stable
from contests.seasons.stables.signals import stable_handed_over


@receiver(stable_handed_over)
def _end_old_managers_business(stable: Stable, **_: object) -> None:
    waiting(stable).delete()
    hand_over_offers(stable)


@receiver(box_edited)
def _end_offers_for_retired(box: Box, **_: object) -> None:
    lapse_offers_for_retired(box)
