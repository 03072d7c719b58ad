"""Runs inside `gurgitate shell`, so that the test itself never holds the site's Postgres open."""

import json

from roster.leagues.founding import found_league
from tests import cast


def make_league(count):
    hana = cast.account("Hana")
    league = found_league("Thursday Gluttons", hana)
    contests = [cast.locked(league, size=4).pk for _ in range(count)]
    link = f"?watch={league.watch_token}"
    return json.dumps({"contests": contests, "cookies": cast.session_cookie(hana), "link": link})
