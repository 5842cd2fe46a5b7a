"""Check every citation against upstream's source: ``python -m tools.evidence.citations GIT_DIR WHEELS``."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator
from typing import NamedTuple

from msconform.contract import api, rules
from msconform.contract.keys import Source
from msconform.contract.releases import PROFILES, resolve

from ..upstream import Upstream, add_arguments


class Citation(NamedTuple):
    owner: str  # the id of a rule, or the name of a function or key
    source: Source
    profiles: tuple[str, ...]  # where the owner holds
    key: str | None = None  # a word that the file must have


def citations() -> Iterator[Citation]:
    for written in rules.load():
        yield Citation(written.rule.id, written.rule.source, tuple(written.profiles()))
    for name in dict.fromkeys(name for profile in PROFILES for name in api.keys(profile)):
        history = api.history(name)
        for source in {str(key.source): key.source for key in history.values()}.values():
            yield Citation(name, source, tuple(history), name.rpartition(".")[2])


def problem_in_itself(citation: Citation) -> str | None:
    """What is wrong with a citation, as far as that shows without upstream's source."""
    source = citation.source
    release = source.get("tag") or source.get("build")
    if not release or "file" not in source:
        return None if "url" in source else "it names no release and file"
    profile, notice = resolve(release)
    if notice or profile not in citation.profiles:
        return f"it does not hold in {release}"
    if source["file"].endswith(".py") and source["file"].startswith("mindspore/python/") != ("tag" in source):
        return "a tag keeps its Python under mindspore/python/, and a build does not"
    return None


def problem_upstream(citation: Citation, code: Upstream) -> str | None:
    source = citation.source
    if "file" not in source:
        return None
    file = source["file"]
    text = code.tagged(source["tag"], file) if "tag" in source else code.built(source["build"], file)
    if text is None:
        return f"there is no {file}"
    if symbol := source.get("symbol"):
        name = re.escape(re.split(r"\.|::", symbol)[-1])
        defined = rf"(def|class) {name}\b|^\s*{name} = " if file.endswith(".py") else rf"\b{name}\b"
        if not re.search(defined, text, re.MULTILINE):
            return f"{file} does not define {symbol}"
    if citation.key and not re.search(rf"\b_?{re.escape(citation.key)}\b", text):
        return f"{file} does not mention {citation.key}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    code = Upstream(**vars(parser.parse_args()))
    problems = [(each.owner, problem_in_itself(each) or problem_upstream(each, code)) for each in citations()]
    wrong = [f"{owner}: {problem}" for owner, problem in problems if problem]
    print(*wrong, f"{len(wrong)} of {len(problems)} citations are wrong", sep="\n")
    return 1 if wrong else 0


if __name__ == "__main__":
    raise SystemExit(main())
