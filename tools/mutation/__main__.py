"""Mutate a copy of the reference, and count the mutants that the conformance cases catch."""

from __future__ import annotations

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from . import mutants, page, reasons, record
from .campaign import Campaign
from .record import Record
from .trial import SURVIVED, TIMEOUT

_ROOT = Path(__file__).resolve().parents[2]
_REPORT = _ROOT / "reports" / "mutation"
_RECORD = "mutation.json"
_TARGET = 95  # per cent


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tools.mutation", description=__doc__)
    add = parser.add_argument
    add("-k", metavar="TEXT", action="append", help="only the mutants whose id contains this; repeatable")
    add("--sample", type=int, metavar="N", help="only so many mutants, drawn with a fixed seed")
    add(
        "--survivors",
        action="store_true",
        help="only those that the earlier run did not catch; on the same reference, that run is updated",
    )
    add(
        "--earlier", type=Path, default=_REPORT / _RECORD, metavar="FILE", help="the record of an earlier run"
    )
    add("--fresh", action="store_true", help="do not try the earlier run's catching cases first")
    add("--report", type=Path, metavar="DIR", help="default: reports/mutation, if every mutant is run")
    add("--render", action="store_true", help="run nothing: rewrite the earlier report with today's reasons")
    add("-j", "--jobs", type=int, default=os.cpu_count() or 1, metavar="N")
    return parser


def _run(options: argparse.Namespace, earlier: Record, folder: Path) -> Record:
    started = time.monotonic()
    campaign = Campaign(_ROOT / "reference" / "mscontext", folder, options.jobs)
    every = mutants.find(campaign.package)
    caught = {it["id"] for it in earlier["mutants"] if it["outcome"] not in (SURVIVED, TIMEOUT)}
    chosen = [it for it in every if any(text in it.id for text in options.k or [""])]
    chosen = [it for it in chosen if not (options.survivors and it.id in caught)]
    if options.sample is not None:
        drawn = random.Random(0).sample(range(len(chosen)), max(0, min(options.sample, len(chosen))))
        chosen = [chosen[index] for index in sorted(drawn)]
    if not chosen:
        sys.exit("no mutant was selected")
    hints = {} if options.fresh else record.killers(earlier)
    verdicts = list(tqdm(campaign.verdicts(chosen, hints), total=len(chosen), unit="mutant", mininterval=5))
    if false := campaign.false_witnesses(verdicts):
        sys.exit(f"no score: these cases caught a mutant, but fail without one too: {false}")
    return record.assemble(
        campaign,
        list(map(record.entry, chosen, verdicts)),
        complete=len(chosen) == len(every),
        total=len(every),
        sampled=options.sample is not None,
        hinted=sum(it.id in hints for it in chosen),
        jobs=options.jobs,
        seconds=round(time.monotonic() - started),
        processor_seconds=round(sum(os.times()[:4])),
    )


def _shortcomings(result: Record) -> list[str]:
    found = [
        f"survivor without a reason: {it['id']} (line {it['line']})"
        for it in result["mutants"]
        if it["outcome"] == SURVIVED and "reason" not in it
    ]
    found += [f"the unmutated reference fails at {name}: {ids}" for name, ids in result["unusable"].items()]
    if result["complete"] and result["summary"]["caught"] * 100 < _TARGET * result["total"]:
        found.append(f"the score is below {_TARGET}%")
    return found


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    if (options.survivors or options.render) and not options.earlier.is_file():
        parser.error(f"there is no earlier run at {options.earlier}")
    known = reasons.load()
    result = record.read(options.earlier) if options.earlier.is_file() else {"mutants": []}
    if not options.render:
        with tempfile.TemporaryDirectory(prefix="msconform-mutation-") as folder:
            earlier, result = result, _run(options, result, Path(folder))
        if options.survivors and earlier["complete"] and earlier["reference"] == result["reference"]:
            result = record.continued(earlier, result)
    record.explain(result, known)
    if report := options.report or (result["complete"] and _REPORT):
        report.mkdir(parents=True, exist_ok=True)
        record.write(result, report / _RECORD)
        (report / "README.md").write_text(page.render(result), "utf-8")
    shortcomings = _shortcomings(result)
    counts = result["summary"]
    totals = ", ".join(f"{counts[name]} {name}" for name in record.OUTCOMES)
    print(*shortcomings, f"{page.percent(counts['caught'], counts['mutants'])} caught: {totals}", sep="\n")
    return 1 if shortcomings else 0


if __name__ == "__main__":
    sys.exit(main())
