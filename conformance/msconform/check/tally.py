"""Count the values that are checked, and those that are not."""

from __future__ import annotations

from collections.abc import Iterator

from ..analysis.nodes import UNKNOWN, Node
from ..contract import api, catalogue
from ..files.source import Span
from ..launch.options import flags
from .events import Call, Event, Export, Launch, ModelSizes, RankTable, Unchecked
from .judging import advice
from .readers.mindformers.sizes import DEGREES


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


def _judged_whole(event: Event) -> Iterator[Span]:
    """What counts as a checked value, and is no setting. What a job leaves open comes as `Unchecked`."""
    if isinstance(event, RankTable):
        yield event.span
    elif isinstance(event, ModelSizes):
        degrees = (event.config.at("parallel_config", name) for name in DEGREES)
        yield from (node.span for node in degrees if node and node.is_known())
    elif isinstance(event, Launch) and event.plan and event.plan.method == "msrun":
        yield from (value.span for _, value in flags(event.plan.options) if value and value.is_known)
    elif isinstance(event, Launch) and event.plan and event.plan.method == "mpirun" and event.plan.ranks:
        yield event.plan.ranks.span


class Tally:
    """A value counts once, however often a path or a config's heirs reach it."""

    def __init__(self) -> None:
        self._values: dict[tuple[Span, int], bool] = {}

    def add(self, event: Event, profile: str) -> None:
        if isinstance(event, Unchecked):
            self._values.update({(event.span, number): False for number in range(event.values)})
        for span in _judged_whole(event):
            self._values.setdefault((span, -1), True)
        for _, node in values(event, profile):
            place = (node.start, 0)
            self._values[place] = self._values.get(place, True) and node.is_checkable()

    def join(self, other: Tally) -> None:
        for place, is_checked in other._values.items():
            self._values[place] = self._values.get(place, True) and is_checked

    @property
    def checked(self) -> int:
        return sum(self._values.values())

    @property
    def unchecked(self) -> int:
        return len(self._values) - self.checked
