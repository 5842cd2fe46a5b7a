"""Look for a case that a mutant fails, the likeliest first."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .baseline import Baseline
from .mutants import Mutant
from .screen import Screen
from .suites import Suite

_ROUNDS = (12, 150, None)  # so many more cases of each profile in turn
_COMMON = 400  # a word in more cases than this points to none of them


class Lead(NamedTuple):
    profile: str
    case: str


def _candidates(mutant: Mutant, suite: Suite, baseline: Baseline, screen: Screen) -> Iterator[int]:
    """Every case of a profile that the mutant could change.

    A case can differ only if it runs the mutated statement itself, or if the shared import runs it and
    leaves other data behind than the original does.
    """
    lines = [(mutant.file, number) for number in mutant.lines]
    reached = {number for line in lines for number in baseline.reach.get(line, ())}
    if not baseline.at_import.isdisjoint(lines) and screen.warm(suite.profile) != baseline.after_import:
        reached.update(baseline.passing)
    scores: Counter[int] = Counter()
    for word in mutant.words:
        if 0 < len(users := suite.mentions.get(word, set())) < _COMMON:
            scores.update(dict.fromkeys(users & reached, _COMMON // len(users)))
    # Neighbours in a suite are alike, so ties are scattered.
    yield from sorted(reached, key=lambda n: (-scores[n], suite.cases[n].watches_import, n * 7919 % 1009))


def leads(
    mutant: Mutant,
    suites: Mapping[str, Suite],
    baselines: Mapping[str, Baseline],
    screen: Screen,
    hints: Sequence[Lead],
) -> Iterator[Lead | str]:
    """The hints, then all candidates. A bare profile announces an import, which may be the mutant's end."""
    yield from hints
    queues = {name: _candidates(mutant, suite, baselines[name], screen) for name, suite in suites.items()}
    for size in _ROUNDS:
        for profile, queue in queues.items():
            yield profile
            for number in itertools.islice(queue, size):
                yield Lead(profile, suites[profile].cases[number].id)
