"""Run by a real build's Python: ``probe.py FILE`` writes the names of each module that can be imported."""

from __future__ import annotations

import contextlib
import importlib
import json
import pkgutil
import sys

#: Compilers, generators and servers. Importing one may start it, so their text has to do.
_NOT_IMPORTED = ("_akg", "_extends", "_op_impl", "ops_generate", "include", "lib", "__main__")


def _import_all(package: str) -> None:
    with contextlib.suppress(Exception):  # such as one that needs an accelerator's toolkit
        for found in pkgutil.iter_modules(getattr(importlib.import_module(package), "__path__", [])):
            if found.name not in _NOT_IMPORTED:
                _import_all(f"{package}.{found.name}")


if __name__ == "__main__":
    _import_all("mindspore")
    own = {name: module for name, module in sys.modules.items() if name.partition(".")[0] == "mindspore"}
    with open(sys.argv[1], "w", encoding="utf-8") as file:
        json.dump({name: sorted(vars(module)) for name, module in own.items() if module}, file)
