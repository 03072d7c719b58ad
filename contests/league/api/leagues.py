"""A league, its eaters and its seasons. A view's docstring is its summary in the description."""

from django.shortcuts import get_object_or_404

from charts.contents import contents
from contests.league.api import shapes
from contests.league.api.answers import json_view, read_query
from contests.league.api.links import link, page_of, season_link
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import standings
from roster.access import LeagueRequest
from roster.models import Eater


@json_view
def league(request: LeagueRequest) -> shapes.League:
    """A league, with its seasons."""
    league, slug = request.league, request.slug
    current = league.seasons.current()
    seasons = league.seasons.order_by("pk").values_list("pk", "name")
    return shapes.League(
        slug=slug,
        name=league.name,
        time_zone=league.time_zone,
        archived=league.archived,
        page_url=link(request, "league", slug),
        contests_url=link(request, "api-contests", slug),
        eaters_url=link(request, "api-eaters", slug),
        current_season=current.pk if current else None,
        seasons=[season_link(request, pk, name) for pk, name in seasons],
    )


@json_view
def eaters(request: LeagueRequest) -> shapes.Page[shapes.Eater]:
    """A league’s eaters, retired ones too, by name."""
    asked = read_query(request, shapes.EaterQuery)
    foods = contents(request.box).foods.values()

    def card(eater: Eater) -> shapes.Eater:
        return shapes.Eater(
            id=eater.pk,
            name=eater.name,
            hometown=eater.hometown,
            character=eater.bio,
            retired=eater.retired,
            age=eater.age,
            ratings={f.name: eater.ratings[f.key] for f in foods if f.key in eater.ratings},
            page_url=link(request, "eater", request.slug, eater.pk),
        )

    return page_of(request, request.league.eaters.matching(asked.q).order_by("key"), asked, card)


@json_view
def season(request: LeagueRequest, pk: int) -> shapes.Season:
    """A season, with the standings of its eaters and its stables."""
    season = get_object_or_404(request.league.seasons, pk=pk)
    table = standings(season)
    stables = stable_standings(season, table).rows if season.has_stables else []
    return shapes.Season(
        id=pk,
        name=season.name,
        under_way=season.under_way,
        page_url=link(request, "season", request.slug, pk),
        contests_url=link(request, "api-contests", request.slug, season=pk),
        champions=[str(champion) for champion in season.champions.all()],
        standings=[
            shapes.EaterStanding(r.place, r.name, r.key, r.points_text, len(r.results), r.wins)
            for r in table.rows
        ],
        stables=[shapes.StableStanding(r.place, r.name, r.points_text, r.manager) for r in stables],
    )
