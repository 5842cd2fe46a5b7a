"""Start the worker by path, without putting the harness's own environment on ``sys.path``."""

import importlib
import importlib.util
import os
import sys


def main() -> None:
    here = os.path.dirname(os.path.abspath(__file__))
    if sys.path and os.path.realpath(sys.path[0]) == os.path.realpath(here):
        del sys.path[0]
    name = "_msconform_worker"
    spec = importlib.util.spec_from_file_location(name, os.path.join(here, "__init__.py"))
    assert spec is not None
    sys.modules[name] = importlib.util.module_from_spec(spec)
    importlib.import_module(name + ".serve").serve(sys.argv.pop())


if __name__ == "__main__":
    main()
