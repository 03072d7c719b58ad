"""A frame is all that changes on a contest's page. It holds nothing personal, so one rendering
serves the page, the host's click and every spectator."""

import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from contests.engine.game import Game
from contests.models import Contest
from contests.pacing import next_step_and_pause
from contests.signals import shifts_for
from contests.table.scene import Scene
from contests.typed.display import TypedResult
from roster.eaters.forecasts import Forecaster
from roster.models import Pace

# The click and the stream want the same frame at the same moment: the second waits for the first.
_LOCKS = [threading.Lock() for _ in range(64)]
_MILLISECOND = timedelta(milliseconds=1)
_USUAL, _TYPED = "contests/frame.html", "typed/frame.html"
_LINE_BREAKS = re.compile(r"[\r\n]\s*")


@dataclass(frozen=True)
class Frame:
    revision: int
    html: SafeString
    """On one line, as a server-sent event needs."""
    is_last: bool


def frame(contest: Contest) -> Frame:
    if not (contest.is_locked or contest.is_typed):
        return _before_the_lock(contest)
    with _LOCKS[contest.pk % len(_LOCKS)]:
        slot = _slot(contest.pk, contest.revision, contest.touched_at, contest.league.time_zone)
        if not slot:
            slot.append(_after_the_lock(contest))
        return slot[0]


def _after_the_lock(contest: Contest) -> Frame:
    if contest.is_on_paper:
        return _render(contest, {}, _TYPED)
    if contest.is_typed:
        result = TypedResult(contest, contest.field)
        corrections = list(contest.corrections.select_related("by").order_by("-pk"))
        return _render(contest, {"result": result, "corrections": corrections}, _TYPED)
    return _render(contest, {"scene": Scene(contest, contest.game())})


@lru_cache(maxsize=512)
def _slot(_pk: int, _revision: int, _at: datetime, _time_zone: str) -> list[Frame]:
    """A restored backup can bring an id and a revision round again, but not their time."""
    return []


def _before_the_lock(contest: Contest) -> Frame:
    """Names and ratings can still change, so this is never kept."""
    forecaster = Forecaster(contest.league, shifts_for(contest))
    food = forecaster.box.foods[contest.food_id]
    entries = contest.entries.select_related("eater").order_by("seat")
    field = [(entry.eater, forecaster.rated(entry.eater, food)) for entry in entries]
    return _render(contest, {"field": field})


def replay_frame(contest: Contest, game: Game) -> Frame:
    """An earlier moment of a contest that is over, with no hint of what came after."""
    return stepped_frame(Scene(contest, game), "Replay")


def stepped_frame(scene: Scene, label: str) -> Frame:
    """For a page that steps through a contest itself, so it says what comes next and when."""
    beats = {pace: next_step_and_pause(scene.game, pace) for pace in Pace.values}
    context = {
        "scene": scene,
        "stage": "replay",
        "stage_name": label,
        "drawn": len(scene.game.cards),
        "beats": [(pace, step, wait // _MILLISECOND) for pace, (step, wait) in beats.items()],
    }
    return _render(scene.contest, context)


def _render(contest: Contest, context: Mapping[str, object], template: str = _USUAL) -> Frame:
    now = {"stage": contest.stage, "stage_name": contest.get_stage_display()}
    context = {"contest": contest, "drawn": contest.draw_count, **now, **context}
    with timezone.override(contest.league.zone):  # The stream has no request to set it.
        html = render_to_string(template, context)
    return Frame(contest.revision, mark_safe(_LINE_BREAKS.sub(" ", html)), contest.is_over)
