"""Look for a case that a mutant fails, the likeliest first."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Callable, NamedTuple, Optional

from msconform.contract.cases import Case
from msconform.contract.releases import version_of

from .baseline import Baseline
from .mutants import Mutant
from .picture import Picture
from .suites import Suite

_ROUNDS = (60, 100, 360)  # so many more cases of each profile in turn
_COMMON = 400  # a word in more cases than this points to none of them


class Lead(NamedTuple):
    profile: str
    case: str


Pictures = Callable[[str], Optional[Picture]]  # the mutant's, by profile; None if it cannot be imported


def _lost_values(original: list[str], mutated: list[str]) -> Iterator[str]:
    """The names and numbers that the mutant's data has fewer of, as a case at a bound would spell them."""
    for value in Counter(original) - Counter(mutated):
        if value.startswith(("0x", "-0x")):
            yield from (str(abs(int(value, 16) + offset)) for offset in (-1, 0, 1))
        else:
            yield value.strip("'")


def _candidates(mutant: Mutant, suite: Suite, baseline: Baseline, picture_of: Pictures) -> Iterator[int]:
    """Every case of a profile that the mutant could change.

    A case can differ only if it runs the mutated statement itself, or if an import that cases share runs it
    and leaves other data behind than the original. Data that is private to a function needs a call of it.
    """
    lines = {(mutant.file, number) for number in mutant.lines}
    reached: set[int] = set()
    lost: set[str] = set()
    if mutant.file not in baseline.imported or not baseline.at_import.isdisjoint(lines):
        original, mutated = baseline.after_import, picture_of(suite.profile) or Picture([], [])
        if original.shared != mutated.shared:
            reached.update(baseline.passing)
            lost.update(_lost_values(original.shared, mutated.shared))
        for old, new in zip(original.private, mutated.private):
            if old.values != new.values:
                lines.update((old.file, number) for number in old.lines)
                lost.update(_lost_values(old.values, new.values))
    running = {number for line in lines for number in baseline.reach.get(line, ())}
    reached |= running
    scores: Counter[int] = Counter()
    for word in {*mutant.words, *lost}:
        weight = _COMMON * (_COMMON if word in lost else 1)  # a table's statement has every row's words
        for spelling in (word, f"{word}/"):
            if 0 < len(users := suite.mentions.get(spelling, set())) < _COMMON:
                scores.update(dict.fromkeys(users & reached, weight // len(users)))
    scores.update(
        number for number in list(scores) if suite.cases[number].id.endswith(("/default", "/absent"))
    )
    nearby = baseline.by_file.get(mutant.file, ())
    # Neighbours in a suite are alike, so ties are scattered.
    yield from sorted(reached, key=lambda n: (-scores[n], n not in running, n not in nearby, n * 7919 % 1009))


def leads(
    mutant: Mutant,
    suites: Mapping[str, Suite],
    baselines: Mapping[str, Baseline],
    picture_of: Pictures,
    hints: Sequence[Lead],
) -> Iterator[tuple[str, list[Case]]]:
    """The hints, then all candidates, as a profile and some of its cases at a time."""
    for hint in hints:
        yield hint.profile, [suites[hint.profile].cases[suites[hint.profile].numbers[hint.case]]]
    # A moved boundary changes a profile that its id names. The largest profiles have the most to go wrong.
    named = {name for name in suites if f'"{version_of(name)}"' in mutant.id}
    order = sorted(suites, key=lambda name: (name not in named, -len(suites[name].cases)))
    # Where the statement asks for the release, one and the same case can take another way in each.
    varies = not mutant.words.isdisjoint({"since", "before", "within"})
    met: set[int] = set()

    def queue(name: str) -> Iterator[int]:
        for number in _candidates(mutant, suites[name], baselines[name], picture_of):
            if varies or suites[name].contents[number] not in met:
                met.add(suites[name].contents[number])
                yield number

    queues = {name: queue(name) for name in order}
    for size in _ROUNDS:
        for profile, numbers in queues.items():
            if cases := [suites[profile].cases[number] for number in itertools.islice(numbers, size)]:
                yield profile, cases
