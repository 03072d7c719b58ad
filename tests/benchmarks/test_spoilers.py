from statistics import median

from tests import cast
from tests.benchmarks.large import grow
from tests.benchmarks.measure import Visitor, ms, timed
from tests.contests.spoilers.watching import played_live, records


def test_pages_for_someone_who_missed_ten_contests_of_a_large_league(site, league, max_, report):
    grow(league)
    missed = [played_live(cast.locked(league)) for _ in range(10)]
    paths = {
        "home": league.get_absolute_url(),
        "a contest's veil": missed[0].get_absolute_url(),
        "the record book's veil": records(league),
    }
    with Visitor(site.port, max_) as visitor:
        for name, path in paths.items():

            def fetch(path=path):
                visitor.ask(path)
                visitor.answer()

            report(f"Ten contests missed: {name}", ms(median(timed(fetch) for _ in range(9))))
