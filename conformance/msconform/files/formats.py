"""Check data against the JSON Schemas of our own formats, with errors that a person can act on."""

from __future__ import annotations

import functools
import json
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match
from referencing import Registry, Resource

from ..text import near_misses
from . import resources
from .yamlfile import Document


@functools.cache
def _registry() -> Registry[Any]:
    paths = resources.SCHEMAS.glob("*.schema.json")
    found = ((path.name, Resource.from_contents(json.loads(path.read_bytes()))) for path in paths)
    return Registry().with_resources(found)


@functools.cache
def validator(name: str) -> Draft202012Validator:
    """The validator of a format, such as ``"report"``, or of a part of one: ``"protocol#ready"``."""
    file, _, part = name.partition("#")
    reference = f"{file}.schema.json" + (f"#/$defs/{part}" if part else "")
    return Draft202012Validator({"$ref": reference}, registry=_registry())


def _explain(error: Any) -> tuple[list[Any], str]:
    place = list(error.absolute_path)
    if error.validator == "additionalProperties":
        known = list(error.schema.get("properties", ()))
        name = next(name for name in error.instance if name not in known)
        close = near_misses(name, known)
        advice = f"did you mean {close[0]!r}?" if close else f"the keys here are {', '.join(known)}"
        return [*place, name], f"unknown key {name!r}; {advice}"
    message = error.message if len(error.message) < 200 else f"{error.message[:80]}…{error.message[-100:]}"
    if "errorMessage" in error.schema:
        message = error.schema["errorMessage"]
    elif error.validator == "type" and "string" in error.validator_value:
        message += "; quote it" if isinstance(error.instance, (bool, int, float)) else ""
    name = ".".join([part for part in place if isinstance(part, str)][-2:])
    return place, f"{name}: {message}" if name else message


def _relevance(error: ValidationError) -> tuple[bool, bool, int]:
    # A misspelt key also shows as a missing one, and the spelling is the better clue.
    return error.validator == "additionalProperties", error.validator == "type", -len(error.path)


def violation(name: str, data: Any) -> tuple[list[Any], str] | None:
    """The place and the cause of the most telling violation, or None if the data is valid."""
    error = best_match(validator(name).iter_errors(data), key=_relevance)
    return _explain(error) if error else None


def check_document(name: str, document: Document) -> None:
    """Raise InputError, with the line, unless a YAML document is valid."""
    if document.data is None:
        raise document.error("the file is empty")
    if found := violation(name, document.data):
        raise document.error(found[1], found[0])
