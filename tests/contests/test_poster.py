import re
import struct
from html import unescape

from django.test import Client

from contests.models import Contest
from contests.poster.drawing import contest_poster
from roster.models import Visibility
from tests import cast


def picture_in(response):
    return unescape(re.search(r'property="og:image" content="([^"]+)"', response.text)[1])


def size_of(png):
    assert png.startswith(b"\x89PNG")
    return struct.unpack(">II", png[16:24])


def test_a_chat_with_no_cookies_gets_the_picture_that_a_watch_link_names(league, contest):
    pictures = set()
    for page in (contest.get_absolute_url(), league.get_absolute_url()):
        address = picture_in(Client().get(page, {"watch": league.watch_token}))
        pictures.add(Client().get(address).content)
        assert Client().get(address.partition("?")[0]).status_code == 404
    assert [size_of(png) for png in pictures] == [(1200, 630)]


def test_a_members_only_leagues_picture_is_for_members(league, contest, host):
    league.visibility = Visibility.MEMBERS
    league.save()
    address = picture_in(host.get(contest.get_absolute_url()))
    assert league.watch_token not in address
    assert [client.get(address).status_code for client in (host, Client())] == [200, 404]


def test_the_picture_is_the_same_whoever_wins_and_in_whatever_order_they_sit(contest):
    contest = cast.step(contest)
    before = contest_poster(contest)
    finished = cast.step(contest, "end")
    for entry in finished.field:
        entry.seat = 100 - entry.seat
        entry.save()
    assert contest_poster(Contest.objects.get(pk=contest.pk)) == before


def test_the_picture_follows_the_field_the_food_and_the_time(league):
    contest = cast.scheduled(league, size=3, name='</text><image href="icon.svg"/> & \uffff')
    pictures = [contest_poster(contest)]
    contest.entries.first().delete()
    pictures.append(contest_poster(contest))
    contest.picture = "ribs"
    pictures.append(contest_poster(contest))
    contest.starts_at = league.founded_at
    pictures.append(contest_poster(contest))
    assert len(set(pictures)) == 4


def test_the_front_page_and_a_league_with_no_contest_have_pictures_too(league, watcher):
    for page in ("/", league.get_absolute_url()):
        assert size_of(Client().get(picture_in(watcher.get(page))).content) == (1200, 630)


def test_the_manifest_names_icons_of_the_sizes_that_it_says(db):
    page = Client().get("/").text
    manifest = Client().get(re.search(r'rel="manifest" href="([^"]+)"', page)[1]).json()
    icons = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
    icons[re.search(r'rel="apple-touch-icon" href="([^"]+)"', page)[1]] = "180x180"
    assert {"192x192", "512x512"} < set(icons.values())
    for address, sizes in icons.items():
        assert "{}x{}".format(*size_of(Client().get(address).content)) == sizes
    assert Client().get("/icon-9000.png").status_code == 404
