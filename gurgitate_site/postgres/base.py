"""Django's Postgres backend, which also runs the private cluster and outlives a restart."""

import atexit
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.db.backends.postgresql import base, client
from psycopg_pool import ConnectionPool

from gurgitate_site.postgres.cluster import Cluster
from gurgitate_site.postgres.lease import Lease

_leases: dict[Path, Lease] = {}
_pools: set[ConnectionPool] = set()


def _hold_cluster(settings_dict: dict[str, Any], *, again: bool = False) -> None:
    if folder := settings_dict.get("CLUSTER"):
        lease = _leases.setdefault(folder, Lease(Cluster(folder)))
        if again or not lease.held:
            lease.hold()


@atexit.register
def _leave() -> None:
    for pool in _pools:
        pool.close(timeout=0.5)
    for lease in _leases.values():
        lease.release()


class DatabaseClient(client.DatabaseClient):
    def runshell(self, parameters: Iterable[str]) -> None:
        _hold_cluster(self.connection.settings_dict)
        super().runshell(parameters)


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = DatabaseClient
    pool: ConnectionPool | None

    def get_connection_params(self) -> dict[str, Any]:
        _hold_cluster(self.settings_dict)
        return super().get_connection_params()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool = self.pool
        if pool is None:
            return super().get_new_connection(conn_params)
        if pool not in _pools:
            # A pool would hide a wrong address or password behind its timeout.
            psycopg.connect(**conn_params).close()
            _pools.add(pool)
        try:
            return self._checked_connection(pool, conn_params)
        except psycopg.OperationalError:
            # CONN_HEALTH_CHECKS would back off between dead connections, one by one, and time out.
            try:
                _hold_cluster(self.settings_dict, again=True)
            except ImproperlyConfigured as error:
                raise psycopg.OperationalError(str(error)) from None  # To callers, an outage.
            pool.check()
            return self._checked_connection(pool, conn_params)

    def _checked_connection(self, pool: ConnectionPool, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        try:
            pool.check_connection(connection)
        except psycopg.OperationalError:
            pool.putconn(connection)
            raise
        return connection
