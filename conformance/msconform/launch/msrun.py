"""What ``msrun`` takes and what it gives each rank, by release."""

from __future__ import annotations

import ast
import functools
import json
import re
from collections.abc import Iterator, Sequence

from ..contract.releases import PROFILES, Range
from .options import Option, Parser, flags, is_flag
from .plan import Plan
from .words import GAP, Count, Problem, Word, count_of

RELEASES = Range(since="2.3.0")
_DEFAULTS = {
    "--worker_num": "8",
    "--local_worker_num": "8",
    "--node_rank": "-1",
    "--master_addr": "127.0.0.1",
    "--master_port": "8118",
    "--cluster_time_out": "600",
    "--sim_level": "-1",
}


def _is_binding(value: str) -> bool:
    return value.lower() in ("true", "false") or isinstance(json.loads(value), dict)


def _number() -> Option:
    return Option(int, "a whole number")


def _switch() -> Option:
    return Option(ast.literal_eval, "True or False", (True, False))


_OPTIONS = (
    *(
        (name, _number(), RELEASES)
        for name in (
            "worker_num",
            "local_worker_num",
            "master_port",
            "node_rank",
            "cluster_time_out",
            "sim_rank_id",
        )
    ),
    *((name, Option(), RELEASES) for name in ("master_addr", "log_dir", "rank_table_file", "help")),
    ("join", _switch(), RELEASES),
    ("bind_core", _switch(), Range("2.3.0", "2.7.0")),
    ("bind_core", Option(_is_binding, "True, False or a JSON object", [True]), Range(since="2.7.0")),
    ("sim_level", Option(int, "0 or 1", range(2)), Range("2.3.0", "2.6.0")),
    ("sim_level", Option(int, "a level from 0 to 3", range(4)), Range(since="2.6.0")),
    ("worker_log_name", Option(), Range(since="2.5.0")),
    ("tail_worker_log", Option(), Range(since="2.5.0")),
    ("bind_numa", Option(), Range(since="2.9.0")),
)


@functools.cache
def _parser(profile: str) -> Parser:
    options = {f"--{name}": option for name, option, releases in _OPTIONS if profile in releases}
    return Parser("msrun", {**options, "-h": options["--help"]})


def _given(plan: Plan) -> dict[str, Word]:
    """By their full names. An option that is left out has its default, unless an unknown word may be it."""
    given = {
        meant[0]: value
        for flag, value in flags(plan.options)
        if value and len(meant := _parser(PROFILES[-1]).meant(flag.text)) == 1
    }
    is_whole = plan.script is not None and len(given) == len({flag.text for flag, _ in flags(plan.options)})
    return {**{flag: Word(text if is_whole else GAP, plan.span) for flag, text in _DEFAULTS.items()}, **given}


def own_words(words: Sequence[Word]) -> int:
    """How many of the words after ``msrun`` are its options. Each of those takes one value."""
    count = 0
    while count < len(words) and is_flag(words[count]):
        count += 1 if "=" in words[count].text else 2
    return count


def _count(given: dict[str, Word], flag: str, plan: Plan) -> Count | None:
    return count_of(given[flag], f"the default of {flag}" if given[flag].span == plan.span else flag)


def describe(plan: Plan, assumed: Count | None) -> None:
    """Fill in what the options say."""
    given = _given(plan)
    plan.ranks, plan.local = (_count(given, flag, plan) for flag in ("--worker_num", "--local_worker_num"))
    plan.ranks = plan.ranks or assumed
    if plan.ranks and plan.local and plan.ranks.number == plan.local.number:
        plan.server = 0
    elif (server := given["--node_rank"].number) is not None and server >= 0:
        plan.server = server
    if (table := given.get("--rank_table_file")) and table.text:
        plan.variables["RANK_TABLE_FILE"] = table
    if (level := given["--sim_level"]).text not in ("-1", GAP) or level.span != plan.span:
        plan.is_simulated |= level.text != "-1"
    elif plan.is_simulated and plan.value("RANK_SIZE"):
        plan.ranks = count_of(plan.variables["RANK_SIZE"], "RANK_SIZE")


def problems(plan: Plan, profile: str) -> Iterator[Problem]:
    """What msrun refuses before it starts a worker."""
    if profile not in RELEASES:
        yield Problem(
            plan.span, "there is no msrun", f"it came in {RELEASES.since}; use mpirun or a rank table"
        )
        return
    for problem in (refused := list(_parser(profile).problems(plan.options))):
        later = (each for name, _, each in _OPTIONS if problem.cause.endswith(f"no option --{name}"))
        yield next((problem._replace(advice=f"it came in {each.since}") for each in later), problem)
    ranks, local = plan.ranks, plan.local
    if refused or plan.is_simulated:
        return
    if ranks and ranks.number < 1:
        yield Problem(
            ranks.span, f"msrun needs at least one worker, not {ranks.number}", "raise --worker_num"
        )
    elif ranks and local and local.number > ranks.number:
        cause = f"this server is to run {local} workers of only {ranks}"
        yield Problem(local.span, cause, f"pass --local_worker_num={ranks.number}")
    elif ranks and local and plan.server and plan.server * local.number >= ranks.number:
        cause = f"server {plan.server} would start at rank {plan.server * local.number} of only {ranks}"
        yield Problem(_given(plan)["--node_rank"].span, cause, "count --node_rank from 0", False)


def variables(plan: Plan, profile: str, rank: int, local_rank: int, server: int) -> dict[str, str]:
    """What a worker gets, beside what msrun itself inherits. Every word of the plan must be known."""
    given = {flag: word.text for flag, word in _given(plan).items()}
    assert plan.ranks
    found = {"RANK_SIZE": str(plan.ranks.number), "MS_WORKER_NUM": str(plan.ranks.number)}
    if not (plan.is_simulated and profile in Range(since="2.5.0")):
        found.update(
            MS_ROLE="MS_WORKER",
            MS_SCHED_HOST=given["--master_addr"],
            MS_SCHED_PORT=given["--master_port"],
            MS_TOPO_TIMEOUT=given["--cluster_time_out"],
        )
    if plan.server is not None:
        found.update(RANK_ID=str(rank), MS_NODE_ID=str(rank))
    elif server == 0:  # it is left over from the start of the scheduler
        found["RANK_ID"] = "0"
    if profile in Range(since="2.4.0"):
        found["DEVICE_ID"] = str(local_rank)
    if profile in Range("2.7.0", "2.8.0"):
        found["MS_NODE_RANK"] = given["--node_rank"] if server == (plan.server or 0) else str(server)
    if re.fullmatch(r"\d", given["--sim_level"]):
        found["MS_SIMULATION_LEVEL"] = given["--sim_level"]
    return found
