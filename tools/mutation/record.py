"""The JSON record of a run. The page is rendered from it alone."""

from __future__ import annotations

import hashlib
import json
import os
import platform
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from .campaign import Campaign
from .mutants import Mutant
from .reasons import Reason
from .search import Lead
from .trial import FAILED, SURVIVED, TIMEOUT, UNIMPORTABLE, Verdict

Record = dict[str, Any]
OUTCOMES = (FAILED, UNIMPORTABLE, TIMEOUT, SURVIVED)


def summary(entries: Sequence[Record]) -> Record:
    """A timeout is not counted as caught."""
    counts = Counter(entry["outcome"] for entry in entries)
    caught = counts[FAILED] + counts[UNIMPORTABLE]
    return {"mutants": len(entries), "caught": caught, **{name: counts[name] for name in OUTCOMES}}


def entry(mutant: Mutant, verdict: Verdict) -> Record:
    found: Record = {"id": mutant.id, "operator": mutant.operator, "outcome": verdict.outcome}
    if verdict.outcome == FAILED and verdict.lead:
        return {**found, **verdict.lead._asdict()}
    return {**found, "line": mutant.line}


def explain(record: Record, reasons: Mapping[str, Reason]) -> None:
    """Give each survivor the reason that is listed for it today."""
    for mutant in record["mutants"]:
        for name in Reason._fields:
            mutant.pop(name, None)
        if mutant["outcome"] == SURVIVED and mutant["id"] in reasons:
            mutant.update(reasons[mutant["id"]]._asdict())


def _digest(package: Path) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(package.rglob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:12]


def assemble(campaign: Campaign, entries: Sequence[Record], **facts: object) -> Record:
    return {
        "format": 1,
        **facts,
        "reference": _digest(campaign.package),
        "tools": {"Python": platform.python_version(), "cosmic-ray": metadata.version("cosmic_ray")},
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        "cases": {profile: len(found.passing) for profile, found in campaign.baselines.items()},
        "unusable": {
            profile: found.failing for profile, found in campaign.baselines.items() if found.failing
        },
        "summary": summary(entries),
        "mutants": list(entries),
    }


def continued(earlier: Record, later: Record) -> Record:
    """A whole run, with new verdicts on what it did not catch. Both must be of the same reference."""
    tried = {it["id"]: it for it in later["mutants"]}
    entries = [tried.get(it["id"], it) for it in earlier["mutants"]]
    sums = {name: earlier[name] + later[name] for name in ("seconds", "processor_seconds")}
    first = earlier.get("caught_at_first", earlier["summary"]["caught"])
    kept = {"complete": True, "hinted": earlier["hinted"], "caught_at_first": first}
    return {**later, **sums, **kept, "summary": summary(entries), "mutants": entries}


def killers(record: Record) -> dict[str, Lead]:
    return {it["id"]: Lead(it["profile"], it["case"]) for it in record["mutants"] if "case" in it}


def read(path: Path) -> Record:
    return dict(json.loads(path.read_text("utf-8")))


def write(record: Record, path: Path) -> None:
    """One mutant a line, so that two runs can be compared with diff."""
    head = json.dumps({**record, "mutants": []}, indent=2).removesuffix("[]\n}")
    rows = ",\n".join(f"    {json.dumps(mutant)}" for mutant in record["mutants"])
    path.write_text(f"{head}[\n{rows}\n  ]\n}}\n", "utf-8")
