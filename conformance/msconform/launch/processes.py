"""The ranks of a job that are worth trying, and the variables that each gets from its launcher."""

from __future__ import annotations

from ..errors import UsageError
from . import mpirun, msrun
from .plan import Plan
from .rank import CARDS_PER_SERVER, Rank
from .words import Count


def _per_server(plan: Plan) -> int:
    return plan.local.number if plan.local and plan.local.number > 0 else CARDS_PER_SERVER


def to_try(plan: Plan, chosen: int | None) -> list[Rank]:
    """The first, the last, and the first on another server. A plain command is the rank in RANK_ID."""
    size, per_server = max(plan.ranks.number, 1) if plan.ranks else 1, _per_server(plan)
    if chosen is not None and not 0 <= chosen < size:
        raise UsageError(f"there is no rank {chosen} among {size}; ranks count from 0")
    if chosen is None and plan.method == "command":
        own = plan.variables["RANK_ID"].number if "RANK_ID" in plan.variables else None
        is_one_process = not (plan.ranks and plan.ranks.origin == "--ranks")
        chosen = own if own is not None and 0 <= own < size else 0 if is_one_process else None
    numbers = [chosen] if chosen is not None else sorted({0, (plan.server or 1) * per_server, size - 1})
    return [Rank.of(number, size, per_server) for number in numbers if number < size]


def _by_msrun(plan: Plan, profile: str, rank: Rank) -> dict[str, str]:
    return msrun.variables(plan, profile, rank.number, rank.local, rank.number // _per_server(plan))


def _by_the_usual_launcher(plan: Plan, profile: str, rank: Rank) -> dict[str, str]:
    """That of a release: msrun, or before it a loop that exports three variables."""
    if profile not in msrun.RELEASES:
        return {"RANK_SIZE": str(rank.size), "RANK_ID": str(rank.number), "DEVICE_ID": str(rank.local)}
    size, server = Count(rank.size, "", plan.span), rank.number // CARDS_PER_SERVER
    return _by_msrun(
        Plan("msrun", plan.span, {}, (), script=plan.script, ranks=size, server=server), profile, rank
    )


def variables(plan: Plan, profile: str, rank: Rank) -> dict[str, str]:
    """The whole environment of a rank."""
    inherited = {name: word.text for name, word in plan.variables.items()}
    if plan.method == "msrun":
        return {**inherited, **_by_msrun(plan, profile, rank)} if profile in msrun.RELEASES else inherited
    if plan.method == "mpirun":
        return {**inherited, **mpirun.variables(plan, rank.number, rank.local, rank.local_size)}
    if plan.ranks and plan.ranks.origin == "--ranks":
        chosen = {"RANK_SIZE": str(rank.size), "RANK_ID": str(rank.number)}
        return {**_by_the_usual_launcher(plan, profile, rank), **inherited, **chosen}
    return {**inherited, "RANK_ID": str(rank.number)} if rank.number else inherited
