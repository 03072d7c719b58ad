from contests.spoilers.missed import spoilers_of
from roster.access import LeagueRequest


def spoilers(request: LeagueRequest) -> dict[str, object]:
    """It makes no query until a template asks what was missed."""
    return {"spoilers": spoilers_of(request)} if hasattr(request, "league") else {}
