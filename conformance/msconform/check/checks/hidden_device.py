"""Device ids beyond the cards that a process can see."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...analysis.nodes import Node
from ...contract import catalogue
from ...contract.api import SET_CONTEXT
from ...launch.plan import cards_in
from ..events import Call, Event, Export, Launch, Start
from ..findings import Finding
from ..job import Job
from ..judging import in_force
from ..judging.earlier_events import Verdict, blame
from ..registry import Example, check

_ASSIGN_IDS = ("mpirun", "msrun")  # they give each process its own


def _cards(listed: Node) -> list[str] | None:
    return cards_in(listed.value) if isinstance(listed.value, str) else None


def _is_hidden(number: Node, listed: Node | None, target: str | None) -> bool | None:
    if not listed:
        return False
    if cards := _cards(listed):
        return bool(re.fullmatch(r"\d{1,4}", str(number.value))) and int(number.value) >= len(cards)
    is_same = not number.is_known() and (listed.symbol == "$DEVICE_ID" or listed.equals(number))
    return None if is_same and target else False


def _ids(event: Event, job: Job) -> list[tuple[Event, Node]]:
    if isinstance(event, Launch) and not any(word.endswith(_ASSIGN_IDS) for word in event.words):
        return [
            (way, way.value)
            for way in event.before.last("$DEVICE_ID")
            if isinstance(way, Export) and way.value
        ]
    if isinstance(event, Call) and event.name in (SET_CONTEXT, in_force.SET_DEVICE):
        node = in_force.arguments(event, job.profile).get("device_id")
        return [(event, node)] if node and not any(event.before.first(Start.__name__)) else []
    return []


def _target(event: Event, job: Job) -> str | None:
    if isinstance(event, Launch):
        named = re.search(r"(?:target|platform|device)[= ][\"']?(GPU|Ascend|CPU)\b", " ".join(event.words))
        return named[1] if named else job.device
    return in_force.target(event, job.profile, job.device)


@check(
    "hidden-device",
    Event,
    rules=[],
    example=Example(
        "run.sh", "export CUDA_VISIBLE_DEVICES=4,6\nexport DEVICE_ID=6\npython train.py\n", "--device GPU"
    ),
    concerns=lambda source: "_VISIBLE_DEVICES" in source.text,
)
def hidden_device(event: Event, job: Job) -> Iterator[Finding]:
    """A device id is not below the number of visible cards.

    The id counts the cards in `CUDA_VISIBLE_DEVICES` or `ASCEND_RT_VISIBLE_DEVICES` from 0. It is an error
    if the target is known to be that kind of card, and a note if the target is not known.
    """
    ids = _ids(event, job)
    for name, device in catalogue.VISIBLE_DEVICES.items() if ids else ():
        ways, target = event.before.last(f"${name}"), _target(event, job)
        for setter, number in ids if target in (None, device) else ():
            lists = [way.value if isinstance(way, Export) else None for way in ways]
            verdicts: list[Verdict] = [
                (way, _is_hidden(number, listed, target)) for way, listed in zip(ways, lists)
            ]
            is_apart = any(way and way.guards.may_exclude(setter.guards) for way in ways)
            if is_apart or not (found := blame(event, verdicts, "RuntimeError")):
                continue
            cards = _cards(lists[ways.index(found.earlier)] or number) or []
            cause = f"the device id counts from 0 the cards that {name} leaves visible {found.where}"
            cause += f", so there is no {number.value}" if cards else ", so a single card is 0"
            place = cards.index(str(number.value)) if str(number.value) in cards else 0
            fix = f"use {place}" + (f" for card {cards[place]}" if cards else "")
            doubt = found.doubt or (f"an error on {device}" if target is None or len(ids) > 1 else "")
            yield found._replace(doubt=doubt).finding(number.span, cause, fix)
