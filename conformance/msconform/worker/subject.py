"""Load what is under test, and find the API's names in it."""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import os
import sys
from types import ModuleType
from typing import Any

from .observe import Missing

ENTRY_POINTS = "msconform.adapters"
_FILE_ADAPTER = "_msconform_adapter"
_ABSENT = object()


def _import_file(name: str, path: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path} is not a Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _import_entry_point(name: str) -> Any:
    from importlib import metadata

    found = {
        point.name: point
        for distribution in metadata.distributions()
        for point in distribution.entry_points
        if point.group == ENTRY_POINTS
    }
    if name not in found:
        names = ", ".join(["reference", "mindspore", *sorted(found)])
        raise LookupError(f"no adapter is named {name!r}; this Python has: {names}")
    return found[name].load()


def _member(owner: Any, name: str) -> Any:
    found = getattr(owner, name, _ABSENT)
    if found is _ABSENT and isinstance(owner, ModuleType) and hasattr(owner, "__path__"):
        qualified = f"{owner.__name__}.{name}"
        try:
            return importlib.import_module(qualified)
        except ImportError as error:
            if error.name != qualified:
                raise
    return found


class Subject:
    """A module with the API's functions, or an adapter that stands in front of one."""

    def __init__(self, config: dict[str, Any]) -> None:
        if "reference" in config:
            _import_file("mscontext", config["reference"])
        self.adapter: Any = None
        self._file_stem = os.path.basename(config.get("file", ""))[: -len(".py")]
        if "module" in config:
            self.implementation = importlib.import_module(config["module"])
        else:
            if "file" in config:
                if not config.get("bundled"):
                    sys.path.insert(0, os.path.dirname(config["file"]))
                self.adapter = _import_file(_FILE_ADAPTER, config["file"])
            else:
                self.adapter = _import_entry_point(config["entry_point"])
            self.implementation = getattr(self.adapter, "implementation", self.adapter)
        self._roots = [self.adapter, self.implementation, _member(self.implementation, "context")]
        self.facts = self._describe()

    def find(self, path: str) -> Any:
        """Look a dotted name up in the adapter, then the implementation, then its ``context``."""
        for found in self._roots:
            for name in path.split("."):
                found = _member(found, name)
                if found is _ABSENT:
                    break
            else:
                return found
        raise Missing(path)

    def _describe(self) -> dict[str, Any]:
        """What the handshake says about the implementation. The harness checks the types."""
        adapter, implementation = self.adapter, self.implementation
        hooks = ["timing", *getattr(adapter, "HOOKS", ())]
        if hasattr(adapter, "initialize_backend"):
            hooks.append("initialize-backend")
        for hook, name in (("overflow-check", "amp.overflow_check"), ("jobs", "jobs.add")):
            with contextlib.suppress(Missing):
                self.find(name)
                hooks.append(hook)
        # What a reproducer imports: the adapter, if the calls go through it.
        module = getattr(adapter if hasattr(adapter, "set_context") else implementation, "__name__", None)
        if module == _FILE_ADAPTER:
            module = self._file_stem if self._file_stem.isidentifier() else None
        version = getattr(implementation, "__version__", None)
        version = version if isinstance(version, str) else None
        facts = {
            "name": getattr(adapter, "NAME", module),
            "version": getattr(adapter, "VERSION", version),
            "package_version": version,
            "module": module,
            "profile": getattr(adapter, "PROFILE", getattr(implementation, "PROFILE", None)),
            "devices": getattr(adapter, "DEVICES", None),
            "simulated": getattr(adapter, "SIMULATED", None),
            "hooks": hooks,
        }
        return {name: value for name, value in facts.items() if value is not None}
