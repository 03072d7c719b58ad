"""Queries whose SQL is written once for each process.

Django takes longer to build a queryset and write its SQL than Postgres takes to answer it. Only the
SQL is kept here, never a row, so nothing can go stale.
"""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from datetime import date
from functools import cache, wraps
from typing import Any, Generic, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connections
from django.db.models import Expression, QuerySet
from django.http import Http404

P = ParamSpec("P")
Row = TypeVar("Row")


def compiled(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turn a function that returns a queryset into one that returns its rows.

    Its arguments are positional: ids, text, times, or collections of these for `__in`. It is called
    with stand-ins for them, so it may only pass them to filters, and may read nothing else that
    changes. Keyword arguments are passed as they are, and each set of them has SQL of its own.
    """

    @cache
    def statement(*arguments: Any, **shape: Any) -> "_Statement[Row]":
        return _Statement(build(*arguments, **shape))

    @wraps(build)
    def rows(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        shape: dict[str, Any] = dict(kwargs)
        return statement(*map(_stand_in, range(len(args)), args), **shape).rows(args)

    return rows


def one_or_404(rows: Sequence[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


class _Argument(Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, *_: object, **__: object) -> tuple[str, list[Any]]:
        return "%s", [self]

    def get_group_by_cols(self) -> list[Any]:
        return []


_argument = cache(_Argument)


def _stand_in(position: int, value: object) -> object:
    """None and an empty collection stand for themselves, since Django writes other SQL for them."""
    if value is None:
        return None
    return () if _is_many(value) and not value else _argument(position)


def _is_many(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str)


class _Statement(Generic[Row]):
    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        self._queryset = queryset
        self._compiler = queryset.query.get_compiler(queryset.db)
        try:
            self._sql, self._params = self._compiler.as_sql()
        except EmptyResultSet:
            self._sql, self._params = "", ()
        if any(isinstance(param, date) for param in self._params):
            raise TypeError("A compiled query would keep this time for ever. Make it an argument.")

    def rows(self, arguments: Sequence[Any]) -> list[Row]:
        """Django still runs the SQL and makes the rows, on this thread's own connection."""
        if not self._sql:
            return []
        queryset = self._queryset.all()
        compiler = copy(self._compiler)
        compiler.connection = connections[compiler.using]
        filled = self._filled(arguments)
        vars(compiler)["as_sql"] = lambda: filled
        vars(queryset.query)["get_compiler"] = lambda *_, **__: compiler
        return list(queryset)

    def _filled(self, arguments: Sequence[Any]) -> tuple[str, list[Any]]:
        """A collection needs a placeholder for each of its members."""
        groups = []
        for param in self._params:
            if isinstance(param, _Argument):
                value = arguments[param.position]
                groups.append(list(value) if _is_many(value) else [value])
            else:
                groups.append([param])
        placeholders = tuple(", ".join(["%s"] * len(group)) for group in groups)
        sql = self._sql.replace("%%", "%%%%") % placeholders
        return sql, [value for group in groups for value in group]
