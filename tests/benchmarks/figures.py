"""Which measurements are compared, the targets for this project's own speed, and each ratio in words."""

import math
import re
import statistics
from typing import NamedTuple

GROUPS = {
    "set": "set_context",
    "get": "get_context",
    "notices": "set_context of a deprecated key",
    "import": "The import",
    "whole-run": "A whole run",
    "harness": "The harness",
    "scaling": "A longer run",
}
FASTER, LESS, AS_LONG = ("faster", "slower"), ("less", "more"), ("as long", "as long")
_LEAST_NOISE = 1.05  # two processes of the same program can differ by this much in every round


class Row(NamedTuple):
    """Says of one side of a group how it compares with another."""

    group: str
    side: str
    beside: str
    words: tuple = FASTER  # for a side with the lower figure, and with the higher
    target: float = 0
    field: str = "data"  # the seconds of each round, or "mib"


WITH_MINDSPORE = [
    Row("set", "ours", "beside", target=10),
    Row("get", "ours", "beside", target=10),
    Row("notices", "ours", "beside"),
    Row("import", "ours", "beside", target=50),
    Row("import", "ours", "beside", LESS, 30, "mib"),
    Row("whole-run", "-j 1", "import", target=60),
    Row("whole-run", "-j 2", "-j 1"),
]
HARNESS = [
    Row("harness", "default", "turn", AS_LONG, 0.6),
    Row("harness", "fork", "turn", AS_LONG, 2.1),
    Row("harness", "module", "turn", AS_LONG, 2.1),
    Row("harness", "one-case", "turn", AS_LONG, 250),
    Row("harness", "explain", "turn", AS_LONG),
    Row("scaling", "x10", "x1", AS_LONG, 11),
]


def plain(name):
    """An implementation's name without anything that Markdown, SVG or a terminal would act on."""
    return re.sub(r"[^\w.,+ -]", "_", name)[:80]


def amount(value, field="data"):
    units = [(1, "MiB")] if field == "mib" else [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")]
    size, unit = next((each for each in units if value >= each[0]), units[-1])
    return f"{value / size:.{0 if value >= 100 * size else 1 if value >= 10 * size else 2}f} {unit}"


class Rounds(NamedTuple):
    """What was measured of one side."""

    name: str
    values: list

    @property
    def median(self):
        return statistics.median(self.values)

    @property
    def deviation(self):
        return statistics.stdev(self.values) if len(self.values) > 1 else math.inf


class Figure(NamedTuple):
    row: Row
    side: Rounds
    beside: Rounds

    @property
    def what(self):
        return "Memory of the import" if self.row.field == "mib" else GROUPS[self.row.group]

    @property
    def advantage(self):
        """Above 1 if the first side is the better."""
        return self.beside.median / self.side.median

    @property
    def is_noise(self):
        """Whether the medians lie within the deviations of each other, and the sides' rounds overlap."""
        low, high = sorted((self.side, self.beside), key=lambda each: each.median)
        overlap = high.median - low.median <= low.deviation + high.deviation
        return high.median < low.median * _LEAST_NOISE or (overlap and min(high.values) <= max(low.values))

    @property
    def margin(self):
        """1 or more if the target is met."""
        return self.advantage * (self.row.target if self.row.words == AS_LONG else 1 / self.row.target)

    @property
    def result(self):
        """Such as ``2.08 ± 0.11 times slower``: only "as long" goes with a number below 1."""
        if self.is_noise:
            return "no difference"
        better = self.advantage >= 1 and self.row.words != AS_LONG
        ratio = self.advantage if better else 1 / self.advantage
        spread = ratio * math.hypot(*(each.deviation / each.median for each in (self.side, self.beside)))
        digits = 2 if ratio < 3 else 1 if ratio < 100 else 0
        return f"{ratio:.{digits}f} ± {spread:.{digits}f} times {self.row.words[not better]}"

    @property
    def target(self):
        bound = "at most" if self.row.words == AS_LONG else "at least"
        return f"{bound} {self.row.target:g}: {'met' if self.margin >= 1 else 'missed'}"

    @property
    def sentence(self):
        side, beside = (f"{each.name} ({amount(each.median, self.row.field)})" for each in self[1:])
        link = {FASTER: "is {} than", LESS: "needs {} than", AS_LONG: "takes {} as"}[self.row.words]
        compared = f"{side} {link.format(self.result)} {beside}"
        compared = f"no difference between {side} and {beside}" if self.is_noise else compared
        return f"{self.what}: {compared}" + (f"; target {self.target}" if self.row.target else "")


def _rows(kind):
    """Someone else's implementation comes first in each pair, and none of our targets is held against it."""
    if kind == "mindspore":
        return [*WITH_MINDSPORE, *HARNESS]
    rows = [row._replace(target=0) for row in WITH_MINDSPORE]
    if kind == "reference":
        return [*rows, *HARNESS]
    rows = [row._replace(side="beside", beside="ours") if row.side == "ours" else row for row in rows]
    return [*rows, *(row._replace(target=0) for row in HARNESS)]


def of(benchmarks, kind):
    """A figure for each pair that was measured. ``kind`` is as in conftest.py."""
    found = {
        (each["group"], each["extra_info"]["side"]): each["stats"] | each["extra_info"] for each in benchmarks
    }
    figures = []
    for row in _rows(kind):
        pair = [found.get((row.group, side)) for side in (row.side, row.beside)]
        if all(each and min(each[row.field]) > 0 for each in pair):  # a tiny module may add no memory at all
            figures.append(Figure(row, *(Rounds(each["name"], each[row.field]) for each in pair)))
    return figures
