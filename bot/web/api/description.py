"""The API's OpenAPI description."""

from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from bot.web.api.models import Refusal
from bot.web.visit import Visit

_SCHEMAS = "#/components/schemas/{model}"
_REFUSALS = {"400": "A bad parameter.", "404": "No such thing.", "429": "Too many requests."}


class Endpoint(NamedTuple):
    path: str
    answer: Callable[[Visit], BaseModel]
    """Its docstring describes it."""
    gives: type[BaseModel]
    takes: type[BaseModel] | None


def described(endpoints: Sequence[Endpoint], base: str) -> dict[str, Any]:
    given: list[type[BaseModel]] = [Refusal, *(endpoint.gives for endpoint in endpoints)]
    _refs, schemas = models_json_schema(
        [(one, "serialization") for one in given], ref_template=_SCHEMAS
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "glicko-ladder", "version": version("glicko-ladder")},
        "servers": [{"url": base.rstrip("/")}],
        "paths": {f"/{endpoint.path}": {"get": _operation(endpoint)} for endpoint in endpoints},
        "components": {"schemas": schemas["$defs"]},
    }


def _operation(endpoint: Endpoint) -> dict[str, Any]:
    responses = {
        "200": _response("It has an ETag.", endpoint.gives),
        "304": {"description": "Unchanged since the ETag in If-None-Match."},
        **{status: _response(why, Refusal) for status, why in _REFUSALS.items()},
    }
    return {
        "summary": endpoint.answer.__doc__,
        "parameters": [*_parameters(endpoint)],
        "responses": responses,
    }


def _parameters(endpoint: Endpoint) -> Iterator[dict[str, Any]]:
    if "{id}" in endpoint.path:
        schema = {"type": "integer", "minimum": 1}
        yield {"name": "id", "in": "path", "required": True, "schema": schema}
    if endpoint.takes:
        for name, schema in endpoint.takes.model_json_schema()["properties"].items():
            yield {"name": name, "in": "query", "schema": schema}


def _response(description: str, model: type[BaseModel]) -> dict[str, Any]:
    schema = {"$ref": _SCHEMAS.format(model=model.__name__)}
    return {"description": description, "content": {"application/json": {"schema": schema}}}
