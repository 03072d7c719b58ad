"""A download reads many seasons at once, and must say what each season's own page does."""

from contests.league.exports import standing_rows
from contests.seasons.stables.table import stable_rows, stable_standings
from contests.seasons.standings import standings
from tests.benchmarks.large import grow


def test_the_downloads_hold_each_seasons_own_tables(world):
    league = grow(world.league, eaters=100, contests=500)
    seasons = list(league.seasons.in_order())
    assert len(seasons) > 25

    def lines(table_of, seasons):
        return [[s.name, r.place, r.name, r.points_text] for s in seasons for r in table_of(s).rows]

    assert [row[:4] for row in standing_rows(league)][1:] == lines(standings, seasons)
    with_stables = [season for season in seasons if season.has_stables]
    assert len(with_stables) == 3
    assert list(stable_rows(league))[1:] == lines(stable_standings, with_stables)
