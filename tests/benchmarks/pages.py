"""The benchmark report: JSON, a table and a chart."""

import html
import json
import re
from typing import NamedTuple

from msconform.files.writing import write_atomically

CALLS = {
    "set": [
        "set_context(mode=0)",
        "set_context(mode=1)",
        "set_context(jit_syntax_level=2)",
        "set_context(support_binary=False)",
        'set_context(exec_order="dfs")',
        'set_context(compile_cache_path="cache")',
        'set_context(jit_config={"jit_level": "O1"})',
    ],
    "get": [
        f'get_context("{key}")'
        for key in ("mode", "device_target", "device_id", "max_call_depth", "jit_config")
    ],
    "notices": [
        "set_context(max_call_depth=2000)",
        "set_context(check_bprop=False)",
        "set_context(op_timeout=60)",
    ],
}


class Row(NamedTuple):
    what: str
    group: str
    ours: str
    beside: str
    wording: str  # "faster" and "less" divide beside by ours; anything else, ours by beside
    target: float = 0
    field: str = "median"


ROWS = [
    Row("set_context: reference / {subject}", "set", "ours", "beside", "faster", 10),
    Row("get_context: reference / {subject}", "get", "ours", "beside", "faster", 10),
    Row("set_context with a notice: reference / {subject}", "notices", "ours", "beside", "faster"),
    Row("Import time: reference / {subject}", "import", "ours", "beside", "less", 30),
    Row("Import memory: reference / {subject}", "import", "ours", "beside", "less", 30, "mib"),
    Row("A case on {subject}: whole run / new process", "subject-run", "-j 1", "--no-fork", "faster", 50),
    Row("A case on {subject}: two workers / one", "subject-run", "-j 2", "-j 1", "faster", 1.6),
    Row("A case on the reference: whole run / bare loop", "overhead", "ours", "beside", "as long", 2),
    Row("A run on the reference: ten times the cases / the usual", "scaling", "x10", "x1", "as long", 11),
]


class Figure(NamedTuple):
    row: Row
    what: str
    ours: float
    beside: float

    @property
    def more_is_better(self):
        return self.row.wording in ("faster", "less")

    @property
    def ratio(self):
        return self.beside / self.ours if self.more_is_better else self.ours / self.beside

    @property
    def margin(self):
        """1 or more if the target is met."""
        return self.ratio / self.row.target if self.more_is_better else self.row.target / self.ratio

    @property
    def result(self):
        return f"{self.ratio:.{2 if self.ratio < 3 else 1}f} times {self.row.wording}"

    @property
    def target(self):
        return (
            f"at {'least' if self.more_is_better else 'most'} {self.row.target:g}"
            if self.row.target
            else "none"
        )

    @property
    def verdict(self):
        return "" if not self.row.target else "met" if self.margin >= 1 else "missed"


def _amount(value, field):
    units = [(1, "MiB")] if field == "mib" else [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")]
    size, unit = next((each for each in units if value >= each[0]), units[-1])
    return f"{value / size:#.3g}".rstrip(".") + f" {unit}"


def _figures(found):
    for row in ROWS:
        pair = [found.get((row.group, side)) for side in (row.ours, row.beside)]
        if all(pair):
            subject = pair[1]["extra_info"]["implementation"]
            name = re.sub(r"[^\w. -]", "_", f"{subject['name']} {subject.get('version', '')}".strip())
            values = ({**each["stats"], **each["extra_info"]}[row.field] for each in pair)
            yield Figure(row, row.what.format(subject=name), *values)


def _chart(figures):
    """A bar for each ratio, scaled so that every target stands on one line."""
    left, unit, step = 16, 150, 46
    height = step * len(figures) + 50
    parts = [f'<rect width="760" height="{height}" fill="#fff"/>']
    for index, figure in enumerate(figures):
        top, width = 34 + index * step, min(figure.margin, 3) * unit
        colour = "#2a7ab0" if figure.verdict == "met" else "#c2571a"
        label = f"{figure.result} ({figure.verdict}: {figure.target})"
        parts += [
            f'<text x="{left}" y="{top + 12}">{html.escape(figure.what)}</text>',
            f'<rect x="{left}" y="{top + 19}" width="{width:.0f}" height="16" fill="{colour}"/>',
            f'<path d="M{left + unit} {top + 16}v22" stroke="#111" stroke-width="2"/>',
            f'<text x="{left + max(width, unit) + 8:.0f}" y="{top + 32}" font-weight="600">{label}</text>',
        ]
    legend = "Longer is better. The mark is the target; bars stop at 3 times it."
    parts.append(f'<text x="{left}" y="20" fill="#555">{legend}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 {height}" width="760" role="img"'
        ' font-family="sans-serif" font-size="13">\n<title>Each ratio against its target</title>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def _page(figures, found, machine):
    rows = "\n".join(
        f"| {each.what} | {_amount(each.ours, each.row.field)} | {_amount(each.beside, each.row.field)}"
        f" | **{each.result}** | {each.target} | {each.verdict} |"
        for each in figures
    )
    large = found.get(("scaling", "x10"))
    peak = (
        f"\nThe tenfold run peaked at {large['extra_info']['mib']:.0f} MiB (target: under 500).\n"
        if large
        else ""
    )
    mixes = {name: ", ".join(f"`{text}`" for text in texts) for name, texts in CALLS.items()}
    cpu, profile = machine["cpu"], next(iter(found.values()))["extra_info"]["profile"]
    return f"""# Benchmarks

Made by `tox -e benchmark -- OPTIONS` ([how to run them](../../docs/benchmarks.md)), at profile {profile} and
level `exact`, on {cpu.get("count")} cores of {cpu.get("brand_raw")}, {machine["system"]},
Python {machine["python_version"]}. Each figure is a median, and each ratio comes from one run.
[benchmark.json](benchmark.json) has every round.

| What: first / second | First | Second | Ratio | Target | |
| --- | ---: | ---: | --- | --- | --- |
{rows}
{peak}
![Each ratio against its target](ratios.svg)

## Method

- **Calls.** A round is a batch, timed inside the worker. Keys that the profile lacks are dropped.
  - Setting, with nothing logged: {mixes["set"]}.
  - Reading: {mixes["get"]}.
  - With a deprecation notice (from 2.5 on), which goes to a pipe: {mixes["notices"]}.
- **Import.** The time and the growth of resident memory in a new interpreter, with cached bytecode.
- **A whole run.** The wall-clock time of `msconform run`, start-up included, over the cases that apply.
- **A new process.** Single cases under `--no-fork`.
- **The bare loop.** A fork, a scratch folder, one call and a reply, without start-up.
- **Ten times the cases.** The suite is built and run ten times over in one run, with one report.
"""


def write(data, folder):
    data["machine_info"]["node"] = ""
    data["machine_info"]["cpu"].pop("flags", None)
    data["commit_info"] = {"id": data.get("commit_info", {}).get("id")}
    found = {(each["group"], each["extra_info"]["side"]): each for each in data["benchmarks"]}
    if not found:
        return
    figures = list(_figures(found))
    write_atomically(folder / "benchmark.json", json.dumps(data, indent=1, default=str) + "\n")
    write_atomically(folder / "README.md", _page(figures, found, data["machine_info"]))
    write_atomically(folder / "ratios.svg", _chart([each for each in figures if each.row.target]))
