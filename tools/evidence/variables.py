"""The variables' part of the coverage page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msconform.contract import mentions, rules, variables

HEAD = ["Profile", "Listed", "Listed, not read", "Listed and read, in a case", "Listed and read, in no case"]


def _in_a_case(profile: str) -> set[str]:
    cases = (case for rule in rules.load() for case in rule.cases(profile, "exact"))
    return set().union(*map(mentions.variables, cases))


def uncovered(profile: str) -> list[str]:
    """The variables that are read at import or in a context call, and that no case sets or expects."""
    used = _in_a_case(profile)
    return [
        name
        for name, each in variables.of(profile).items()
        if each.is_read and {"import", "call"} & set(each.stages) and name not in used
    ]


def rows(profiles: Sequence[str]) -> Iterator[list[object]]:
    for profile in profiles:
        listed = [each for each in variables.of(profile).values() if profile in each.listed_in]
        read, used = {each.name for each in listed if each.is_read}, _in_a_case(profile)
        yield [profile, len(listed), len(listed) - len(read), len(read & used), len(read - used)]


def section(table: str) -> str:
    """``table`` is `HEAD` and `rows` in Markdown."""
    return f"""## Environment variables

`schemas/variables/` holds every variable in upstream's lists, and some that only the source names. Each one
that is read at import or in a context call has a case that sets or expects it, and so has each one whose
effect a [tiny job](../docs/jobs.md) shows. For the rest, the ledger gives the reason.

{table}
"""
