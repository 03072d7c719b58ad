import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from charts.editor import editing
from charts.models import Change, Upload
from roster.eaters.editing import delete_eater, save_eater
from tests import cast

RESULTS = "name,total\nann chovy,24.7\nBo Logna,64\nBo Logna,65\n<b>Cy</b>,2"


@pytest.fixture
def key(league):
    return cast.food(league).key


@pytest.fixture
def ann(league, hana, key):
    return save_eater(league, None, {}, {"name": "Ann Chovy", key: "C-H"}, hana)


@pytest.fixture
def paste(admin, league, key):
    def send(text=RESULTS, **more):
        data = {"food": key, "text": text, **more}
        return admin.post(reverse("rate", args=[league.slug]), data, follow=True)

    return send


def address(preview):
    return preview.wsgi_request.get_full_path()


def apply(client, preview):
    return client.post(address(preview), {"shown": preview.context["receipt"]})


def state(league):
    return dict(league.eaters.values_list("name", "ratings")), Change.objects.count()


def test_the_preview_shows_each_card_and_saves_nothing(paste, league, ann):
    before = state(league)
    preview = paste()
    assert [(p.name, p.results, p.old, p.new) for p in preview.context["page"]] == [
        ("Bo Logna", 2, "", "B-C"),
        ("Ann Chovy", 1, "C-H", "M"),
        ("<b>Cy</b>", 1, "", "W-X"),
    ]
    assert "&lt;b&gt;Cy" in preview.text
    assert preview.text.count(">New<") == 2
    assert preview.text.count("below the chart") == 1
    assert state(league) == before


def test_applying_saves_with_history_and_a_second_click_does_nothing(
    paste, admin, league, ada, ann, key
):
    preview = paste()
    assert apply(admin, preview).status_code == 302
    ratings, _ = after = state(league)
    assert (ratings["Ann Chovy"], ratings["Bo Logna"]) == ({key: "M"}, {key: "B-C"})
    assert Change.objects.get(by=ada, subject_id=ann.pk).edits == [["Hot Dogs", "C-H", "M"]]
    assert apply(admin, preview).status_code == 302
    assert state(league) == after


@pytest.mark.parametrize("name", ["Ann Chovy", "Bo Logna"])
def test_a_rating_set_since_the_preview_is_shown_before_it_is_overwritten(
    paste, admin, league, hana, ann, key, name
):
    preview = paste()
    pk, seen = (ann.pk, ann.values()) if name == ann.name else (None, {})
    save_eater(league, pk, seen, {"name": name, key: "A-Q"}, hana)
    before = state(league)
    again = apply(admin, preview)
    assert f"{name} is now A-Q" in again.text
    assert state(league) == before
    assert apply(admin, again).status_code == 302
    assert league.eaters.get(name=name).ratings != {key: "A-Q"}


def test_other_edits_since_the_preview_are_kept(paste, admin, league, hana, ann, key):
    preview = paste()
    save_eater(league, ann.pk, ann.values(), {"hometown": "Hull"}, hana)
    apply(admin, preview)
    ann.refresh_from_db()
    assert (ann.hometown, ann.ratings) == ("Hull", {key: "M"})


@pytest.mark.parametrize("change", ["chart", "deletion"])
def test_a_preview_that_no_longer_holds_is_not_applied(paste, admin, league, hana, ann, change):
    preview = paste(RESULTS.replace("ann chovy", "Ann Chovy"))
    if change == "deletion":
        delete_eater(league, ann.pk, hana)
    else:
        with editing(league.box, hana.pk) as editor:
            editor.put_food(league.box.foods.get(name="Hot Dogs"), {"minutes": "5"}, None)
    before = state(league)
    assert "changed since your preview" in apply(admin, preview).text
    assert state(league) == before


def test_a_full_league_takes_none_of_the_ratings(paste, admin, league, ann, monkeypatch):
    monkeypatch.setattr("roster.eaters.editing.MOST_EATERS", league.eaters.count() + 1)
    before = state(league)
    assert "A league holds at most" in apply(admin, paste()).text
    assert state(league) == before


def test_look_alikes_are_joined_only_when_ticked(paste, admin, league, ann, key):
    apart = paste("name,total\nAnne Chovy,64\nAnnie Chovy,65")
    assert [p.name for p in apart.context["page"]] == ["Annie Chovy", "Anne Chovy"]
    joined = admin.get(f"{address(apart)}&same=anne+chovy&same=annie+chovy&same=nobody")
    apply(admin, joined)
    assert [(e.pk, e.ratings) for e in league.eaters.matching("chovy ann")] == [
        (ann.pk, {key: "B-C"})
    ]


def test_every_pair_of_look_alikes_can_be_ticked(paste):
    rows = (f"Guest {n},20\n{n} Guest,20" for n in range(150))
    assert paste("name,total\n" + "\n".join(rows)).text.count('name="same"') == 150


def test_an_unclear_column_is_asked_for(paste, admin):
    asked = paste("", file=SimpleUploadedFile("fair.csv", b"name,first,second\nAnn,24.7,3"))
    assert list(asked.context["form"].errors) == ["amount"]
    assert asked.context["form"]["eater"].value() == "name"
    assert admin.post(address(asked)).status_code == 200
    assert admin.get(f"{address(asked)}&amount=first").context["page"][0].new == "M"


@pytest.mark.parametrize(
    ("text", "more", "reason"),
    [
        ("", {}, "Choose a file or paste results."),
        ("Ann 30", {}, "Results need two columns"),
        ("Ann,30", {"file": SimpleUploadedFile("a.csv", b"Bo,3")}, "not both"),
        ("Ann,30", {"food": "0"}, "not on the menu"),
    ],
)
def test_a_refusal_keeps_the_typing(paste, text, more, reason):
    page = paste(text, **more).text
    assert reason in page
    assert f"{text}</textarea>" in page


def test_pasted_results_come_back_to_be_mended(paste, admin, league):
    assert "Row 2, column total" in paste("name,total\nAnn,45*").text
    again = admin.get(reverse("rate-again", args=[league.slug, Upload.objects.get().pk]))
    assert "Ann,45*</textarea>" in again.text


def test_only_this_leagues_admins_may_rate(paste, league, member, watcher, outsider):
    preview, before = paste(), state(league)
    for client, status in ((member, 403), (watcher, 403), (outsider, 404)):
        assert client.get(reverse("rate", args=[league.slug])).status_code == status
        assert apply(client, preview).status_code == status
    assert state(league) == before


def test_another_leagues_upload_and_food_are_out_of_reach(paste, admin, outsider, other_league):
    preview, theirs = paste(), cast.food(other_league).key
    url = reverse("rate-preview", args=[other_league.slug, Upload.objects.get().pk])
    assert "no longer kept" in outsider.get(url, {"food": theirs}, follow=True).text
    assert "ann chovy" not in outsider.get(f"{url}again/").text
    assert "not on the menu" in admin.get(preview.wsgi_request.path, {"food": theirs}).text


def test_queries_do_not_grow_with_the_results(paste, admin):
    counts = set()
    for size in (2, 300):
        preview = paste("\n".join(f"Guest {n},{20 + size / 10}" for n in range(size)))
        apply(admin, preview)
        preview = paste("\n".join(f"Guest {n},12" for n in range(size + 1)))
        with CaptureQueriesContext(connection) as queries:
            admin.get(address(preview))
            assert apply(admin, preview).status_code == 302
        counts.add(len(queries))
    assert len(counts) == 1
