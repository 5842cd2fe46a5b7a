"""The ledger's part of the coverage page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from ..ledger.entries import CASES, ERRATUM, EXCUSES, RELEASES, Entry

STANDINGS = (CASES, ERRATUM, *EXCUSES)
HEAD = ["Release", "Sentences", *(each.replace("-", " ").capitalize() for each in STANDINGS)]


def counts(ledger: Sequence[Entry], release: str) -> Counter[str | None]:
    return Counter(entry.standing(release) for entry in ledger if release in entry.releases)


def rows(ledger: Sequence[Entry]) -> Iterator[list[object]]:
    for release in RELEASES:
        found = counts(ledger, release)
        yield [release, f"{sum(found.values()):,}", *(f"{found[each]:,}" for each in STANDINGS)]


def section(table: str, ledger: Sequence[Entry]) -> str:
    """``table`` is `HEAD` and `rows` in Markdown."""
    reasons = "\n".join(f"- **{title}:** {text}" for title, text in zip(HEAD[4:], EXCUSES.values()))
    return f"""## Documented sentences

[The ledger](../docs/evidence.md#the-ledger) has an entry for each of the {len(ledger):,} distinct sentences
in the API's docstrings and in upstream's list of variables. The entries are model-labelled. Each names the
cases that would fail if the sentence were broken, or an erratum, or one of these reasons for having neither.

{table}

{reasons}
"""
