"""Every URL, with who may read it and who may post to it. `-` means that nobody may.

A URL's ids are named after the attribute of the `World` that fills them.
"""

from dataclasses import dataclass

from django.urls import get_resolver

_TABLE = """
healthz             anyone   -
home                anyone   -
rules               anyone   -
play                anyone   -
showcase            anyone   -
site-preview        anyone   -
manifest            anyone   -
icon                anyone   -        icon_size
face                anyone   -        face mood one
spoilers            anyone   anyone
sign-in             anyone   anyone
sign-out            -        anyone
sign-up             account  account
claim               anyone   anyone   claim_token
join                anyone   anyone   invite_token
sign-in-to-join     anyone   anyone   invite_token
forgotten-password  anyone   anyone
reset-password      anyone   anyone   reset_uid reset_token
account             account  -
change-password     account  account
change-email        account  account
delete-account      account  account
leave-league        -        account  league
new-league          account  account
site                owner    -
set-sign-up         -        owner
reset-link          -        owner    max_
hand-over-site      account  account
site-leagues        owner    -
adopt-league        -        owner    league
delete-league       owner    owner    league

league              watch    -
league-rules        watch    -
practice            member   -
league-preview      watch    -
league-qr           watch    -
league-results      watch    -
league-standings    watch    -
league-stables      watch    -
league-calendar     watch    -
screen              watch    -
settings            host     host
revoke-watch-link   -        host
chat                host     host
test-chat           -        host
choose-chat-messages -       host
disconnect-chat     -        host
chat-id             member   member
archive-league      -        host
bring-back-league   -        host
people              member   host
change-role         host     itself   membership
remove-member       host     host     membership
invite-qr           host     -        invite
revoke-invite       -        host     invite
history             member   -

openapi             anyone   -
api-league          watch    -
api-contests        watch    -
api-eaters          watch    -
api-season          watch    -        season
api-contest         watch    -        running

eaters              watch    -
eater               watch    -        eater
rivals              watch    -        eater
head-to-head        watch    -        eater rival
records             watch    -
food-records        watch    -        food
hall-of-fame        watch    -
all-stables         watch    -
league-stable       watch    -        league_stable
edit-stable         manager  manager  league_stable
manager             watch    -        max_
who-ages            admin    admin
ratings             watch    -
worth               watch    -
roster-csv          watch    -
box-zip             watch    -
new-eater           admin    admin
edit-eater          admin    admin    eater
edit-face           admin    admin    eater
delete-eater        -        admin    eater
save-rating         -        admin    eater
import              watch    admin
import-preview      admin    admin    upload
import-progress     admin    -        upload
rate                admin    admin
rate-preview        admin    admin    results
rate-again          admin    admin    results

foods               watch    -
food                watch    -        food
events              watch    -
pushes              watch    -
deck                watch    -
food-csv            watch    -        food
foods-csv           watch    -
events-csv          watch    -
pushes-csv          watch    -
deck-csv            watch    -
new-food            admin    admin
edit-food           admin    admin    food
delete-food         -        admin    food
new-event-chart     admin    admin
new-push-chart      admin    admin
edit-chart          admin    admin    chart
delete-chart        -        admin    chart

print               watch    -
print-eaters        watch    -
print-foods         watch    -
print-food          watch    -        food
print-events        watch    -
print-rules         watch    -
print-deck          watch    -
print-blank-sheet   watch    -
print-sheet         watch    -        running
print-field         watch    -        scheduled

contests            watch    -
new-contest         host     host
contest             watch    -        running
contest-preview     watch    -        running
contest-qr          watch    -        running
edit-contest        host     host     scheduled
cancel              -        host     scheduled
lock                -        host     scheduled
set-source          -        host     scheduled
keypad              member   -        at_table
press               -        host     at_table
hand-over-score     -        host     at_table
advance             -        host     running
pace                -        host     running
presence            -        member   running
void                host     host     running
new-result          host     host
type-result         host     host     locked
on-paper            -        host     locked
reenact             -        host     finished
rematch             host     host     finished
replay              watch    -        finished
turn                watch    -        running one one
commentary          watch    -        running
fair                watch    -        running
contest-results     watch    -        finished
sheet-csv           watch    -        running
draws-csv           watch    -        running
record              watch    -        running

standings           watch    -
seasons             watch    -
season              watch    -        season
calendar            watch    -        season
new-season          host     host
edit-season         host     host     season
add-fixture         host     host     season
simulate            -        host     season
simulation-progress watch    -        season
stop-simulating     -        host     season
delete-season       -        host     season
draft               watch    -        drafting
name-stable         -        member   drafting
remove-stable       -        member   drafting stable
start-draft         -        host     drafting
sign-eater          -        member   drafting
finish-draft        -        host     drafting
ask-for-stable      -        member   drafting
queue-eaters        -        member   drafting
time-draft          host     host     drafting
pause-draft         -        host     drafting
undo-signing        -        host     drafting
stables             watch    -        season
stable              watch    manager  season stable
stable-manager      -        member   season stable
keep-eaters         -        member   drafting
next-season         host     host     closed
review              watch    -        closed
off-season          watch    -        closed
market              watch    -        season
offer-trade         member   member   season
answer-trade        -        member   season trade
claims              member   member   season
stakes              watch    -        finished
picks               watch    -        season
picks-panel         watch    -        locked
pick                -        member   locked
"""

_MEMBERS = {"host", "admin", "member"}
WATCHERS = {*_MEMBERS, "watcher"}
ROLES = [*sorted(WATCHERS), "outsider", "owner", "stranger"]
ADMITS = {
    "-": set(),
    "anyone": set(ROLES),
    "account": {*_MEMBERS, "outsider", "owner"},
    "owner": {"owner"},
    "watch": WATCHERS,
    "member": _MEMBERS,
    "manager": {"member"},
    "itself": {"member", "host"},  # Anyone may step down, and a host may change anyone's role.
    "admin": {"host", "admin"},
    "host": {"host"},
}


@dataclass(frozen=True)
class Door:
    name: str
    read: str
    write: str
    ids: tuple[str, ...]

    @property
    def route(self):
        return ROUTES[self.name]

    @property
    def in_a_league(self):
        return self.route.removeprefix("api/").startswith(("leagues/<", "contests/"))


def _routes(patterns, prefix=""):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from _routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield each.name, prefix + str(each.pattern)


ALL_ROUTES = list(_routes(get_resolver().url_patterns))
ROUTES = dict(ALL_ROUTES)
DOORS = [Door(*row[:3], tuple(row[3:])) for row in map(str.split, _TABLE.splitlines()) if row]
READABLE = [door for door in DOORS if door.read != "-"]
