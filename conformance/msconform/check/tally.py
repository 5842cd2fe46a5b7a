"""Count the values that are checked, and those that are not."""

from __future__ import annotations

from collections.abc import Iterator

from ..analysis.nodes import UNKNOWN, Node
from ..contract import api, catalogue
from ..files.source import Span
from .events import Call, Event, Export, Unchecked
from .judging import advice


def values(event: Event, profile: str) -> Iterator[tuple[str, Node]]:
    """Each value that the user gives in an event, with words for it."""
    if isinstance(event, Export) and event.value and catalogue.is_variable(event.name):
        yield event.name, event.value
    elif isinstance(event, Call):
        function = api.functions(profile).get(event.name)
        names = iter((function and function.parameters) or ())
        objects = [name for name, key in function.children.items() if key.is_object] if function else []
        given = [(next(names, "the argument"), node) for node in event.positional]
        given += [(advice.label([name]), node) for name, node in event.keywords.entries.items()]
        yield from ((name, node) for name, node in given if not (node.implied or name in objects))
        if event.keywords.open:
            yield f"the further arguments of {event.name}", Node(UNKNOWN, event.span)


class Tally:
    """A value counts once, however often a path or a config's heirs reach it."""

    def __init__(self) -> None:
        self._values: dict[tuple[Span, int], bool] = {}

    def add(self, event: Event, profile: str) -> None:
        if isinstance(event, Unchecked):
            self._values.update({(event.span, number): False for number in range(event.values)})
        for _, node in values(event, profile):
            place = (node.start, 0)
            self._values[place] = self._values.get(place, True) and node.is_checkable()

    @property
    def checked(self) -> int:
        return sum(self._values.values())

    @property
    def unchecked(self) -> int:
        return len(self._values) - self.checked
