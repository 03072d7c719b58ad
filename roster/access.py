"""Who may do what. Every page, download and stream asks here."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from charts.models import Box
from charts.queries import compiled
from charts.requests import EDIT, READ_HISTORY, BoxRequest
from roster.models import League, Role, User, Visibility

P = ParamSpec("P")
R = TypeVar("R", bound=HttpResponseBase)


class Can(StrEnum):
    WATCH = "watch"
    BELONG = "belong"
    TAKE_PART = "take_part"
    EDIT = "edit"
    HOST = "host"
    ARCHIVE = "archive"


_BY_ROLE: dict[str, frozenset[Can]] = {
    Role.MEMBER: frozenset({Can.WATCH, Can.BELONG, Can.TAKE_PART}),
    Role.ADMIN: frozenset({Can.WATCH, Can.BELONG, Can.TAKE_PART, Can.EDIT}),
    Role.HOST: frozenset(Can),
}
_WHILE_ARCHIVED = frozenset({Can.WATCH, Can.BELONG, Can.ARCHIVE})
_BOX_PERMISSIONS = {EDIT: Can.EDIT, READ_HISTORY: Can.BELONG}


class LeagueRequest(BoxRequest):
    """A request from someone who may watch this league."""

    league: League
    can: frozenset[Can]
    closed_league: League
    """Set in place of the others when the visitor is turned away, for the page that says why."""


class MemberRequest(LeagueRequest):
    """A request from someone who is in this league."""

    user: User


class AccountRequest(HttpRequest):
    """A request from someone who is signed in, for a page that belongs to no league."""

    user: User


def abilities(
    user: User | AnonymousUser, league: League, tokens: Iterable[str] = ()
) -> frozenset[Can]:
    if isinstance(user, User) and (role := user.roles.get(league.pk)):
        return _BY_ROLE[role] & _WHILE_ARCHIVED if league.archived else _BY_ROLE[role]
    if league.visibility == Visibility.PUBLIC or _opens(league, tokens):
        return frozenset({Can.WATCH})
    return frozenset()


def _opens(league: League, tokens: Iterable[str]) -> bool:
    return league.visibility == Visibility.LINK and any(
        constant_time_compare(token, league.watch_token) for token in tokens
    )


def watch_cookie(league: League) -> str:
    """Browsers share cookies between the ports of a host, so no two sites may use one name.

    Only this site can work the name out, so holding it also proves having watched the league.
    """
    mark = salted_hmac("roster.watch_cookie", f"{league.pk} {league.founded_at.timestamp()}")
    return f"watch_{int(mark.hexdigest()[:16], 16)}"


def _remembered_tokens(request: HttpRequest) -> list[str]:
    """A token opens its own league only, so it does not matter which cookie holds it."""
    return [value for name, value in request.COOKIES.items() if name.startswith("watch_")]


def offered_tokens(request: HttpRequest, league: League) -> list[str]:
    """Those of the visitor's tokens that open this league."""
    tokens = [request.GET.get("watch", ""), *_remembered_tokens(request)]
    return [token for token in tokens if _opens(league, [token])]


def needs_watch_cookie(request: HttpRequest, league: League) -> bool:
    """True if the visitor came by the watch link, or holds its token in another cookie."""
    is_kept = request.COOKIES.get(watch_cookie(league)) == league.watch_token
    return bool(offered_tokens(request, league)) and ("watch" in request.GET or not is_kept)


def leagues_of(request: HttpRequest) -> QuerySet[League]:
    """The leagues that this visitor belongs to, or whose watch link the browser remembers."""
    tokens = _remembered_tokens(request)
    watched = Q(visibility=Visibility.LINK, watch_token__in=[t for t in tokens if t.isprintable()])
    return League.objects.filter(watched | Q(pk__in=getattr(request.user, "roles", ())))


def enter(request: LeagueRequest, league: League) -> None:
    """Without access a league is a 404, so that outsiders learn nothing of it."""
    can = abilities(request.user, league, offered_tokens(request, league))
    if Can.WATCH not in can:
        request.closed_league = league
        raise Http404
    request.league, request.box, request.slug, request.can = league, league.box, league.slug, can
    timezone.activate(league.zone)


def role_in(request: HttpRequest, league: League) -> str | None:
    return request.user.roles.get(league.pk) if isinstance(request.user, User) else None


def require(request: LeagueRequest, ability: Can) -> None:
    """Refuse a visitor who lacks this ability, and name the role needed if that is the cause."""
    if ability in request.can:
        return
    role = role_in(request, request.league)
    if role and ability not in _BY_ROLE[role]:
        needed = "an admin or a host" if ability in _BY_ROLE[Role.ADMIN] else "a host"
        raise PermissionDenied(
            f"Only {needed} can do this, and your role here is {role}. A host can change your role."
        )
    raise PermissionDenied


def needs(
    ability: Can,
) -> Callable[
    [Callable[Concatenate[MemberRequest, P], R]], Callable[Concatenate[MemberRequest, P], R]
]:
    def decorate(
        view: Callable[Concatenate[MemberRequest, P], R],
    ) -> Callable[Concatenate[MemberRequest, P], R]:
        @wraps(view)
        def checked(request: MemberRequest, /, *args: P.args, **kwargs: P.kwargs) -> R:
            require(request, ability)
            return view(request, *args, **kwargs)

        return checked

    return decorate


class LeagueBackend(ModelBackend):
    """Signs people in, and checks permissions for `charts`, which knows nothing of leagues."""

    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _accounts(user_id)), None)

    def has_perm(self, user_obj: User | AnonymousUser, perm: str, obj: Model | None = None) -> bool:
        return isinstance(obj, Box) and _BOX_PERMISSIONS.get(perm) in abilities(
            user_obj, obj.league
        )


@compiled
def _accounts(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk)
