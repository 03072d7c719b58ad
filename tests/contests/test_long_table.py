"""The stage, on a stacked deck. Ada and Bo are rated C-H, and row 1 is their best."""

import re

import pytest
from django.template.loader import render_to_string

from charts.pieces.event_charts import REQUIRED
from contests.engine.game import Game
from contests.models import Contest, Entry
from contests.seasons.stables import draft, managers
from contests.seasons.stables.models import Draft
from contests.table.frames import frame
from contests.table.long_table import LongTable
from contests.table.scene import Scene
from tests import cast
from tests.stacked import EVENT, entry, event, last_turn, mod, play, push, turn

BEST, WORST = turn(1), turn(25, "MIN")


def unsaved(game, record=None):
    contest = Contest(record_to_beat=record)
    contest.field = [Entry(seat=line.seat, name=line.name) for line in game.lines]
    return contest


def table(*cards, record=None, **options):
    game = play(*cards, **options)
    return LongTable(unsaved(game, record), game, [line.name for line in game.lines])


def moods(shown):
    return [re.search(r"mood-(\w+)", sitter.classes)[1] for sitter in shown.sitters()]


def everywhere(*entries):
    return {chart: list(entries) for chart in REQUIRED}


def test_totals_follow_the_cards_and_places_wait_for_the_minute():
    ada, bo = table(WORST, turn(1, "MIN"), BEST, minutes=3).sitters()
    assert (ada.total, ada.place, ada.bite) == ("39.26", "2nd", "22.25")
    assert (bo.total, bo.place, bo.bite) == ("17.25", "1st", "")
    assert [sitter.place for sitter in table(BEST).sitters()] == ["", ""]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ([], ["resting", "resting"]),
        ([mod("MAX")], ["eating", "resting"]),
        ([BEST], ["flying", "resting"]),
        ([turn(13, "+3"), WORST], ["steady", "labouring"]),
        ([EVENT], ["hit", "resting"]),
        ([event(1), BEST, event(2), WORST], ["hit", "flying"]),
        ([event(3)], ["out", "resting"]),
        ([BEST, WORST, last_turn(), last_turn()], ["won", "flying"]),
    ],
)
def test_a_face_shows_the_eaters_latest_turn(cards, expected):
    events = everywhere(entry("pace", 50), entry("grades", 2), entry("withdraw"))
    assert moods(table(*cards, events=events)) == expected


@pytest.mark.parametrize(
    ("cards", "options", "text"),
    [
        ([], {}, "Introducing the field"),
        ([BEST, WORST], {}, "Places after minute 1"),
        ([turn(2), BEST, BEST], {"minutes": 3}, "Places after minute 1"),
        ([turn(2), BEST, BEST, WORST], {"minutes": 3}, "Ada takes the lead!"),
        ([BEST], {"record": 2225}, "They’re off"),
        ([BEST], {"record": 2224}, "Ada passes the record of 22.24!"),
        ([turn(2), BEST], {"record": 2200}, "Places after minute 1"),
        ([event(1)], {"events": everywhere(entry("pace", 50))}, "Trouble for Ada!"),
        ([event(1)], {"events": everywhere(entry("pace", 150))}, "A lucky break for Ada!"),
        ([event(1)], {"events": everywhere(entry("disqualify"))}, "Ada is disqualified!"),
        ([BEST, BEST, BEST], {}, "Ada goes for the push…"),
        ([BEST, BEST, BEST, push("+3")], {}, "The push: Ada finds 3.00 more!"),
        ([BEST, BEST, turn(11), push("TOP")], {}, "The push: Ada finds 0.10 more!"),
        ([BEST, BEST, last_turn()], {}, "The push: Ada has nothing left"),
        ([BEST, BEST, last_turn(), last_turn()], {"eat_off": True}, "Eat-off! Ada against Bo"),
        ([BEST, BEST, last_turn(), last_turn()], {}, "A dead heat!"),
        ([BEST, WORST, last_turn(), last_turn()], {"record": 1}, "Ada wins, with a league record!"),
    ],
)
def test_the_banner_says_only_what_the_cards_have_shown(cards, options, text):
    assert table(*cards, **options).moment.text == text


def test_the_stage_needs_no_database_and_keeps_names_as_text():
    game = Game(play().setup)
    contest = unsaved(game)
    contest.field[0].hometown = '"><b>'
    html = render_to_string("contests/long_table.html", {"scene": Scene(contest, game)})
    assert 'title="Ada, from &quot;&gt;&lt;b&gt;!"' in html
    assert html.count('src="/faces/') == 2


def test_a_shirt_takes_its_stables_colour_at_the_lock(league, hana):
    season = cast.season(league, ["Hot Dogs"], None, draft=Draft(eaters_each=2, starts_each=1))
    managers.name_stable(season, "Gravy Train", hana)
    league.stables.update(colour=7)
    draft.finish(season)
    contest = cast.lock(cast.contests_of(season)[0])
    league.stables.update(colour=2)
    shirts = re.findall(r"/moods/(\w+)\.svg", frame(Contest.objects.get(pk=contest.pk)).html)
    assert shirts == ["7" if seat.stable else "plain" for seat in contest.field]
    assert {"7", "plain"} == set(shirts)


def test_the_finish_shows_results_and_leads_to_the_whole_commentary(watcher, finished):
    url = finished.get_absolute_url()
    page = watcher.get(url).text
    results = re.search('<section class="panel chances".*?</section>', page)[0]
    by_place = sorted(finished.field, key=lambda seat: seat.place or 99)
    assert re.findall(r"</span><b>(.*?)</b>", results) == [seat.total_text for seat in by_place]
    assert finished.seed not in page
    assert f'href="{url}commentary/"' in page
    whole = watcher.get(f"{url}commentary/").text
    said = Scene(finished, finished.game()).transcript()
    assert whole.count('<li class="') == len(said) > page.count('<li id="say-')
