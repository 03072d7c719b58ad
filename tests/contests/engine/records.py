"""A whole sealed record, for tests to check and to spoil."""

from contests.engine.game import Game
from contests.engine.shuffle import deal, seal
from tests.stacked import play, record_of

SEED = bytes(range(32))


def sealed_record():
    """Long enough to need a second pass through the deck."""
    record = record_of(Game(play(minutes=30).setup, deal(SEED)))
    return record | {"seed": SEED.hex(), "seal": seal(SEED, record)}
