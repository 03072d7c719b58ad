import pytest

from charts.pieces.event import Event
from charts.pieces.event_charts import EventCharts
from charts.pieces.faults import RuleError
from tests.stacked import banded, entry


def charts(**links):
    rows = {"pre": None, "mid": None, "post": None} | links
    return {
        name: banded([entry("chart", chart=to) if to else entry("none")])
        for name, to in rows.items()
    }


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (entry("none"), "No effect"),
        (entry("chart", chart="wall"), "Draw on the wall chart"),
        (entry("grades", "1"), "1 column better to the end"),
        (entry("grades", "-2", minutes=3), "2 columns worse for 3 minutes"),
        (entry("pace", "50", minutes=1), "50% pace this minute"),
        (entry("pace", "0", minutes=1), "Eats nothing this minute"),
        (entry("units", "-1.5"), "−1.5 on the total"),
        (entry("percent", "4"), "+4% of the total"),
        (entry("withdraw"), "Withdraws; the total stands"),
        (entry("disqualify"), "Disqualified"),
    ],
)
def test_each_effect_is_put_in_words_and_survives_a_record(row, words):
    event = Event.read(row)
    assert event.describe() == words
    assert Event.read(event.to_json()) == event


@pytest.mark.parametrize(
    ("row", "column"),
    [
        (entry("explode"), "effect"),
        (entry("grades", "1.5"), "amount"),
        (entry("pace", "-10"), "amount"),
        (entry("percent", "2.5"), "amount"),
        (entry("units"), "amount"),
        (entry("none", "3"), "amount"),
        (entry("pace", "50", minutes=0), "minutes"),
        (entry("units", "1", minutes=2), "minutes"),
        (entry("chart"), "chart"),
        (entry("none", text=" "), "text"),
    ],
)
def test_a_bad_entry_is_refused_at_the_column_at_fault(row, column):
    with pytest.raises(RuleError) as refusal:
        Event.read(row)
    assert [fault.column for fault in refusal.value.faults] == [column]


@pytest.mark.parametrize("name", ["pre", "mid", "post"])
def test_three_charts_are_required(name):
    rows = charts()
    del rows[name]
    with pytest.raises(RuleError, match=f"“{name}” is missing"):
        EventCharts.read(rows)


def test_a_chart_may_only_lead_to_one_that_exists():
    with pytest.raises(RuleError, match="no event chart called “wall”"):
        EventCharts.read(charts(mid="wall"))


@pytest.mark.parametrize("links", [{"mid": "mid"}, {"mid": "wall", "wall": "gut", "gut": "mid"}])
def test_charts_never_lead_round_in_a_loop(links):
    with pytest.raises(RuleError, match="loop"):
        EventCharts.read(charts(**links))


def test_two_ways_to_one_chart_are_not_a_loop():
    events = EventCharts.read(charts(pre="mid", mid="wall", post="wall", wall=None))
    assert events["post"][1].chart == events["mid"][1].chart == "wall"
