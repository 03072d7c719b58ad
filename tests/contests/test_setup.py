import pytest

from charts.editor import editing
from contests.models import Contest
from tests import cast
from tests.access.pages import Page


@pytest.fixture
def send(host, league):
    form = {"food": cast.food(league).key, "date": "2027-07-04"}
    url = f"/leagues/{league.slug}/contests/new/"
    return lambda do, seat, **more: host.post(url, form | {"do": do, "seat": seat, **more})


@pytest.fixture
def rated(league):
    return list(league.eaters.rated_for(cast.food(league)).values_list("pk", flat=True))


def test_the_form_opens_with_ten_eaters_seated(host, league):
    assert len(host.get(f"/leagues/{league.slug}/contests/new/").context["lineup"].seats) == 10


def test_a_league_with_no_eaters_is_told_to_get_some(host, league):
    url = f"/leagues/{league.slug}/contests/new/"
    assert "no eaters yet" not in host.get(url).text
    league.eaters.all().delete()
    assert "no eaters yet" in host.get(url).text


def test_eaters_sit_in_the_order_chosen(send, rated):
    send("lock", rated[::-1][:12], name="Classic")
    contest = Contest.objects.get()
    assert [entry.eater_id for entry in contest.field] == rated[::-1][:12]
    assert (contest.name, str(contest.date), contest.stage) == ("Classic", "2027-07-04", "locked")


def test_the_buttons_rearrange_the_field_and_save_nothing(send, rated):
    a, b, c = rated[:3]
    actions = [f"add {c}", f"remove {a}", f"up {b}", f"up {a}", f"add {a}", "clear", "add x"]
    seats = [send(action, [a, b]).context["lineup"].seats for action in actions]
    assert seats == [[a, b, c], [b], [b, a], [a, b], [a, b], [], [a, b]]
    assert not Contest.objects.exists()


@pytest.mark.parametrize("size", [0, 1, 13])
def test_a_field_has_two_to_twelve(send, rated, size):
    assert f"2 to 12 eaters, not {size}" in send("lock", rated[:size]).text
    assert not Contest.objects.exists()


def test_an_unrated_eater_is_refused_by_name(send, rated, league):
    eater = league.eaters.exclude(pk__in=rated).first()
    assert "has no rating for Hot Dogs" in send("lock", [*rated[:2], eater.pk]).text


def test_nobody_sits_twice(send, rated):
    assert "only one seat" in send("lock", [rated[0]] * 2).text


def test_another_leagues_eaters_cannot_be_seated(send, other_league):
    send("lock", list(other_league.eaters.values_list("pk", flat=True)[:5]))
    assert not Contest.objects.exists()


def test_a_double_click_makes_one_contest(send, rated):
    assert send("lock", rated[:4]).url == send("lock", rated[:4]).url
    assert Contest.objects.count() == 1


def test_a_rematch_offers_the_same_food_and_field(host, finished):
    lineup = host.get(f"/contests/{finished.pk}/rematch/").context["lineup"]
    assert lineup.seats == [entry.eater_id for entry in finished.field]
    assert lineup.food.id == finished.food_id


def test_only_a_contest_that_was_never_locked_can_be_deleted(host, league, contest):
    for each in (contest, cast.scheduled(league)):
        host.post(f"/contests/{each.pk}/cancel/")
    assert list(Contest.objects.all()) == [contest]


def test_locking_names_an_eater_who_retired_meanwhile(host, league):
    contest = cast.scheduled(league)
    league.eaters.filter(pk=contest.field[0].eater_id).update(retired=True)
    assert "has retired" in host.post(f"/contests/{contest.pk}/lock/", follow=True).text
    assert Contest.objects.get().stage == "scheduled"


def test_a_form_edited_after_going_back_does_not_lock_the_old_field(send, rated):
    send("save", rated[:2])
    send("lock", rated[2:5])
    assert [entry.eater_id for entry in Contest.objects.get(stage="locked").field] == rated[2:5]


def test_a_rematch_on_a_retired_food_says_so(host, finished):
    finished.league.box.foods.filter(pk=finished.food_id).update(retired=True)
    assert "Hot Dogs is off the menu" in host.get(f"/contests/{finished.pk}/rematch/").text


def test_changing_the_food_replaces_a_suggested_field_and_keeps_a_hand_picked_one(
    send, league, rated
):
    ribs = cast.food(league, "Ribs")
    unrated = league.eaters.exclude(ratings__has_key=ribs.key).filter(pk__in=rated).first().pk
    seats = [unrated, *league.eaters.rated_for(ribs).values_list("pk", flat=True)[:2]]
    assert unrated not in send("food", seats, food=ribs.key).context["lineup"].seats
    picked = send(f"add {seats[2]}", seats[:2]).context["form"]["hand_picked"].value()
    kept = send("food", seats, food=ribs.key, hand_picked=picked)
    assert kept.context["lineup"].seats == seats
    assert kept.text.count("Not eligible") == 1


@pytest.mark.parametrize(
    ("name", "renamed"), [("Hot Dogs Derby", "Ribs Derby"), ("Hot Dogs Night", "Hot Dogs Night")]
)
def test_only_an_automatic_name_follows_a_change_of_food(host, league, name, renamed):
    contest, ribs = cast.scheduled(league, name=name), cast.food(league, "Ribs")
    url = f"/contests/{contest.pk}/edit/"
    form = next(f for _, f, _ in Page(url, host.get(url).text).posts() if "date" in f)
    seats = list(league.eaters.rated_for(ribs).values_list("pk", flat=True)[:2])
    host.post(url, form | {"do": "save", "food": ribs.key, "seat": seats})
    assert Contest.objects.get().name == renamed
    with editing(league.box, None) as editor:
        editor.put_food(league.box.foods.get(pk=ribs.id), {"name": "Bones"}, None)
    assert Contest.objects.get().name == renamed.replace("Ribs", "Bones")


@pytest.mark.parametrize("in_a_season", [False, True])
def test_a_change_made_meanwhile_is_not_undone_without_a_word(host, league, in_a_season):
    contest = cast.contests_of(cast.season(league))[0] if in_a_season else cast.scheduled(league)
    url = f"/contests/{contest.pk}/edit/"

    def form_on(response):
        return next(f for _, f, _ in Page(url, response.text).posts() if "date" in f) | {
            "do": "save"
        }

    opened = form_on(host.get(url))
    host.post(url, opened | {"name": "Theirs"})
    warned = host.post(url, opened | {"name": "Mine"})
    assert "Name: Theirs." in warned.text
    assert Contest.objects.get(pk=contest.pk).name == "Theirs"
    host.post(url, form_on(warned))
    assert Contest.objects.get(pk=contest.pk).name == "Mine"


def test_a_second_void_says_that_its_reason_was_not_used(host, contest):
    for reason in ("Rain", "Wasps"):
        page = host.post(f"/contests/{contest.pk}/void/", {"reason": reason}, follow=True).text
    assert "your reason was not used" in page
    assert Contest.objects.get().void_reason == "Rain"
