from django.core.management import call_command

from roster.models import League, User


def test_the_demo_is_public_with_a_finished_contest_on_every_food(stranger):
    for _ in range(2):
        call_command("demo", verbosity=0)
    demo = League.objects.get()
    assert len({contest.food_id for contest in demo.contests.finished()}) == 17
    *past, current = demo.seasons.order_by("pk")
    assert [(s.champions.exists(), s.off_season.changes.exists()) for s in past] == [
        (True, True)
    ] * 3
    assert demo.stables.count() == current.stables.count() == 6
    assert current.under_way
    assert current.trades.get().status == "accepted"
    assert set(past[0].awards.values_list("kind", flat=True)) >= {"eater", "manager"}
    assert not User.objects.filter(is_active=True).exists()
    assert current.condition_news.exists()
    assert not current.fixtures.exclude(due_at=None).exists()
    assert stranger.get("/leagues/demo/").status_code == 200
