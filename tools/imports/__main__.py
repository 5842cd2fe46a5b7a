"""Write the table of the modules and names that only some releases have: ``python -m tools.imports``."""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from msconform.contract import imports
from msconform.contract.releases import VERSIONS
from msconform.files.writing import write_atomically

from .. import upstream
from .release import Release
from .table import Build, Table

_TABLE = Path(__file__).parents[2] / "conformance" / "msconform" / "contract" / imports.FILE.name


def _probe(python: str) -> Build:
    with tempfile.TemporaryDirectory() as folder:
        argv = [python, "-I", str(Path(__file__).with_name("probe.py")), "names.json"]
        subprocess.run(argv, cwd=folder, check=True, capture_output=True)
        return dict(json.loads(Path(folder, "names.json").read_bytes()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.imports", description=__doc__)
    upstream.add_arguments(parser)
    parser.add_argument("builds", nargs="+", metavar="VERSION=PYTHON", help="each real build of a release")
    parser.add_argument(
        "--snapshot",
        required=True,
        metavar="VERSION=PYTHON",
        help="a build from about the time of a tag, which shows the modules that a tag's text lacks",
    )
    options = parser.parse_args()
    source = upstream.Upstream(options.git_dir, options.wheels)
    builds = {version: _probe(python) for version, python in (each.split("=", 1) for each in options.builds)}
    tag, python = options.snapshot.split("=", 1)
    texts = {version: source.modules(version) for version in VERSIONS}
    built = _probe(python).keys() - Release(texts[tag], ()).sources.keys()
    built |= {
        name for it, build in builds.items() for name in build.keys() - Release(texts[it], ()).sources.keys()
    }
    table = Table({version: Release(texts[version], built) for version in VERSIONS}, builds)
    rows = ",\n".join(f"{json.dumps(module)}: {json.dumps(entry)}" for module, entry in table.entries())
    write_atomically(_TABLE, f'{{"releases": {json.dumps(VERSIONS)}, "modules": {{\n{rows}\n}}}}\n')
    print(
        f"{len(table.hidden)} names of the real builds are not in their text:",
        *sorted({it for it, _ in table.hidden}),
    )


if __name__ == "__main__":
    main()
