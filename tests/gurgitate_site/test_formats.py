from datetime import UTC, datetime

from django.template import engines
from django.utils import timezone


def test_a_page_writes_the_day_first_and_names_a_times_zone():
    page = engines["django"].from_string("{{ at.date }}; {{ at|date }}; {{ at }}")
    with timezone.override("America/New_York"):
        text = page.render({"at": datetime(2027, 7, 4, 23, 30, tzinfo=UTC)})
    assert text == "4 Jul 2027; 4 Jul 2027; 4 Jul 2027, 7:30 p.m. EDT"
