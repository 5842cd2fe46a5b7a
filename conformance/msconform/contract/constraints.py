"""What a resolved schema says about one value: its types, members and bounds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .dialect import BOUNDS, Schema

_USUAL_EXCEPTIONS = {
    "type": "TypeError",
    "value": "ValueError",
    "unknown": "ValueError",
    "required": "KeyError",
    "repeat": "RuntimeError",
}
_PYTHON_TYPES = {
    "boolean": ("bool",),
    "integer": ("int",),
    "number": ("float", "int"),
    "string": ("str",),
    "array": ("list", "tuple"),
    "object": ("dict",),
    "null": ("None",),
}
EVERY_TYPE = ("None", "bool", "int", "float", "str", "list", "tuple", "dict")


def type_name(value: object) -> str:
    return "None" if value is None else type(value).__name__


@dataclass(frozen=True)
class Constraints:
    schema: Schema

    @property
    def json_types(self) -> list[str]:
        """Empty if any type will do."""
        declared = self.schema.get("type", [])
        return [declared] if isinstance(declared, str) else list(declared)

    @property
    def other_types(self) -> dict[str, str]:
        """By the name of a Python type that is treated specially: its exception, or how it is converted."""
        return dict(self.schema.get("x-other-types", {}))

    @property
    def python_types(self) -> list[str]:
        """The names of the types that are taken as they are."""
        declared = [name for kind in self.json_types for name in _PYTHON_TYPES[kind]] or EVERY_TYPE
        return [name for name in dict.fromkeys(declared) if name not in self.other_types]

    @property
    def members(self) -> list[Any] | None:
        """The only values allowed, if there is such a list."""
        return [self.schema["const"]] if "const" in self.schema else self.schema.get("enum")

    @property
    def bounds(self) -> dict[str, float]:
        return {keyword: self.schema[keyword] for keyword in BOUNDS if keyword in self.schema}

    @property
    def examples(self) -> list[Any]:
        """Accepted values, the most ordinary first."""
        return list(self.schema.get("examples", ()))

    @property
    def hint(self) -> str | None:
        """Words for a constraint that its keywords would not explain, such as a pattern."""
        return self.schema.get("x-message")

    @property
    def parts(self) -> list[Constraints]:
        """Further constraints, each with an exception of its own."""
        return list(map(Constraints, self.schema.get("allOf", ())))

    @property
    def is_native_limit(self) -> bool:
        """Whether a part only states an undocumented limit of native code, such as a slot's width."""
        return "x-exact" in self.schema

    @property
    def in_any_release(self) -> list[Constraints]:
        """The members and bounds as each release has them."""
        return list(map(Constraints, self.schema["x-elsewhere"]))

    def treatment(self, value: object) -> str | None:
        """What `other_types` says about the type of this value, if anything."""
        how: str | None = self.schema.get("x-other-types", {}).get(type_name(value))
        return how

    def exception(self, kind: str) -> str:
        """What is raised for a wrong "type" or "value", an "unknown" or "required" key, or a "repeat"."""
        return str(self.schema.get("x-raises", {}).get(kind, _USUAL_EXCEPTIONS[kind]))

    def outer_type(self) -> Constraints:
        """What is still checked of a key that MindSpore skips on this device."""
        kept: Schema = {name: self.schema[name] for name in ("type", "examples") if name in self.schema}
        return Constraints({**kept, "x-other-types": {**self.other_types, "None": "nothing"}})
