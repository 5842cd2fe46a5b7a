"""Run ``python -m tools.replacements PROFILE PYTHON`` at the top of a checkout. PYTHON has that MindSpore."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
from pathlib import Path
from typing import Any

from msconform.contract import releases
from msconform.files import resources
from msconform.files.writing import write_atomically

from .trials import Trial, faults, trials


def _changes(state: dict[str, Any], start: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in state.items() if value != start.get(name)}


def run(tried: list[Trial], python: str) -> tuple[str, dict[str, Any]]:
    """The build's version, and the result of each trial."""
    requests = [
        {"key": trial.key.path[-1], "setup": trial.setup, "program": program, "read": trial.read}
        for trial in tried
        for program in ("pass", trial.old, trial.new)
    ]
    printed = subprocess.run(
        [python, Path(__file__).with_name("probe.py"), resources.WORKER / "adapters" / "real_mindspore.py"],
        input=json.dumps(requests).encode(),
        env={"PATH": os.environ["PATH"]},
        stdout=subprocess.PIPE,
        check=True,
    ).stdout
    version, *states = map(json.loads, printed.splitlines())
    return version, {
        trial.id: {
            "program": trial.new,
            "simulated": trial.is_simulated,
            "old": _changes(old, start),
            "new": _changes(new, start),
        }
        for trial, start, old, new in zip(tried, states[::3], states[1::3], states[2::3])
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profile", choices=releases.Range("2.7.0").profiles())
    parser.add_argument("python")
    options = parser.parse_args()
    tried = list(trials(options.profile))
    version, results = run(tried, options.python)
    if version != releases.version_of(options.profile):
        parser.error(f"{options.python} has MindSpore {version}")
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(result)}" for name, result in results.items())
    write_atomically(Path(f"reports/replacements/mindspore-{options.profile}.json"), f"{{\n{lines}\n}}\n")
    found = [f"{trial.id}: {fault}" for trial in tried for fault in faults(trial, results[trial.id])]
    simulated = sum(trial.is_simulated for trial in tried)
    print(*found, f"{len(tried)} trials, {simulated} on a simulated device; {len(found)} faults", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    raise SystemExit(main())
