"""What Open MPI's ``mpirun`` takes and what it gives each rank. Its options are read, and not judged."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from .options import is_flag
from .plan import Plan
from .words import Count, Word, count_of

_RANKS = ("n", "np", "c")
_PER_SERVER = ("N", "npernode", "ppn")
_HOSTS = ("H", "host", "hosts")
_HOST_FILES = ("hostfile", "machinefile", "default-hostfile", "f", "rankfile", "rf")
_WITH_TWO_VALUES = ("mca", "gmca", "pmixmca", "prtemca", "env", "genv")
_WITH_A_VALUE = (
    *_RANKS, *_PER_SERVER, *_HOSTS, *_HOST_FILES,
    "x", "bind-to", "map-by", "rank-by", "output-filename", "output", "wdir", "wd", "prefix", "path",
    "cpu-set", "cpu-list", "cpus-per-proc", "cpus-per-rank", "npersocket", "timeout", "tune", "am",
)  # fmt: skip


def _options(words: Sequence[Word]) -> Iterator[tuple[str, Word | None, int]]:
    """Each option's name and value, and where the next word stands. One dash does as well as two."""
    place = 0
    while place < len(words) and is_flag(word := words[place]):
        name, equals, value = word.text.lstrip("-").partition("=")
        place += 1 + (0 if equals else 2 if name in _WITH_TWO_VALUES else name in _WITH_A_VALUE)
        following = words[place - 1] if name in _WITH_A_VALUE and place <= len(words) else None
        yield name, Word(value, word.span) if equals else following, place


def own_words(words: Sequence[Word]) -> int:
    """How many of the words after ``mpirun`` are its options."""
    return max((end for _, _, end in _options(words)), default=0)


def _slots(hosts: Word) -> Count | None:
    """Those of each server in a list such as ``a:8,b:8``, if all have the same."""
    sizes = {each.partition(":")[2] for each in hosts.text.split(",")}
    return count_of(Word(sizes.pop(), hosts.span), "--host") if len(sizes) == 1 else None


def describe(plan: Plan, assumed: Count | None, is_scheduled: bool) -> None:
    """Fill in what the options say. Under a batch system, mpirun spreads the ranks over servers by itself."""
    plan.ranks = assumed
    spreads = is_scheduled or not plan.script
    for name, value, _ in _options(plan.options):
        if value and name in _RANKS:
            plan.ranks = count_of(value, f"mpirun -{name}") or assumed
        elif value and name == "x" and "=" in value.text:
            variable, _, text = value.text.partition("=")
            plan.variables[variable] = Word(text, value.span)
        elif value and name in _PER_SERVER:
            plan.local = count_of(value, f"mpirun -{name}")
        elif value and name == "map-by" and (match := re.match(r"ppr:(\d+):node", value.text)):
            plan.local = count_of(Word(match[1], value.span), "--map-by")
        elif value and name in _HOSTS:
            plan.local = plan.local or _slots(value)
        spreads |= name in (*_HOSTS, *_HOST_FILES)
    if plan.ranks and plan.ranks.number < 1:  # 0 stands for all that fit
        plan.ranks = assumed
    if any(word.text == ":" for word in plan.arguments):  # it starts several programs as one job
        plan.ranks = plan.local = plan.script = None
    elif plan.ranks and (not spreads or (plan.local and plan.local.number > plan.ranks.number)):
        plan.local = plan.ranks


def variables(plan: Plan, rank: int, local_rank: int, local_size: int) -> dict[str, str]:
    assert plan.ranks
    numbers = {
        "OMPI_COMM_WORLD_SIZE": plan.ranks.number,
        "OMPI_COMM_WORLD_RANK": rank,
        "OMPI_COMM_WORLD_LOCAL_SIZE": local_size,
        "OMPI_COMM_WORLD_LOCAL_RANK": local_rank,
        "OMPI_COMM_WORLD_NODE_RANK": local_rank,
        "PMIX_RANK": rank,
    }
    return {name: str(number) for name, number in numbers.items()}
