"""The page of upstream's errata."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msconform.contract import words
from msconform.contract.releases import span
from msconform.contract.rules import WrittenRule
from msconform.engine import results
from msconform.reporting import reproducer

from .confirmation import REAL, SIMULATED, TAG, Confirmations

_KINDS = {"docs": ("Where the docs and the code disagree", "Documented"), "bug": ("Plain bugs", "Intended")}
_EVIDENCE = {
    REAL: "seen on a real build",
    SIMULATED: "seen on a real build with a simulated device",
    TAG: "seen in [a run of the tag's source](evidence.md#runs-of-the-tags), not on a build",
}


def _entry(written: WrittenRule, label: str, confirmations: Confirmations) -> Iterator[str]:
    rule = written.rule
    assert rule.erratum
    profiles = written.profiles()
    cases = list(written.cases(profiles[-1], "exact"))
    case = next((case for case in cases if any(step.documented for step in case.steps)), cases[0])
    evidence = _EVIDENCE.get(confirmations.status(case, profiles[-1]), "only read from source")
    yield f"### {rule.id}\n"
    yield f"- **Actual:** {rule.statement}"
    yield f"- **{label}:** {rule.erratum['documented']}"
    yield f"- **Releases:** {span(profiles)}; {evidence}."
    yield f"- **Source:** {words.source(rule.source)}\n"
    yield f"```python\n{reproducer.script(results.describe(case), 'mindspore')}\n```\n"


def page(rules: Sequence[WrittenRule], confirmations: Confirmations) -> str:
    lines = [
        "# Upstream's errata\n",
        "Made from the rules by `tox -e reports`. Each script shows what the last release in its range does.",
        "The reference does the same. Level `core` also accepts the documented outcome, if a case has one.\n",
    ]
    for kind, (title, label) in _KINDS.items():
        lines.append(f"## {title}\n")
        for written in rules:
            if written.rule.erratum and written.rule.erratum["kind"] == kind:
                lines += _entry(written, label, confirmations)
    return "\n".join(lines)
