"""What decides whether an event happens, and what becomes of its errors."""

from __future__ import annotations

import builtins
import itertools
from collections.abc import Iterator
from functools import cached_property
from typing import Callable, NamedTuple

from ..files.source import Span

_NEAREST = 24  # so many conditions are compared, which keeps a long chain of them linear


class Test(NamedTuple):
    text: str
    operands: frozenset[str] = frozenset()  # the dotted names that it looks at
    about_version: bool = False  # it asks which release is installed
    is_flag: bool = False  # it looks at a name in which the script records what it has done


MAIN = "__name__ == '__main__'"


class Condition:
    """A test and its outcome, after those around and before it. The test is worked out when it is needed."""

    def __init__(self, parent: Condition | None, holds: bool, describe: Callable[[], Test]) -> None:
        self.parent = parent
        self.holds = holds
        self._describe = describe
        self._version: bool | None = None

    @cached_property
    def test(self) -> Test:
        return self._describe()

    def __iter__(self) -> Iterator[Condition]:
        condition: Condition | None = self
        while condition:
            yield condition
            condition = condition.parent

    def follows_version_test(self) -> bool:
        for each in reversed(list(itertools.takewhile(lambda each: each._version is None, self))):
            each._version = bool(each.parent and each.parent._version) or each.test.about_version
        return bool(self._version)


class Guards(NamedTuple):
    condition: Condition | None = None  # the innermost
    catches: frozenset[str] = frozenset()  # the names of the exceptions after which the program goes on
    must_fail: bool = False  # a test expects it to raise
    in_loop: bool = False
    repeat: str = ""  # in a loop's second round: "certain", or "possible" if there may be none
    callers: tuple[Span, ...] = ()  # the calls of the file's own functions that lead here, outermost first
    root: str = ""  # the function in which the path starts, if nothing in the file is seen to call it
    unused: str = ""  # why it does not happen at all, which turns its errors into notes

    def conditions(self) -> list[Condition]:
        """The nearest ones, innermost first."""
        return list(itertools.islice(self.condition or (), _NEAREST))

    @property
    def version_test(self) -> bool:
        return bool(self.condition and self.condition.follows_version_test())

    def under(self, describe: Callable[[], Test], holds: bool = True) -> Guards:
        return self._replace(condition=Condition(self.condition, holds, describe))

    def caught(self, exception: str) -> bool:
        return any(kind.__name__ in self.catches for kind in getattr(builtins, exception, Exception).__mro__)

    def excuse(self, exception: str) -> str:
        """How the script allows for a release that raises this exception here, if it does."""
        if self.version_test:
            return "under a version test"
        return "the error is caught" if self.caught(exception) else ""

    def _apart(self, other: Guards) -> tuple[list[Condition], list[Condition]]:
        """The conditions of each that the other does not stand under."""
        own, others = self.conditions(), other.conditions()
        return [each for each in own if each not in others], [each for each in others if each not in own]

    def repeats(self, other: Guards) -> bool:
        """Whether these ask again all that the other asks, so that here the other has probably been met."""
        own, others = ({(each.test.text, each.holds) for each in part} for part in self._apart(other))
        return bool(others) and others <= own

    def may_exclude(self, other: Guards) -> bool:
        """Whether a later event asks a flag, or asks one value anew, as ``n == 1`` after ``n > 1``."""
        return any(each.test.is_flag for each in self._apart(other)[1]) or any(
            left.test.operands & right.test.operands
            and (left.test.text, left.holds) != (right.test.text, right.holds)
            for left, right in itertools.product(*self._apart(other))
        )
