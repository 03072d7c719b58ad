import base64
from datetime import timedelta

from django.db.models import F

from contests.league.chat.models import Chat
from contests.models import Contest
from contests.table import frames
from tests import cast
from tests.access.table import ADMITS, READABLE
from tests.access.world import undone
from tests.contests.league.chat.stand_in import SECRET

# Each differs every time that it is asked for: a suggested field, or a time stamp.
UNSTEADY = {"practice", "new-contest", "add-fixture", "box-zip"}


def everything(world, client, role):
    frames._slot.cache_clear()
    doors = [door for door in READABLE if role in ADMITS[door.read] and door.in_a_league]
    paths = {world.path(door): door for door in doors}
    for contest in (world.scheduled, world.locked):
        paths |= {
            world.path(door, ids_from=Instead(world, contest)): door
            for door in doors
            if door.route.startswith(("contests/", "api/contests/"))
        }
    bodies = {}
    for path, door in paths.items():
        for headers in ({}, cast.HTMX):
            with undone(client):
                body = client.get(path, headers=headers).getvalue().decode(errors="replace")
            bodies[door.name, path, bool(headers)] = cast.without_tokens(body)
    return bodies


class Instead:
    def __init__(self, world, contest):
        self.one = world.one
        self.running = self.scheduled = self.finished = self.locked = contest
        self.at_table = contest


def test_no_response_depends_on_a_seed_an_undrawn_card_a_sealed_entry_a_queue_or_a_pick(world):
    """Every secret is swapped for another, and nothing that others can fetch may change.

    The admin manages a rival stable. The stream sends the very frame that is in the contest's page.
    """
    # The big screen moves on by itself for a minute after a finish.
    Contest.objects.over().update(ended_at=F("ended_at") - timedelta(hours=1))
    clients = {role: world.client(role) for role in ("host", "admin", "watcher")}
    before = {role: everything(world, client, role) for role, client in clients.items()}
    Chat.objects.update(address=world.chat.address.replace(SECRET, SECRET[::-1]), key="another")
    Contest.objects.in_play().exclude(seal="").update(secret_seed=bytes(32))
    world.seal_entry(0)
    world.back(0)
    world.queue_an_eater()
    for role, client in clients.items():
        after = everything(world, client, role)
        assert len(after) > 150
        assert {key[0] for key in after if after[key] != before[role][key]} <= UNSTEADY
        text = "".join(before[role].values())
        assert SECRET not in text
        for seed in (world.running.secret_seed, world.locked.secret_seed):
            assert seed.hex() not in text
            assert base64.b64encode(seed).decode() not in text


def test_that_sweep_does_see_the_secrets_on_their_owners_own_pages(world):
    client = world.client("member")
    before = everything(world, client, "member")
    world.seal_entry(0)
    world.back(0)
    world.queue_an_eater()
    after = everything(world, client, "member")
    assert {"stable", "contest", "draft"} <= {key[0] for key in after if after[key] != before[key]}
