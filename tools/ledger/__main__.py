"""List the sentences that the ledger lacks: ``python -m tools.ledger GIT_DIR WHEELS DOCS``."""

from __future__ import annotations

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..upstream import Upstream, add_arguments
from . import entries
from .entries import Entry
from .sentences import Sentence
from .upstream import Docs


def differences(release: str, sentences: Iterable[Sentence], ledger: Sequence[Entry]) -> Iterator[str]:
    """For a release that the ledger does not cover yet, these are the sentences that it adds."""
    found = {f"{each.place} {each.digest}": each.text for each in sentences}
    listed = {each.name for each in ledger if release in each.releases or release not in entries.RELEASES}
    yield from (
        f"{release}: no entry for {name}: {text}" for name, text in found.items() if name not in listed
    )
    if release in entries.RELEASES:
        yield from (f"{release}: no sentence for {name}" for name in sorted(listed - found.keys()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("docs", type=Path, help="a clone of upstream's docs")
    parser.add_argument("--release", action="append", help="by default, each one that the ledger covers")
    options = parser.parse_args()
    docs, ledger = Docs(Upstream(options.git_dir, options.wheels), options.docs), entries.load()
    releases = options.release or entries.RELEASES
    lines = [line for release in releases for line in differences(release, docs.sentences(release), ledger)]
    print(*lines, f"{len(lines)} differences from the ledger's {len(ledger)} entries", sep="\n")
    return 1 if lines else 0


if __name__ == "__main__":
    raise SystemExit(main())
