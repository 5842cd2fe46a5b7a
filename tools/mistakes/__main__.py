"""Count the wrapped mistakes that the cases catch: ``python -m tools.mistakes``."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from msconform.files.writing import write_atomically

from . import page, written
from .campaign import open_run, verdict
from .catalogue import Catalogue
from .planting import WRITTEN

_REPORT = Path(__file__).parents[2] / "reports" / "mistakes"
_PROFILE = "2.6"  # the last release with the offload functions, and it has the newer setters
_TARGET = 0.99


def _derived(options: argparse.Namespace) -> dict[str, Any]:
    catalogue = Catalogue(options.profile)
    mutants = [each for each in catalogue.mutants() if options.k in f"{each.family}: {each.name}"]
    families: dict[str, Counter[str]] = {}
    missed = []
    with (
        open_run(options.profile, "exact", options.module, options.jobs) as run,
        ThreadPoolExecutor(options.jobs) as pool,
    ):
        verdicts = pool.map(partial(verdict, run, reads=catalogue.reads(), lessons={}), mutants)
        for mutant, found in tqdm(
            zip(mutants, verdicts), total=len(mutants), unit=" mistakes", mininterval=10
        ):
            families.setdefault(mutant.family, Counter())[found.outcome] += 1
            if found.outcome == "missed":
                missed.append(mutant.name)
                tqdm.write(f"missed: {mutant.name}")
    return {"profile": options.profile, "families": families, "missed": missed}


def _written(options: argparse.Namespace) -> dict[str, written.Catch]:
    """These are planted in the reference only."""
    names = [name for name in WRITTEN if options.k in name and not options.module]
    caught = {}
    with ProcessPoolExecutor(options.jobs) as pool:
        for name, catch in zip(names, pool.map(written.catch, names)):
            caught[name] = catch
            print(f"{name}: {page.how_caught(catch)}", flush=True)
    return caught


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.mistakes", description=__doc__)
    parser.add_argument("-k", default="", metavar="TEXT", help="only the mistakes with this in their name")
    parser.add_argument("--module", help="wrap this module and not the reference")
    parser.add_argument("--profile", default=_PROFILE, help="default: %(default)s")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count() or 1, metavar="N")
    options = parser.parse_args()
    record = {"format": 2, **_derived(options), "written": _written(options)}
    if not options.k and not options.module and options.profile == _PROFILE:
        write_atomically(_REPORT / "mistakes.json", json.dumps(record, indent=2) + "\n")
        write_atomically(_REPORT / "README.md", page.render(record))
    caught, noticeable = page.score(record)
    print(f"{caught} of {noticeable} noticeable mistakes caught")
    return int(caught < _TARGET * noticeable or not all(record["written"].values()))


if __name__ == "__main__":
    sys.exit(main())
