"""Which measurements are compared, the targets for this project's own speed, and each ratio in words."""

import re
from typing import NamedTuple

GROUPS = {
    "set": "set_context",
    "get": "get_context",
    "notices": "set_context of a key that 2.5 deprecates",
    "import": "The import",
    "subject-run": "A case of a long run",
    "overhead": "A case on the reference",
    "one-case": "A run of one case",
    "scaling": "A run on the reference",
}
#: A run of one case took msconform 0.1 this many times as long as `measure.YARDSTICK`.
#: docs/benchmarks.md has the method.
RELEASE_0_1_IN_YARDSTICKS = 7.9

FASTER, LESS, AS_LONG = ("faster", "slower"), ("less", "more"), ("as long", "as long")


class Row(NamedTuple):
    """Says of one side of a group how it compares with another."""

    group: str
    side: str
    beside: str
    words: tuple = FASTER  # for a side with the lower figure, and with the higher
    target: float = 0
    field: str = "median"


WITH_MINDSPORE = [
    Row("set", "ours", "beside", target=15),
    Row("get", "ours", "beside", target=10),
    Row("notices", "ours", "beside"),
    Row("import", "ours", "beside", target=100),
    Row("import", "ours", "beside", LESS, 30, "mib"),
    Row("subject-run", "-j 1", "--no-fork", target=50),
    Row("subject-run", "-j 2", "-j 1", target=1.6),
]
HARNESS = [
    Row("overhead", "default", "bare", AS_LONG, 1.5),
    Row("overhead", "-j 1", "bare", AS_LONG, 2),
    Row("one-case", "now", "0.1", target=2.5),
    Row("scaling", "x10", "x1", AS_LONG, 11),
]


def plain(name):
    """An implementation's name without anything that Markdown, SVG or a terminal would act on."""
    return re.sub(r"[^\w.,+ -]", "_", name)[:80]


def amount(value, field="median"):
    units = [(1, "MiB")] if field == "mib" else [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")]
    size, unit = next((each for each in units if value >= each[0]), units[-1])
    return f"{value / size:.{0 if value >= 100 * size else 1 if value >= 10 * size else 2}f} {unit}"


class Side(NamedTuple):
    name: str
    value: float


class Figure(NamedTuple):
    row: Row
    side: Side
    beside: Side

    @property
    def what(self):
        return "Memory of the import" if self.row.field == "mib" else GROUPS[self.row.group]

    @property
    def advantage(self):
        """Above 1 if the first side is the better."""
        return self.beside.value / self.side.value

    @property
    def margin(self):
        """1 or more if the target is met."""
        return self.advantage * (self.row.target if self.row.words == AS_LONG else 1 / self.row.target)

    @property
    def result(self):
        """Such as ``2.08 times slower``: only "as long" goes with a number below 1."""
        better = self.advantage >= 1 and self.row.words != AS_LONG
        ratio = self.advantage if better else 1 / self.advantage
        return f"{ratio:.{2 if ratio < 3 else 1}f} times {self.row.words[not better]}"

    @property
    def target(self):
        bound = "at most" if self.row.words == AS_LONG else "at least"
        return f"{bound} {self.row.target:g}: {'met' if self.margin >= 1 else 'missed'}"

    @property
    def sentence(self):
        side, beside = (f"{each.name} ({amount(each.value, self.row.field)})" for each in self[1:])
        link = {FASTER: "is {} than", LESS: "needs {} than", AS_LONG: "takes {} as"}[self.row.words]
        target = f"; target {self.target}" if self.row.target else ""
        return f"{self.what}: {side} {link.format(self.result)} {beside}{target}"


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
    if yardstick := found.get(("one-case", "yardstick")):
        scaled = yardstick["median"] * RELEASE_0_1_IN_YARDSTICKS
        found.setdefault(("one-case", "0.1"), {"name": "msconform 0.1, scaled", "median": scaled})
    figures = []
    for row in _rows(kind):
        pair = [found.get((row.group, side)) for side in (row.side, row.beside)]
        if all(each and each[row.field] > 0 for each in pair):  # a tiny module may add no memory at all
            figures.append(Figure(row, *(Side(each["name"], each[row.field]) for each in pair)))
    return figures
