"""A rank table: the file that gives each Ascend card of a job its rank."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..contract.releases import Range
from ..errors import InputError
from ..files import formats, source
from ..text import counted
from .plan import Plan
from .set_up import SetUp
from .words import Problem

KEY = "server_list"
_KERNEL_BY_KERNEL_FAILS = Range("2.0.0rc1", "2.3.0")
_PYNATIVE_FAILS = Range("2.3.0", "2.7.0")


class Flaw(NamedTuple):
    place: list[Any]  # the keys and indices that lead to it
    cause: str
    advice: str


def is_one(data: Any) -> bool:
    """Other programs list servers too."""
    servers = data.get(KEY) if isinstance(data, dict) else None
    has_cards = isinstance(servers, list) and any(isinstance(it, dict) and "device" in it for it in servers)
    return has_cards or (servers is not None and "server_count" in data)


def _repeated(items: list[tuple[list[Any], Any]], what: str, where: str) -> Iterator[Flaw]:
    seen = set()
    for place, value in items:
        if str(value) in seen:
            yield Flaw(place, f"the rank table has the {what} {value} twice{where}", "give each its own")
        seen.add(str(value))


def flaws(table: Any) -> Iterator[Flaw]:
    """Where it breaks its format, or else where it contradicts itself."""
    if violation := formats.violation("rank-table", table):
        yield Flaw(violation[0], f"the rank table is malformed: {violation[1]}", "correct it")
        return
    servers = table[KEY]
    if int(table["server_count"]) != len(servers):
        cause = (
            f"server_count is {table['server_count']}, and the table lists {counted(len(servers), 'server')}"
        )
        yield Flaw(["server_count"], cause, "make them agree")
    names = [([KEY, number, "server_id"], server["server_id"]) for number, server in enumerate(servers)]
    yield from _repeated(names, "server_id", "")
    ranks = []
    for number, server in enumerate(servers):
        cards = [([KEY, number, "device", index], card) for index, card in enumerate(server["device"])]
        ids = [([*place, "device_id"], int(card["device_id"])) for place, card in cards]
        yield from _repeated(ids, "device_id", " on one server")
        ranks += [([*place, "rank_id"], int(card["rank_id"])) for place, card in cards]
    yield from _repeated(ranks, "rank_id", "")
    for place, rank in ranks:
        if rank >= len(ranks):
            cause = f"the rank table has {counted(len(ranks), 'card')}, and one with the rank_id {rank}"
            yield Flaw(place, cause, "number them from 0, without a gap")


class Table(NamedTuple):
    name: str
    flaw: str = ""
    servers: tuple[int, ...] = ()  # the number of cards on each


@functools.lru_cache(maxsize=16)
def _judged(name: str, text: str) -> Table | None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return Table(name, "it is not valid JSON")
    if not is_one(data):  # as in the older format, which lists groups
        return None
    if flaw := next(flaws(data), None):
        return Table(name, flaw.cause)
    return Table(name, "", tuple(len(server["device"]) for server in data[KEY]))


def of(plan: Plan) -> Table | None:
    """The table of a job, if it has one that can be found."""
    path = plan.find(plan.table.text) if plan.table else None
    try:
        return _judged(path.name, source.load(str(path), source.JSON).text) if path else None
    except InputError:
        return None


def _sizes(plan: Plan, table: Table) -> Iterator[Problem]:
    assert plan.table
    cards, has = sum(table.servers), f"{table.name} has {counted(sum(table.servers), 'card')}"
    if plan.ranks and plan.ranks.number != cards:
        cause = f"the job has {plan.ranks} ranks, and {has}"
        yield Problem(plan.ranks.span, cause, "make them agree", related=(plan.table.span,))
    elif plan.local and plan.local.number not in table.servers:
        sizes = " or ".join(map(str, sorted(set(table.servers))))
        cause = f"this server runs {plan.local} ranks, and each one in {table.name} has {sizes} cards"
        problem = Problem(plan.local.span, cause, "make them agree", related=(plan.table.span,))
        yield problem.unless("an error unless another command starts the rest" * (plan.local.number < cards))


def _modes(plan: Plan, set_up: SetUp, profile: str) -> Iterator[Problem]:
    """A group that is formed by a table alone works only where the whole graph is sunk to the card."""
    advice = "start the job with msrun or mpirun"
    if profile in _KERNEL_BY_KERNEL_FAILS and plan.value("GRAPH_OP_RUN") == "1":
        mode, span = set_up.mode, plan.variables["GRAPH_OP_RUN"].span
        cause = "GRAPH_OP_RUN=1 fails in graph mode where a rank table starts the job"
        doubt = "" if mode and mode.is_certain else "an error if the script chooses graph mode"
        if not (mode and mode.is_certain and mode.value != 0):
            yield Problem(span, cause, "remove it, or start the job with mpirun").unless(doubt)
    elif profile in _PYNATIVE_FAILS and (mode := set_up.mode_at_start) and mode.value == 1:
        cause = f"init() fails in PyNative mode ({mode.place}) where a rank table starts the job"
        problem = Problem(plan.span, cause, f"choose graph mode first, or {advice}", related=(mode.span,))
        yield problem.unless("" if mode.is_certain and set_up.starts else "if that code runs")


def problems(plan: Plan, set_up: SetUp, profile: str) -> Iterator[Problem]:
    """A single process never reads the table that it inherits."""
    if not (plan.table and (plan.is_group or plan.ranks is None)) or set_up.starts is False:
        return
    if (plan.target or set_up.target) not in (None, "Ascend"):
        return
    doubt = "" if plan.is_group or set_up.starts else "an error if the script calls init()"
    found = list(_modes(plan, set_up, profile)) if plan.starts_by_table else []
    if (table := of(plan)) and table.flaw:
        found.append(Problem(plan.table.span, f"{table.name} cannot be used: {table.flaw}", "correct it"))
    elif table:
        found += _sizes(plan, table)
    yield from (problem.unless(doubt) for problem in found)
