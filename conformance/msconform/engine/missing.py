"""Report a missing function or key once, and not in each of the hundreds of cases that use it.

One case fails for it. The others are "blocked": they are not judged, and count as no pass.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Callable, NamedTuple

from ..contract.cases import Case
from ..contract.contents import Suite
from ..contract.suite import existence_id
from .records import Result

_TRIES = 4  # valid values that a key must refuse to count as missing


class Lack(NamedTuple):
    name: str
    case: str  # the id of the case that fails for it
    is_function: bool

    @property
    def reason(self) -> str:
        return f"needs {self.name}, which is missing; {self.case} fails for it"

    @property
    def unclaimed(self) -> str:
        return f"needs {self.name}, which is missing and not claimed"


class MissingParts:
    """``result_of`` runs a case, or gives its earlier result, or None if it cannot run here."""

    def __init__(self, suite: Suite, result_of: Callable[[Case], Result | None]) -> None:
        self._suite = suite
        self._result_of = result_of
        self._lacks: dict[str, Lack | None] = {}

    def _refusals(self, cases: Sequence[Case]) -> str | None:
        """The id of the first of these cases that can run, if all that are tried refuse their value."""
        refused: dict[str, str] = {}
        for case in cases:
            number = next(number for number, step in enumerate(case.steps) if step.accepts)
            if case.steps[number].text in refused or not (result := self._result_of(case)):
                continue
            if number >= len(result["observed"]) or "raised" not in result["observed"][number]:
                return None
            refused[case.steps[number].text] = case.id
            if len(refused) == _TRIES:
                break
        return next(iter(refused.values()), None)

    def _missing_key(self, names: Collection[str]) -> Lack | None:
        for name in names:
            if name not in self._lacks:
                case = self._refusals(self._suite.acceptance.get(name, ()))
                self._lacks[name] = Lack(name, case, False) if case else None
            if self._lacks[name]:
                return self._lacks[name]
        return None

    def missing_key(self, case: Case) -> Lack | None:
        """A missing key among the case's arguments. If there is one, the case need not be run."""
        return self._missing_key(self._suite.keys_passed.get(case.id, ()))

    def lack(self, case: Case, result: Result) -> Lack | None:
        """The function or key whose absence blocks a case that was run, if any.

        It blocks a case that passed, too: an implementation that refuses every value of a key it lacks
        also refuses the bad ones, for the wrong reason.
        """
        for step, observed in zip(case.steps, result["observed"]):
            if "missing" in observed and not step.expected.missing:
                function = (step.call or step.group[0]).function
                return Lack(function, existence_id(function), True)
        if lack := self.missing_key(case):
            return lack
        # A case that only reads a missing key is blocked if nothing else is wrong with it.
        reads = [self._suite.key_read_by(case.steps[each["step"]]) for each in result.get("problems", ())]
        lacks = [self._missing_key(names) for names in reads]
        return lacks[0] if lacks and all(lacks) else None
