"""Why each known survivor is not worth a case: `survivors.yaml`."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import yaml

FILE = Path(__file__).with_name("survivors.yaml")
KINDS = {
    "equivalent": "No caller can notice the change",
    "left-out": "The change shows only in what the contract leaves out",
    "out-of-reach": "A caller could notice, but no case can arrange or observe it",
    "gap": "A case could catch it, and none does yet",
}


class Reason(NamedTuple):
    kind: str
    reason: str


def load(path: Path = FILE) -> dict[str, Reason]:
    """The reason for each mutant's id."""
    found: dict[str, Reason] = {}
    for group in yaml.safe_load(path.read_text("utf-8")):
        if group["kind"] not in KINDS:
            raise ValueError(f"{path}: {group['kind']!r} is no kind; choose from {', '.join(KINDS)}")
        for mutant in group["mutants"]:
            if mutant in found:
                raise ValueError(f"{path}: {mutant} is listed twice")
            found[mutant] = Reason(group["kind"], group["reason"])
    return found
