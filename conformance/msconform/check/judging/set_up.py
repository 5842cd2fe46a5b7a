"""Read from a script's events what bears on the job that runs it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...analysis.conditions import MAIN
from ...analysis.nodes import UNKNOWN, Node
from ...contract import catalogue
from ...contract.api import SET_CONTEXT, SET_PARALLEL
from ...launch import sizes
from ...launch.set_up import Given, SetUp, Sizes
from ..events import Call, Event, Opaque, Start
from . import in_force
from .in_force import SET_DEVICE, Setting


def is_certain(event: Event) -> bool:
    """Whether every run of the file gets here."""
    guards = event.guards
    is_plain = all(each.test.text == MAIN and each.holds for each in guards.conditions())
    return is_plain and not (guards.root or guards.catches or guards.unused or guards.in_loop)


def _given(settings: Sequence[Setting], *inner: str) -> Given | None:
    """None if nothing sets it."""
    made = [(event, node) for event, node in settings if event and node]
    if not made:
        return None
    event, node = made[0]
    if node.is_known() and inner and not node.at(*inner) and len(settings) == 1:
        return None
    node = node.at(*inner) or Node(UNKNOWN, node.span)
    value = node.value if len(settings) == 1 and node.is_known() else None
    return Given(value, node.span, is_certain(event))


def _after(call: Call, key: str) -> list[Setting]:
    if call.keywords.at(key) or call.keywords.open:
        return [Setting(call, call.keywords.at(key) or Node(UNKNOWN, call.span))]
    return in_force.settings(call, call.name, key)


def _last_calls(events: Sequence[Event], function: str) -> list[Call]:
    """Those after which nothing in the file calls the function again, or resets it."""
    calls = [each for each in events if isinstance(each, Call)]
    later = (each for each in calls if each.name in (function, catalogue.reset_of(function)))
    followed = {way for each in later for way in each.before.last(function)}
    return [each for each in calls if each.name == function and each not in followed]


def endings(events: Sequence[Event], profile: str) -> dict[Call, Sizes]:
    """The parallel sizes in which a file can end, by the last call that gives any."""
    found: dict[Call, Sizes] = {}
    for call in _last_calls(events, SET_PARALLEL):
        given = {path[-1]: _given(_after(call, path[0]), *path[1:]) for path in sizes.KEYS}
        found[call] = {key: each for key, each in given.items() if each}
    for call in _last_calls(events, sizes.PIPELINE):
        if (stages := in_force.arguments(call, profile).get("stages")) and stages.is_known():
            found[call] = {"pipeline_stages": Given(stages.value, stages.span, is_certain(call))}
    return found


def _cards(events: Sequence[Event], profile: str) -> Iterator[tuple[Call, Node]]:
    for call in (
        each for each in events if isinstance(each, Call) and each.name in (SET_CONTEXT, SET_DEVICE)
    ):
        node = in_force.arguments(call, profile).get("device_id")
        if (node and node.value is not None) or call.keywords.open:
            yield call, node or Node(UNKNOWN, call.span)


def of_script(events: Sequence[Event], profile: str) -> SetUp:
    """As far as the file itself shows it. If it does not always call init(), `starts` is None."""
    starts = [each for each in events if isinstance(each, Start)]
    calls = [each for each in events if isinstance(each, Call)]
    last: Event | None = starts[0] if len(starts) == 1 else calls[-1] if calls and not starts else None
    modes = [_given(_after(call, "mode")) for call in _last_calls(events, SET_CONTEXT)]
    cards = list(_cards(events, profile))
    call, card = cards[0] if len(cards) == 1 and type(cards[0][1].value) is int else (None, None)
    is_opaque = any(isinstance(each, Opaque) for each in events)
    return SetUp(
        starts=any(map(is_certain, starts)) or None,
        target=(getattr(last, "target", None) or in_force.target(last, profile, None)) if last else None,
        mode=modes[0] if len(modes) == 1 else None,
        mode_at_start=_given(in_force.settings(starts[0], SET_CONTEXT, "mode")) if len(starts) == 1 else None,
        card=Given(card.value, card.span, is_certain(call) and not is_opaque) if call and card else None,
        keeps_card=bool(call and call.name == SET_DEVICE),
        may_choose_card=is_opaque or any(node.symbol != "$DEVICE_ID" for _, node in cards),
        sizes=list(endings(events, profile).values()),
    )
