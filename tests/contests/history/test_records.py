from django.urls import reverse

from contests.models import Entry
from contests.seasons.actions import void_contest
from tests import cast
from tests.contests.history.results import eaters, played


def stories(client, league):
    url = reverse("food-records", args=[league.slug, cast.food(league).id])
    return client.get(url).context["stories"]


def holders(client, league):
    records = client.get(reverse("records", args=[league.slug])).context["records"]
    return [[(e.eater_id, e.total_text) for e in record.holders] for record in records]


def totals(rows):
    return [(note, entry.total // 100) for note, entry in rows]


def test_a_played_contest_sets_the_record_that_the_next_one_must_beat(league, member, contest):
    assert holders(member, league) == []
    cast.step(contest, "end")
    best = Entry.objects.filter(place=1).first()
    [record] = holders(member, league)
    assert (best.eater_id, best.total_text) in record
    assert cast.locked(league).record_to_beat == best.total


def test_the_progression_has_each_total_that_set_or_equalled_the_record(league, member):
    for result in [(50, 40), (45, 30), (55, 60), (60, 20), (59, 58)]:
        played(league, *result)
    [story] = stories(member, league)
    assert totals(story.progression) == [("Equalled", 60), ("+10.00", 60), ("First", 50)]


def test_equalling_a_record_shares_it_once_for_each_eater(league, member):
    first, second, *_ = eaters(league)
    for result in [(40, 50), (50, 30), (10, 50)]:
        played(league, *result)
    assert holders(member, league) == [[(second.pk, "50.00"), (first.pk, "50.00")]]


def test_the_loser_of_an_eat_off_shares_the_record(league, member):
    first, second, *_ = eaters(league)
    played(league, 50, 50, 20, eat_off_winner=1)
    assert holders(member, league) == [[(second.pk, "50.00"), (first.pk, "50.00")]]


def test_a_disqualified_total_never_counts(league, member):
    played(league, 90, 50, 50, disqualified={0, 1})
    played(league, 99, 98, disqualified={0, 1})
    [story] = stories(member, league)
    assert [entry.eater_id for entry in story.holders] == [eaters(league)[2].pk]
    assert (totals(story.progression), totals(story.best)) == ([("First", 50)], [(1, 50)])


def test_a_void_rewrites_the_record_its_progression_and_the_best_totals(league, hana, member):
    played(league, 50, 10)
    tainted = played(league, 20, 70)
    played(league, 60, 30)
    assert totals(stories(member, league)[0].progression) == [("+20.00", 70), ("First", 50)]
    void_contest(tainted.pk, reason="Buns were dunked", by=hana)
    [story] = stories(member, league)
    assert totals(story.progression) == [("+10.00", 60), ("First", 50)]
    assert totals(story.best) == [(1, 60), (2, 50), (3, 30), (4, 10)]


def test_each_unit_and_length_has_a_record_of_its_own(league, member):
    played(league, 50, 10)
    played(league, 30, 20, minutes=5)
    played(league, 8, 7, unit="pounds")
    assert [totals(story.best) for story in stories(member, league)] == [
        [(1, 8), (2, 7)],
        [(1, 30), (2, 20)],
        [(1, 50), (2, 10)],
    ]
    assert [record[0][1] for record in holders(member, league)] == ["8.00", "30.00", "50.00"]


def test_the_best_totals_are_the_top_ten_and_equal_ones_share_a_rank(league, member):
    played(league, 1, 2, 3, 4, 5, 6)
    played(league, 6, 7, 8, 9, 10, 11)
    ranks, best = zip(*totals(stories(member, league)[0].best), strict=True)
    assert best == (11, 10, 9, 8, 7, 6, 6, 5, 4, 3)
    assert ranks == (1, 2, 3, 4, 5, 6, 6, 8, 9, 10)


def test_another_leagues_results_are_not_in_the_book(league, other_league, member):
    played(other_league, 50, 10)
    page = member.get(reverse("records", args=[league.slug])).text
    assert "No records yet" in page
    assert stories(member, league) == []


def test_a_holder_who_is_renamed_shows_under_the_new_name_as_text(league, member):
    played(league, 50, 10)
    url = reverse("records", args=[league.slug])
    member.get(url)
    eaters(league)[0].assign({"name": "<b>Zoe</b>"}).save()
    assert "&lt;b&gt;Zoe&lt;/b&gt;" in member.get(url).text
