"""The variables' part of the coverage page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msconform.contract import mentions, rules, variables
from msconform.contract.releases import PROFILES, span
from msconform.contract.variables import Variable

HEAD = ["Profile", "Listed", "Listed, not read", "Read at import or in a call", "With a case", "No case"]


def acts_on_the_context(variable: Variable) -> bool:
    return variable.is_read and not {"import", "call"}.isdisjoint(variable.stages)


def uncovered(profile: str) -> list[str]:
    """The variables that are read at import or in a context call, and that no case sets or expects."""
    cases = (case for rule in rules.load() for case in rule.cases(profile, "exact"))
    used = set().union(*map(mentions.variables, cases))
    return [
        name for name, each in variables.of(profile).items() if acts_on_the_context(each) and name not in used
    ]


def rows(profiles: Sequence[str]) -> Iterator[list[object]]:
    for profile in profiles:
        known = variables.of(profile).values()
        listed = [each for each in known if profile in each.listed_in]
        required = sum(map(acts_on_the_context, known))
        unread = sum(not each.is_read for each in listed)
        later = sum(each.is_read and not acts_on_the_context(each) for each in listed)
        yield [profile, len(listed), unread, required, required - len(uncovered(profile)), later]


def _without_a_case() -> Iterator[str]:
    for name in sorted(variables.of(PROFILES[0])):
        history = variables.history(name)
        later = [profile for profile, each in history.items() if not acts_on_the_context(each)]
        if later and history[later[0]].listed_in:
            yield f"`{name}`" + ("" if len(later) == len(history) else f" ({span(later)})")


def section(table: str) -> str:
    """``table`` is `HEAD` and `rows` in Markdown."""
    return f"""## Environment variables

`schemas/variables/` holds every variable in upstream's lists, and some that only the source names. Each one
that is read at import or in a context call has a case that sets or expects it.

{table}

The last column counts the listed variables that act only when a device is set up, when graphs, operators,
data pipelines or communication run, or when MindSpore is built. The schema holds their documented values.
These have no case: {", ".join(_without_a_case())}.
"""
