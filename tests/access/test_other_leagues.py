import re

from django.apps import apps
from django.db.models import F

from contests.models import Contest, Entry
from contests.seasons.models import Season
from contests.seasons.stables.models import SecretEntry, Signing
from tests.access.attempts import writes
from tests.access.pages import posts
from tests.access.table import DOORS
from tests.access.world import World, undone

OURS = ("charts", "roster", "contests", "seasons", "stables", "picks")


def rows():
    models = [m for m in apps.get_models(include_auto_created=True) if m._meta.app_label in OURS]
    return {
        model: set(map(repr, model.objects.values_list()))
        for model in models
        if model.__name__ != "Draw"
    }


def crossings():
    return [
        *Entry.objects.exclude(eater__league=F("contest__league")),
        *Contest.objects.exclude(food__box=F("league__box")),
        *Season.eaters.through.objects.exclude(eater__league=F("season__league")),
        *Signing.objects.exclude(eater__league=F("season__league")),
        *SecretEntry.objects.exclude(eater__league=F("fixture__season__league")),
        *SecretEntry.objects.exclude(stable__season=F("fixture__season")),
    ]


def test_no_id_in_an_address_or_a_form_reaches_another_leagues_rows(db):
    theirs = World(tag="Theirs")
    untouched = rows()
    ours = World()
    ids = {getattr(theirs, name).pk for name in ("eater", "food", "stable", "scheduled", "chart")}
    tried = 0
    for role in ("host", "member"):
        client = ours.client(role)
        attempts = [
            (ours.path(door, ids_from=theirs), {"role": "host", "do": "take over"})
            for door in DOORS
            if door.ids and door.in_a_league
        ]
        for action, fields in posts(ours, client, role):
            with_ids = [n for n, v in fields.items() if re.fullmatch(r"([a-z]+ )?\d+", v[0])]
            attempts += [
                (
                    action,
                    fields | {name: [*fields[name][1:], re.sub(r"\d+", str(pk), fields[name][0])]},
                )
                for name in with_ids[:4]
                if name in {"food", "foods", "final", "seat", "eaters", "eater", "do"}
                for pk in ids
            ]
        stolen = {f"contest-{c.pk}": theirs.eater.pk for c in (ours.scheduled, theirs.scheduled)}
        attempts += [(ours.stable.get_absolute_url(), dict([pair])) for pair in stolen.items()]
        for path in {path for path, _ in attempts}:
            with undone(client):
                assert b"Theirs" not in client.get(path).getvalue(), path
        writing = []
        for path, form in attempts:
            with undone(client), writes() as written:
                assert b"Theirs" not in client.post(path, form).getvalue(), (path, form)
                if written:
                    assert crossings() == [], (path, form)
                    writing.append((path, form))
            tried += 1
        assert writing
        with undone(client):
            for path, form in writing:
                client.post(path, form)
            now = rows()
            assert all(untouched[model] <= now[model] for model in untouched)
    assert tried > 150
