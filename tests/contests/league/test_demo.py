from django.core.management import call_command

from roster.models import League


def test_the_demo_is_public_with_a_finished_contest_on_every_food(stranger):
    for _ in range(2):
        call_command("demo", verbosity=0)
    demo = League.objects.get()
    assert len({contest.food_id for contest in demo.contests.finished()}) == 17
    first, second = demo.seasons.order_by("pk")
    assert first.champions.exists()
    assert (first.stables.count(), first.draft.eaters_each, first.draft.starts_each) == (6, 4, 3)
    assert second.under_way
    assert not second.fixtures.exclude(due_at=None).exists()
    assert stranger.get("/leagues/demo/").status_code == 200
