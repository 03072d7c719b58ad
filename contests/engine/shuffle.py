"""The sealed shuffle: a deal that anyone can check afterwards and nobody can foresee."""

import hashlib
import hmac
import json
import secrets
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import Any

from charts.pieces.card import DECK_SIZE

SEED_BYTES = 32
SEALED_KEYS = ("deck", "eaters", "events", "food", "push", "rules")


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def seal(seed: bytes, record: Mapping[str, Any]) -> str:
    return hashlib.sha256(seed + canonical({key: record[key] for key in SEALED_KEYS})).hexdigest()


def one_pass(seed: bytes, number: int) -> list[int]:
    keyed = hmac.new(seed, b"%d:" % number, "sha256")

    def rank(card: int) -> bytes:
        mac = keyed.copy()
        mac.update(b"%d" % card)
        return mac.digest()

    return sorted(range(DECK_SIZE), key=rank)


# Each card of a contest asks for its whole deal again.
_remembered_pass = lru_cache(maxsize=1024)(one_pass)


def deal(seed: bytes) -> Iterator[int]:
    """Card numbers without end: whenever the deck runs out, all of it is shuffled again."""
    for number in count():
        yield from _remembered_pass(seed, number)
