"""The API's OpenAPI description, made from its addresses, views and shapes."""

import re
from functools import cache
from importlib.metadata import version
from typing import Any, get_type_hints

import msgspec
from django.http import HttpRequest
from django.urls import get_resolver

from contests.league.api import shapes
from contests.league.api.answers import json_view

_QUERIES: dict[str, type[msgspec.Struct]] = {
    "api-contests": shapes.ContestQuery,
    "api-eaters": shapes.EaterQuery,
}
_WATCH = {
    "name": "watch",
    "in": "query",
    "description": "The token from the league’s watch link. A public league needs none.",
    "schema": {"type": "string"},
}
_IN_PATH = {"slug": {"type": "string"}, "id": {"type": "integer", "minimum": 1}}
_REFERENCE = "#/components/schemas/{name}"


@json_view
def openapi(_request: HttpRequest) -> dict[str, Any]:
    return _description()


@cache
def _description() -> dict[str, Any]:
    routes = _routes()
    views = [view for _, view in routes.values()]
    answers = [get_type_hints(view)["return"] for view in views]
    (error, *schemas), components = msgspec.json.schema_components(
        [shapes.Error, *answers], ref_template=_REFERENCE
    )
    paths = {
        path: {"get": _operation(name, path, view.__doc__, schema, error)}
        for (name, (path, view)), schema in zip(routes.items(), schemas, strict=True)
    }
    about = "Read-only. Amounts and points are strings. Send If-None-Match to get 304 if unchanged."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Gurgitate!", "version": version("gurgitate"), "description": about},
        "paths": paths,
        "components": {"schemas": components},
    }


def _routes() -> dict[str, tuple[str, Any]]:
    """The path and the view of each of the API's addresses, by its name."""
    resolver: Any = get_resolver()  # Its table of names is not a documented type.
    names = [n for n in resolver.reverse_dict if isinstance(n, str) and n.startswith("api-")]
    routes = {}
    for name in reversed(names):
        [(pattern, _)], *_ = resolver.reverse_dict[name]
        view = resolver.resolve("/" + pattern % {"slug": "any", "pk": 1}).func
        routes[name] = ("/" + pattern % {"slug": "{slug}", "pk": "{id}"}, view)
    return routes


def _operation(name: str, path: str, summary: str, schema: object, error: object) -> dict[str, Any]:
    def answer(description: str, schema: object) -> dict[str, Any]:
        return {"description": description, "content": {"application/json": {"schema": schema}}}

    in_path = [
        {"name": part, "in": "path", "required": True, "schema": _IN_PATH[part]}
        for part in re.findall(r"{(\w+)}", path)
    ]
    return {
        "operationId": name.removeprefix("api-"),
        "summary": summary,
        "parameters": [*in_path, *_in_query(name), _WATCH],
        "responses": {
            "200": answer("The answer, with an ETag.", schema),
            "304": {"description": "It is still the answer that If-None-Match names."},
            "default": answer("Why there is no answer.", error),
        },
    }


def _in_query(name: str) -> list[dict[str, Any]]:
    if not (shape := _QUERIES.get(name)):
        return []
    _, components = msgspec.json.schema_components([shape], ref_template=_REFERENCE)
    return [
        {"name": parameter, "in": "query", "schema": schema}
        for parameter, schema in components[shape.__name__]["properties"].items()
    ]
