"""What each service is sent for one post."""

import re
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from contests.league.chat import transport
from contests.league.chat.models import Chat, Message
from contests.league.chat.post import Deadline, Link, Person, Picture, Post
from contests.league.chat.services import FORMATS, signed_json
from roster.models import League
from tests.contests.league.chat.chatting import MAX_ID

MANUAL = Path(__file__).parents[4] / "docs" / "chat.md"
KEY = signed_json.new_key()
LINK = Link("Watch the replay", "https://eat.example/contests/1/replay/?watch=a_b_c")
NOON = Deadline("They close", datetime(2030, 1, 1, 12, tzinfo=UTC))
PICTURE = Picture("https://eat.example/contests/1/preview.png", lambda: b"\x89PNG\r\n\x00")
NAMES = "@everyone <!channel> <@1> <@&2> ||x|| *y* [z](https://a.example) & `b`\n# c |"


@pytest.fixture
def sent(stand_in):
    def send(service, post, query="", **choices):
        league = League(slug="gluttons", time_zone="Asia/Tokyo")
        address = stand_in.address(service) + query
        chat = Chat(league=league, service=service, address=address, key=KEY, **choices)
        answer = transport.send(FORMATS[service].request(chat, Message(kind="result"), post))
        assert answer.status in {200, 204}, answer
        return stand_in.received[-1]

    return send


def test_discord_pings_only_those_whose_move_it_is_and_users_text_stays_text(sent):
    people = [Person("Max", MAX_ID), Person("Ada", "")]
    post = Post(NAMES, LINK, ["1. One", "- Two"], [NAMES], NOON, people)
    got = sent("discord", post, "?thread_id=7&wait=false")
    escaped = (
        r"\@everyone \<!channel\> \<\@1\> \<\@&2\> \|\|x\|\| \*y\* \[z\](https\://a.example) & "
        r"\`b\` \# c \|"
    )
    assert got.path.endswith("?thread_id=7&wait=true")
    assert got.json["allowed_mentions"] == {"parse": [], "users": [MAX_ID]}
    assert got.json["content"].splitlines() == [
        f"**{escaped}**",
        "They close <t:1893499200:f> (<t:1893499200:R>).",
        f"[Watch the replay](<{LINK.url}>)",
        f"<@{MAX_ID}>",
    ]
    assert got.json["embeds"][0]["description"] == f"1\\. One\n\\- Two\n||{escaped} ||"


def test_discord_is_handed_the_picture_itself(sent):
    got = sent("discord", Post("Over.", LINK, picture=PICTURE._replace(url="")))
    assert got.parts["files[0]"] == PICTURE.png()
    assert got.json["embeds"][0]["image"] == {"url": "attachment://contest.png"}


def test_slack_gets_users_text_escaped_and_outside_its_markup(sent):
    got = sent("slack", Post(NAMES, LINK, deadline=NOON, people=[Person("Max", "U012AB3CD")])).json
    plain, marked_up = (block["text"] for block in got["blocks"])
    assert plain["type"] == "plain_text"
    assert plain["text"].startswith("@everyone &lt;!channel&gt; &lt;@1&gt; &lt;@&amp;2&gt;")
    ours = [
        "<!date^1893499200^{date_short_pretty} at {time}|Tue 1 Jan, 9:00 p.m. JST>",
        f"<{LINK.url}|Watch the replay>",
        "<@U012AB3CD>",
    ]
    assert re.findall("<.*?>", marked_up["text"]) == re.findall("<.*?>", got["text"]) == ours
    assert "link_names" not in got


def test_slack_has_no_spoiler_tag_so_it_gets_a_result_only_if_the_host_asks(sent):
    post = Post("Over.", LINK, spoiler=["1st: Bo Logna"], picture=PICTURE)
    veiled = sent("slack", post)
    assert b"Logna" not in veiled.body
    assert veiled.json["blocks"][-1]["image_url"] == PICTURE.url
    assert b"Logna" in sent("slack", post, open_results=True).body


@pytest.mark.parametrize("service", ["discord", "slack"])
@pytest.mark.parametrize("letter", ["*", "&", "🌭"])
def test_the_longest_message_is_cut_to_the_limits_with_its_link_and_spoiler_whole(
    sent, service, letter
):
    people = [Person("Max", str(10**18 + n)) for n in range(300)]
    post = Post(letter * 130, LINK, [letter * 60] * 40, [letter * 110] * 40, NOON, people)
    got = sent(service, post, open_results=True)
    assert LINK.url.encode() in got.body
    assert b"<@1000000000000000049>" in got.body
    if service == "discord":
        assert got.json["embeds"][0]["description"].endswith("… ||")


def test_the_manuals_check_accepts_a_signed_message_and_nothing_else(sent, monkeypatch):
    manual = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1], manual)
    is_genuine = manual["is_genuine"]
    got = sent("json", Post("Über.", LINK, ["More."], ["1st: Bo"], NOON, [Person("Ada", "")]))
    headers = dict(got.headers)

    assert is_genuine(KEY, headers, got.body)
    assert not is_genuine(signed_json.new_key(), headers, got.body)
    assert not is_genuine(KEY, headers, got.body.replace(b"Bo", b"Jo"))
    assert not is_genuine(KEY, headers | {"webhook-id": "another"}, got.body)
    monkeypatch.setattr(time, "time", lambda: int(headers["webhook-timestamp"]) + 301)
    assert not is_genuine(KEY, headers, got.body)

    assert got.json["type"] == "result"
    assert got.json["data"] == {
        "league": "gluttons",
        "text": "Über.\nMore.",
        "spoiler": "1st: Bo",
        "url": LINK.url,
        "picture": None,
        "deadline": "2030-01-01T12:00:00Z",
        "mentions": [{"name": "Ada", "id": None}],
    }
