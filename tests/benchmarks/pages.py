"""The benchmark report: JSON, a table and a chart."""

import json
import math

from tests.benchmarks.figures import GROUPS, amount

from msconform.files.writing import write_atomically

_METHODS = {
    "import": "The time and the growth of resident memory in a new interpreter, with cached bytecode.",
    "whole-run": "The wall-clock time of `msconform run --level exact`, with its start-up and its cases about"
    " the import, over the number of cases that can run. The import is timed as above.",
    "harness": "The wall-clock time of a whole `msconform` process on the reference, at the default profile"
    " and level and with a filled cache. That of a run is divided by its cases. A turn of the bare loop is a"
    " fork, a scratch folder, one call and a reply, without start-up.",
    "scaling": "One run and one report, of the default cases and of ten copies of them.",
}
_IN_THE_WORKER = "A round is a batch of calls, timed inside the worker"
_FROM_OUTSIDE = (
    "The command lacks the hook `timing`, so both sides are timed from outside: a case of many calls, less a"
    " case of one. The time includes the protocol and each worker's observing"
)


def _chart(figures):
    """A bar for each ratio, from a mark for its target, or else for "equal". The scale is logarithmic."""
    middle, step, parts = 380, 46, []
    for index, figure in enumerate(figures):
        factor = figure.margin if figure.row.target else 1 if figure.is_noise else figure.advantage
        top, length = 34 + index * step, max(-340, min(math.log10(factor) * 340, 340))
        colour = "#2a7ab0" if factor >= 1 else "#c2571a"
        parts += [
            f'<text x="16" y="{top + 12}">{figure.sentence}</text>',
            f'<rect x="{middle + min(length, 0):.0f}" y="{top + 19}" width="{abs(length):.0f}" height="16"'
            f' fill="{colour}"/>',
            f'<path d="M{middle} {top + 16}v22" stroke="#111" stroke-width="2"/>',
        ]
    mark = "the target" if any(figure.row.target for figure in figures) else "a tie"
    legend = (
        f"The mark is {mark}. Better is to the right, on a logarithmic scale that ends at a factor of 10."
    )
    width, height = max([760, *(7 * len(figure.sentence) for figure in figures)]), step * len(figures) + 50
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" role="img"'
        ' font-family="sans-serif" font-size="13">\n<title>The ratios</title>\n'
        f'<rect width="{width}" height="{height}" fill="#fff"/>\n'
        f'<text x="16" y="20" fill="#555">{legend}</text>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def _table(figures):
    targets = any(figure.row.target for figure in figures)
    rows = [["What", "Ratio", "Of", "Beside", "Target"], ["---"] * 5]
    for figure in figures:
        sides = (
            f"{side.name}: {amount(side.median, figure.row.field)}" for side in (figure.side, figure.beside)
        )
        rows.append([figure.what, f"**{figure.result}**", *sides, figure.target if figure.row.target else ""])
    return "\n".join(f"| {' | '.join(row if targets else row[:-1])} |" for row in rows)


def _method(group, info):
    if group in _METHODS:
        peak = f" The larger peaked at {max(info['mib']):.0f} MiB." if info["side"] == "x10" else ""
        return _METHODS[group] + peak
    timed, dropped = (", ".join(f"`{text}`" for text in info[name]) for name in ("calls", "dropped"))
    how = _IN_THE_WORKER if info["in_worker"] else _FROM_OUTSIDE
    return f"{how}: {timed}." + (f" Left out, since one side refuses them: {dropped}." if dropped else "")


def _page(data, figures):
    machine, infos = data["machine_info"], {each["group"]: each["extra_info"] for each in data["benchmarks"]}
    methods = "\n".join(f"- **{GROUPS[group]}.** {_method(group, info)}" for group, info in infos.items())
    cpu, profile = machine["cpu"], next(iter(infos.values()))["profile"]
    return f"""# Benchmarks

{_table(figures)}

Each ratio is of two medians, and ± is its standard deviation. The two sides took turns in one run.
"No difference" means that the medians are within 5%, or within their deviations while the rounds overlap.
[benchmark.json](benchmark.json) has every round.

Made by `tox -e benchmark -- OPTIONS` (see `docs/benchmarks.md`), at profile {profile}, on
{cpu.get("count")} cores of {cpu.get("brand_raw")}, {machine["system"]}, Python {machine["python_version"]}.

![The ratios](ratios.svg)

## Method

{methods}
"""


def write(data, figures, folder):
    data["machine_info"]["node"] = ""
    data["machine_info"]["cpu"].pop("flags", None)
    data["commit_info"] = {"id": data.get("commit_info", {}).get("id")}
    write_atomically(folder / "benchmark.json", json.dumps(data, indent=1, default=str) + "\n")
    write_atomically(folder / "README.md", _page(data, figures))
    write_atomically(folder / "ratios.svg", _chart([each for each in figures if each.row.target] or figures))
