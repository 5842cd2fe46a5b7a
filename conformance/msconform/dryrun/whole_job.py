"""Hold a job to the checks that `check` applies to a launcher, with the set-up that the run has shown."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Any

from ..check import registry
from ..check.events import Launch
from ..check.findings import ERROR, Finding
from ..check.job import Job as CheckJob
from ..check.launched import Launched
from ..check.readers.program import Program
from ..contract import api, late
from ..contract.api import SET_CONTEXT, SET_PARALLEL
from ..files.source import Source, Span
from ..launch import sizes
from ..launch.plan import Plan
from ..launch.set_up import Given, SetUp
from ..worker import wire
from .records import INIT, Call, Job, Notice, Place, Result, Trace, place_of

_SET_DEVICE = "set_device"
_BEFORE_THE_SCRIPT = ("bad-launch", "unknown-flag")


class _Seen(Launched):
    def __init__(self, shared: dict[Any, Any]) -> None:
        super().__init__(shared, frozenset(), None)
        self.seen = SetUp()

    def is_followed(self, plan: Plan) -> bool:
        return True

    def set_up(self, plan: Plan, profile: str) -> SetUp:
        return self.seen


def _last_values(calls: Sequence[Call]) -> dict[str, Given]:
    found: dict[str, Given] = {}
    for call in (each for each in calls if not each["error"]):
        if "reset_" in call["function"]:
            setter = call["function"].replace("reset_", "set_")
            found = {name: each for name, each in found.items() if not name.startswith(f"{setter}.")}
        for each in call["given"]:
            value = None if each["unchecked"] else wire.decode(each["value"])
            found[each["name"]] = Given(value, Span(call["path"], 0, call["line"] or 0))
    return found


def _card(values: dict[str, Given]) -> Given | None:
    card = values.get(f"{_SET_DEVICE}.device_id") or values.get(f"{SET_CONTEXT}.device_id")
    return card if card and type(card.value) is int else None


def _set_up(job: Job, trace: Trace, result: Result, has_one_card: bool) -> SetUp:
    values = _last_values(trace.calls)
    start = next((number for number, call in enumerate(trace.calls) if call["function"] == INIT), None)
    is_whole = result["stop"]["reason"] in ("finished", "training") and not result["unreached"]
    is_whole &= not (result["summary"]["unchecked"] or result["missing"])
    target = values.get(f"{_SET_DEVICE}.device_target") or values.get(f"{SET_CONTEXT}.device_target")
    parallel = {path[-1]: values.get(".".join((SET_PARALLEL, *path))) for path in sizes.KEYS}
    wrapped = {"pipeline_stages": values.get(f"{sizes.PIPELINE}.stages")}
    return SetUp(
        starts=True if start is not None else False if is_whole else None,
        target=target.value if target else job.device,
        mode=values.get(f"{SET_CONTEXT}.mode"),
        mode_at_start=None if start is None else _last_values(trace.calls[:start]).get(f"{SET_CONTEXT}.mode"),
        card=_card(values) if has_one_card else None,
        keeps_card=f"{_SET_DEVICE}.device_id" in values,
        sizes=[{key: given for key, given in each.items() if given} for each in (parallel, wrapped)],
    )


def _idle_settings(job: Job, trace: Trace, target: str | None) -> Iterator[Notice]:
    """Those that MindSpore takes in silence, and that do not act."""
    keys, has_started = api.keys(job.profile), False
    for call in (each for each in trace.calls if not each["error"]):
        has_started |= call["function"] == INIT
        given = {each["name"]: each for each in call["given"]}
        named = {name.rsplit(".", up)[0]: None for name in (call["function"], *given) for up in range(3)}
        for key in (keys[name] for name in named if name in keys):
            if has_started and (target or "Ascend") in late.missed_on(key):
                yield {
                    "cause": f"{key.name} comes after init(), which is too late for it to act",
                    **place_of(call),
                }
            each = given.get(key.name)
            if each and not each["unchecked"] and (cause := key.malformed(wire.decode(each["value"]))):
                yield {"cause": cause, **place_of(call)}


class WholeJob:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._shared: dict[Any, Any] = {}
        self._seen = self._shared[Launched] = _Seen(self._shared)

    def _findings(self, job: Job, set_up: SetUp) -> list[Finding]:
        self._seen.seen = set_up
        program = Program(Source(job.script, ""), [Launch(self._plan.span, (), self._plan)])
        return list(
            registry.findings(CheckJob(program, job.profile, job.device, (job.profile,), shared=self._shared))
        )

    def stops_at_once(self, job: Job) -> bool:
        """Whether the launcher or the script's parser refuses the command."""
        return any(
            each.severity == ERROR and each.code in _BEFORE_THE_SCRIPT
            for each in self._findings(job, SetUp())
        )

    def add_findings(self, runs: Sequence[tuple[Job, Trace, Result]]) -> None:
        """To the result of each tried rank on one release: an error as a refusal, and a note as a warning."""
        cards = {(card := _card(_last_values(trace.calls))) and card.value for _, trace, _ in runs}
        has_one_card = len(cards) == 1 and len({job.rank.local for job, _, _ in runs}) > 1
        for job, trace, result in runs:
            set_up = _set_up(job, trace, result, has_one_card)
            result["warnings"] += _idle_settings(job, trace, set_up.target)
            for each in self._findings(job, set_up):
                span, cause = each.span, f"{each.cause}; {each.advice}"
                place: Place = {"path": os.path.normpath(span.path), "line": span.line or None}
                if each.severity != ERROR:
                    result["warnings"].append({"cause": cause, **place})
                    continue
                result["refusals"].append(
                    {"function": each.code, "cause": cause, "certain": True, "caught": False, **place}
                )
                result["summary"]["refused"] += 1
                result["summary"]["exit_code"], result["no_verdict"] = 1, None
