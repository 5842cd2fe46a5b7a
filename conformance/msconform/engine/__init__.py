"""The engine: a plain library that sends cases to a worker and judges what comes back.

>>> with Run(Options(module="my_context")) as run:      # doctest: +SKIP
...     report = run.report(list(run.results()))
"""

from .implementation import Implementation
from .options import Options
from .run import Run

__all__ = ["Implementation", "Options", "Run"]
