"""Short ways to look at a market and to act in it. Lists of eaters have the best first."""

from contests.models import Stage
from contests.seasons.stables.market import trades
from contests.seasons.stables.outlook import Outlook
from tests import cast


def _best_first(outlook, eaters):
    worth = outlook.worths[0] if outlook.worths else {}
    return sorted(eaters, key=lambda pk: (-worth.get(pk, 0), pk))


def held(stable):
    outlook = Outlook(stable.season)
    return _best_first(outlook, outlook.owned_by(stable.pk))


def free(season):
    outlook = Outlook(season)
    return _best_first(outlook, outlook.undrafted())


def offer(one, other, gives=0, gets=0, **more):
    """One eater each way, by their places in `held`."""
    swap = [held(one)[gives]], [held(other)[gets]]
    return trades.propose(one.season, one.manager.user, other.pk, *swap, **more)


def trade(one, other, gives=0, gets=0):
    made = offer(one, other, gives, gets)
    trades.accept(one.season, made.pk, other.manager.user)
    return made


def status(row):
    row.refresh_from_db()
    return row.status


def lock_next(season):
    return cast.lock(next(c for c in cast.contests_of(season) if c.stage == Stage.SCHEDULED))


def play_next(season):
    return cast.step(lock_next(season), "end")


def url(season, rest=""):
    return f"{season.get_absolute_url()}market/{rest}"


def reminded(stable):
    stable.refresh_from_db()
    reminders = cast.reminders_of(stable.manager.user)
    return [reminder.text for reminder in reminders if "/market/" in reminder.url]
