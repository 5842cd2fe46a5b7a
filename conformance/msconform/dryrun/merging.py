"""Join the results of the tried ranks into one, which has once what they share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .records import Result

_LISTS = ("settings", "refusals", "warnings", "variables", "unreached")
_GRAVITY = (0, 2, 1)  # the exit codes, from the best to the worst


def _joined(by_rank: Mapping[int, list[Any]]) -> list[Any]:
    """A record that only some ranks have names them, and stands after the one that it followed there."""
    order: list[str] = []
    found: dict[str, tuple[Any, list[int]]] = {}
    for rank, records in by_rank.items():
        place = 0
        for record in records:
            if (key := repr(record)) not in found:
                while place < len(order) and _is_alike(found[order[place]][0], record):
                    place += 1
                order.insert(place, key)
            found.setdefault(key, (record, []))[1].append(rank)
            place = order.index(key) + 1
    pairs = (found[key] for key in order)
    return [record if {*ranks} == {*by_rank} else {**record, "ranks": ranks} for record, ranks in pairs]


def _is_alike(left: Any, right: Any) -> bool:
    return all(left.get(field) == right.get(field) for field in ("path", "line", "name"))


def merged(by_rank: Mapping[int, Result]) -> Result:
    """The stop, the output and the exit code are those of the first rank that fares worst."""
    rank = max(by_rank, key=lambda each: _GRAVITY.index(by_rank[each]["summary"]["exit_code"]))
    results: list[Any] = list(by_rank.values())
    result: Any = {**by_rank[rank], "rank": rank, "tried_ranks": list(by_rank)}
    for name in _LISTS:
        result[name] = _joined({number: each[name] for number, each in zip(by_rank, results)})
    for name in ("missing", "found"):
        result[name] = sorted({item for each in results for item in each[name]})
    refusals = (each for each in result["refusals"] if each["certain"] and not each["caught"])
    result["summary"] = {
        **result["summary"],
        **{name: max(each["summary"][name] for each in results) for name in ("checked", "unchecked")},
        "refused": len(
            {
                (each["path"], each["line"], each["function"], "ranks" in each or each["cause"])
                for each in refusals
            }
        ),
    }
    whole: Result = result
    return whole
