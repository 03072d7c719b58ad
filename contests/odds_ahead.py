"""The odds at the end of a sealed contest's next turn, worked out while nobody waits for them.

They tell of cards that are still secret, so they stay in memory until those cards are drawn.
"""

from functools import lru_cache

from contests.engine import shuffle
from contests.engine.odds import chances
from contests.engine.steps import Step, play
from contests.models.contest import IN_PLAY
from contests.revisions import read_contest


def prepare_odds(pk: int) -> None:
    """Not on autoplay, where no click waits and the work would only delay other contests."""
    contest = read_contest(pk)
    if contest and contest.secret_seed and contest.stage in IN_PLAY and not contest.pace:
        deal = shuffle.deal(bytes(contest.secret_seed))
        game = play(contest.setup(), deal, contest.draw_count, Step.TURN)
        slot = prepared_odds(contest.seal, len(game.cards))
        slot[:] = slot or chances(game)


@lru_cache(maxsize=1024)
def prepared_odds(_seal: str, _drawn: int) -> list[float]:
    """Empty unless they have been prepared. A seal fixes the set-up and the order of the cards."""
    return []
