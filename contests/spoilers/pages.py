"""Which of a league's pages give results away. One that is not named here is taken to."""

from contests.models import Contest
from contests.spoilers.missed import Spoilers
from roster.access import LeagueRequest

_FREE_OF_RESULTS = """
    chat chat-id
    spoilers league-rules settings people change-role remove-member history
    eaters new-eater edit-eater edit-face ratings worth who-ages import import-preview
    import-progress rate rate-preview rate-again
    foods food events pushes deck new-food edit-food new-event-chart new-push-chart edit-chart
    print print-rules print-eaters print-foods print-food print-events print-deck
    print-blank-sheet print-field
    practice new-contest edit-contest new-result rematch void fair keypad
    new-season edit-season time-draft add-fixture edit-stable simulation-progress
    market offer-trade
"""
_HIDING_THEIR_OWN = "league contests calendar seasons draft stable claims stakes picks-panel"
"""Their templates ask `spoilers.missed`, and leave out only what would give it away."""

NEVER_VEILED = frozenset([*_FREE_OF_RESULTS.split(), *_HIDING_THEIR_OWN.split()])
OF_ONE_CONTEST = frozenset(
    {"contest", "replay", "turn", "commentary", "print-sheet", "type-result"}
)
"""Veiled only if that contest was missed, so that nothing keeps a visitor from live play."""


def given_away(request: LeagueRequest, spoilers: Spoilers) -> list[Contest]:
    """The missed contests whose results the answer to this request may show."""
    match = request.resolver_match
    if not match or spoilers.page_is_safe or match.url_name in NEVER_VEILED:
        return []
    if match.url_name in OF_ONE_CONTEST:
        return [contest for contest in spoilers.missed if contest.pk == match.kwargs["pk"]]
    return spoilers.missed
