from django.urls import reverse

from tests import cast
from tests.benchmarks.measure import Visitor, cpu_seconds, ms, spread, timed
from tests.contests.keypad.table import at_table, tops


def test_a_whole_contest_entered_a_card_at_a_time(site, hana, league, finished, report):
    contest = at_table(cast.scheduled(league))
    presses = ["start", *tops(finished, finished.cards())[:-1]]
    address, before = reverse("press", args=[contest.pk]), cpu_seconds(site)
    with Visitor(site.port, hana) as visitor:

        def enter(seen, press):
            fields = {"seen": seen, "press": press, "key": seen}
            return timed(lambda: (visitor.ask(address, fields, htmx=True), visitor.answer()))

        times = [enter(seen, press) for seen, press in enumerate(presses)]
    contest.refresh_from_db()
    assert contest.cards() == finished.cards()[:-1]
    cpu = (cpu_seconds(site) - before) / len(presses)
    report("A real card, from press to answer", f"{spread(times)}; {ms(cpu)} of processor time")
