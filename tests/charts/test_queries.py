from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.models import Count, Exists, Max, OuterRef, Q
from django.db.models.expressions import RawSQL
from django.utils import timezone

from charts.queries import compiled
from roster.models import Membership, User

pytestmark = pytest.mark.django_db

QUERIES = [
    lambda name, ids: User.objects.filter(Q(username=name) | Q(pk__in=ids)).order_by("pk"),
    lambda name, ids: User.objects.filter(name_key=name).exclude(pk__in=ids).values("pk"),
    lambda name, ids: User.objects.filter(pk__in=ids).order_by("-pk").values_list("pk")[:1],
    lambda name, ids: (
        User.objects.annotate(last=Max("username")).filter(last=name).exclude(pk__in=ids)
    ),
    lambda name, ids: (
        User.objects.filter(~Exists(Membership.objects.filter(user=OuterRef("pk"), user__in=ids)))
        .annotate(odd=RawSQL("roster_user.id %% 2", []))
        .values_list("odd")
        .annotate(named=Count("pk", filter=Q(username=name)))
        .order_by("odd")
    ),
]


@pytest.mark.parametrize("build", QUERIES)
def test_a_compiled_query_gives_the_rows_that_its_queryset_would(build):
    ann, bo, odd = (User.objects.create(username=name).pk for name in ("ann", "bo", "%s'); --"))
    rows = compiled(build)
    for name in ("ann", "%s'); --", "", None):
        for ids in ([ann], [], {bo: 0, odd: 0}, (ann, bo, ann), {10**30}):
            assert rows(name, ids) == list(build(name, ids))


def test_a_query_is_built_once_and_its_rows_are_read_every_time():
    built = []

    @compiled
    def account(pk):
        built.append(pk)
        return User.objects.filter(pk=pk)

    ann, bo = (User.objects.create(username=name).pk for name in ("ann", "bo"))
    assert account(ann)[0].username == "ann"
    User.objects.filter(pk=ann).update(username="anne")
    assert [account(pk)[0].username for pk in (ann, bo)] == ["anne", "bo"]
    assert len(built) == 1


def test_each_thread_reads_on_its_own_connection():
    account = compiled(lambda pk: User.objects.filter(pk=pk))
    uncommitted = User.objects.create(username="ann")

    def elsewhere():
        try:
            return account(uncommitted.pk)
        finally:
            connection.close()

    assert account(uncommitted.pk) == [uncommitted]
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(elsewhere).result() == []


def test_a_query_that_reads_the_clock_is_refused():
    recent = compiled(lambda: User.objects.filter(last_login__gt=timezone.now()))
    with pytest.raises(TypeError, match="Make it an argument"):
        recent()


def test_keyword_arguments_choose_the_query():
    accounts = compiled(lambda value, *, column: User.objects.filter(**{column: value}))
    ann = User.objects.create(username="ann", first_name="bo")
    assert [accounts("bo", column=name) for name in ("username", "first_name")] == [[], [ann]]


def test_an_id_too_large_for_the_database_finds_nothing():
    assert compiled(lambda pk: User.objects.filter(pk=pk))(10**30) == []


def test_a_keyword_argument_chooses_a_variant_of_the_query():
    ann = User.objects.create(username="ann")
    find = compiled(lambda value, *, by: User.objects.filter(**{by: value}))
    assert find(ann.pk, by="pk") == find("ann", by="username") == [ann]
