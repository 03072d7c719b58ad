"""Which of the pages under Records a league has any use for."""

from contests.seasons.models import Champion
from contests.seasons.stables.models import Stable
from roster.models import League


def tabs(league: League) -> dict[str, bool]:
    return {
        "stables": Stable.objects.filter(season__league=league).exists(),
        "hall": Champion.objects.filter(season__league=league).exists(),
    }
