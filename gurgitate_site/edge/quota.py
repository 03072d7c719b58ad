"""A limit on something, such as open streams, for the whole process and for each address."""

from collections import Counter
from http import HTTPStatus

from gurgitate_site import addresses
from gurgitate_site.edge.refusals import Refused


class Quota:
    def __init__(self, what: str, most: int, most_per_address: int) -> None:
        self._what, self._most, self._most_per_address = what, most, most_per_address
        self._total = 0
        self._held: Counter[str] = Counter()

    def take(self, address: str, amount: int = 1) -> None:
        if self._held[
            address
        ] + amount > self._most_per_address and not addresses.is_local_or_proxy(address):
            raise Refused(HTTPStatus.TOO_MANY_REQUESTS, f"Your address has too many {self._what}.")
        if self._total + amount > self._most:
            raise Refused(HTTPStatus.SERVICE_UNAVAILABLE, f"The site has too many {self._what}.")
        self._total += amount
        self._held[address] += amount

    def release(self, address: str, amount: int = 1) -> None:
        self._total -= amount
        self._held[address] -= amount
        if not self._held[address]:
            del self._held[address]
