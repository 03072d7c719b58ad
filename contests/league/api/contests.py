"""A league's contests, and one contest. A view's docstring is its summary in the description."""

from http import HTTPStatus
from typing import Any

import msgspec

from charts.pieces.amount import format_amount
from contests.access import open_contest
from contests.league.api import shapes
from contests.league.api.answers import ApiError, json_view, read_query
from contests.league.api.links import link, page_of, season_link
from contests.league.exports import result_rows
from contests.models import Contest, Source, Stage
from contests.table.scene import Scene
from roster.access import LeagueRequest

_BY_DATE = ("date", "ended_at", "starts_at", "pk")


@json_view
def contests(request: LeagueRequest) -> shapes.Page[shapes.ContestSummary]:
    """A league’s contests, by date."""
    asked = read_query(request, shapes.ContestQuery)
    if asked.season and not request.league.seasons.filter(pk=asked.season).exists():
        raise ApiError(HTTPStatus.BAD_REQUEST, f"season: This league has no season {asked.season}.")
    filters = {"stage": asked.stage, "fixture__season": asked.season}
    found = request.league.contests.filter(**{k: v for k, v in filters.items() if v})
    found = found.with_winners().prefetch_related("fixture__season").order_by(*_BY_DATE)

    def summary(contest: Contest) -> shapes.ContestSummary:
        winners = [entry.name for entry in contest.winners]  # type: ignore[attr-defined]
        return shapes.ContestSummary(**_about(request, contest, winners))

    return page_of(request, found if asked.order == "oldest" else found.reverse(), asked, summary)


@json_view
def contest(request: LeagueRequest, pk: int) -> shapes.Contest:
    """One contest as it stands: its field, its results and the commentary so far."""
    contest = open_contest(request, pk)
    scene = Scene(contest, contest.game()) if contest.chart_set_id else None
    results = _results(contest) if contest.stage == Stage.FINISHED else []
    return shapes.Contest(
        **_about(request, contest, [each.eater for each in results if each.place == 1]),
        league_url=link(request, "api-league", request.slug),
        void_reason=contest.void_reason or None,
        field=_seats_in_play(scene) if scene else _seats(contest),
        results=results,
        commentary=[comment.text for comment in scene.transcript()] if scene else [],
    )


def _about(request: LeagueRequest, contest: Contest, winners: list[str]) -> dict[str, Any]:
    fixture = getattr(contest, "fixture", None)
    return {
        "id": contest.pk,
        "name": contest.name,
        "stage": Stage(contest.stage),
        "source": Source(contest.source),
        "food": contest.food_name,
        "unit": contest.unit,
        "minutes": contest.minutes,
        "date": contest.iso_date,
        "starts_at": contest.start,
        "season": fixture and season_link(request, fixture.season_id, fixture.season.name),
        "is_final": bool(fixture and fixture.is_final),
        "is_major": bool(fixture and fixture.is_major),
        "replay_of": contest.reenacts_id,
        "winners": winners if contest.stage == Stage.FINISHED else [],
        "url": link(request, "api-contest", contest.pk),
        "page_url": link(request, "contest", contest.pk),
    }


def _results(contest: Contest) -> list[shapes.Result]:
    """Read from the very rows of results.csv, so that the two cannot disagree."""
    headings, *rows = result_rows(Contest.objects.filter(pk=contest.pk))
    cells = [{h: cell or None for h, cell in zip(headings, row, strict=True)} for row in rows]
    return msgspec.convert(cells, list[shapes.Result])


def _seats(contest: Contest) -> list[shapes.Seat]:
    """For a contest with no cards: one that is not locked yet, or whose result was typed."""
    return [
        shapes.Seat(e.name or e.eater.name, e.eater_id, e.rating or None, e.stable or None)
        for e in contest.entries.select_related("eater").order_by("seat")
    ]


def _seats_in_play(scene: Scene) -> list[shapes.Seat]:
    chances = scene.odds[max(scene.odds)]
    is_void = scene.contest.stage == Stage.VOID
    return [
        shapes.Seat(
            eater=entry.name,
            eater_id=entry.eater_id,
            rating=entry.rating,
            stable=entry.stable or None,
            so_far=format_amount(line.total),
            chance=None if is_void else round(chance, 4),
        )
        for entry, line, chance in zip(scene.contest.field, scene.game.lines, chances, strict=True)
    ]
