"""The game being played on the front page: a practice contest on each food in turn."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from contests.engine.steps import Step
from contests.practice.kits import starter_kit
from contests.practice.setting import Practice

_UNDER_WAY = 40
"""Cards already drawn when a visitor arrives, so that there are plates on the table."""


def opening() -> SafeString:
    """Another food each hour."""
    return showcase(timezone.now().hour, _UNDER_WAY)


@lru_cache(maxsize=1024)
def showcase(number: int, drawn: int) -> SafeString:
    """The stage one turn on from `drawn` cards, with the address of what comes next."""
    kit = starter_kit()
    number %= len(kit.menu)
    practice = Practice.dealt(kit, kit.menu[number], deal=number)
    scene = practice.scene(practice.game(drawn, Step.TURN))
    following = (number + 1, 0) if scene.game.finished else (number, len(scene.game.cards))
    context = {"scene": scene, "contest": scene.contest, "following": following}
    return render_to_string("practice/showcase.html", context)
