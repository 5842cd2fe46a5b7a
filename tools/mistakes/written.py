"""Try the mistakes that a model wrote, one at a time: first with the cases, and then with the fuzzer."""

from __future__ import annotations

import contextlib
import itertools
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from msconform.engine import Options, Run
from msconform.engine.known import Known
from msconform.fuzz.campaign import Campaign
from msconform.fuzz.generate import sequences

from . import sets  # noqa: F401 (they register their mistakes)
from .campaign import make_importable
from .planting import WRITTEN

SEQUENCES = 2_000
_SEED = 0


class Catch(TypedDict, total=False):
    """Empty if the mistake was missed."""

    case: str
    sequences: int  # how many the fuzzer needed, if no case caught it


def _options(name: str) -> Options:
    make_importable()
    os.environ["WRITTEN_MISTAKE"] = name
    adapter = str(Path(__file__).with_name("written_adapter.py"))
    return Options(adapter=adapter, profile=WRITTEN[name].profile, level="exact", jobs=1)


def by_a_case(name: str, start: str = "") -> Catch:
    """Try the cases whose ids begin so. The reference passes them all, so any failure is the mistake's."""
    with Run(_options(name)) as run:
        cases = [case for case in run.cases if case.id.startswith(start) and not case.watches_import]
        failed = (each for each in run.results(cases) if each["outcome"] != "pass" and "instead" in each)
        return next((Catch(case=each["id"]) for each in failed), Catch())


def _by_the_fuzzer(name: str) -> Catch:
    options = _options(name)
    with Run(options) as tested, Run(replace(options, adapter=None)) as right, ThreadPoolExecutor(1) as pool:
        campaign = Campaign(tested, right, Known(), pool)
        with contextlib.closing(sequences(campaign.corpus, campaign.can_run, _SEED)) as stream:
            for sequence in itertools.takewhile(lambda _: len(campaign.digests) < SEQUENCES, stream):
                if campaign.try_sequence(sequence):
                    return Catch(sequences=len(campaign.digests))
    return Catch()


def catch(name: str) -> Catch:
    return by_a_case(name) or _by_the_fuzzer(name)
