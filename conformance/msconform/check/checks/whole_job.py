"""The checks of a job as a whole. `launch` has the rules, which the dry run applies too."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator

from ...contract.releases import PROFILES
from ...files.source import SHELL, Source
from ...launch import msrun, rank_table, ranks, sizes
from ...launch.plan import Plan
from ...launch.set_up import Sizes as ParallelSizes
from ...launch.words import Count, Problem
from ..events import Call, Event, Launch, ModelSizes, RankTable
from ..findings import ERROR, NOTE, Finding
from ..job import Job
from ..judging import set_up
from ..launched import Launched
from ..readers.mindformers.overrides import overridden
from ..readers.mindformers.sizes import Sizes
from ..registry import Example, check, script

_STARTS_A_JOB = re.compile(r"\b(msrun|mpirun|mpiexec)|\.py\b.*(\s-|\\)|python[\d.]* +-m\b")


def _starts_a_job(source: Source) -> bool:
    return source.language == SHELL and bool(_STARTS_A_JOB.search(source.text))


def _findings(problems: Iterable[Problem], event: Event) -> Iterator[Finding]:
    for each in problems:
        finding = Finding(
            each.span, ERROR if each.is_certain else NOTE, each.cause, each.advice, related=each.related
        )
        yield finding.softened("under a version test" * event.guards.version_test)


@check(
    "bad-launch",
    Launch,
    rules=[],
    example=Example("run.sh", "msrun --worker_nmu=8 train.py\n"),
    concerns=_starts_a_job,
)
def bad_launch(launch: Launch, job: Job) -> Iterator[Finding]:
    """The release has no `msrun`, or its `msrun` refuses an option, a value or the numbers of workers."""
    if launch.plan and launch.plan.method == "msrun":
        # A project that names no release, and uses msrun, means one that has it.
        is_meant = job.profile in msrun.RELEASES or job.profiles != PROFILES
        yield from _findings(msrun.problems(launch.plan, job.profile if is_meant else PROFILES[-1]), launch)


@check(
    "unknown-flag",
    Launch,
    rules=[],
    example=Example(
        "run.sh",
        "python train.py --epoch_size 5\n",
        beside={
            "train.py": "import argparse\nparser = argparse.ArgumentParser()\n"
            'parser.add_argument("--epochs")\nargs = parser.parse_args()\n'
        },
    ),
    concerns=_starts_a_job,
)
def unknown_flag(launch: Launch, job: Job) -> Iterator[Finding]:
    """A launcher passes a flag that the script's argparse lacks, or a value that it refuses.

    The script must make one parser, add only options that are written out, and always call `parse_args()`.
    The flags of any other script count as unchecked.
    """
    if launch.plan and (parser := job.shared[Launched].parser(launch.plan)):
        problems = list(parser.problems(launch.plan.arguments))
        is_changed = bool(problems) and job.shared[Launched].may_change_arguments(launch.plan)
        yield from _findings(
            (each.unless("unless an import changes sys.argv" * is_changed) for each in problems), launch
        )


@check(
    "bad-ranks",
    Launch,
    rules=[],
    example=Example("run.sh", "export CUDA_VISIBLE_DEVICES=0,1,2,3\nmpirun -n 8 python train.py\n"),
    concerns=_starts_a_job,
)
def bad_ranks(launch: Launch, job: Job) -> Iterator[Finding]:
    """The ranks cannot form a group, or do not get a card each.

    There are more of them than visible cards, a loop starts them one after another, their script never calls
    `init()`, or all choose the same card.
    """
    if (plan := launch.plan) and plan.is_group:
        found = ranks.problems(plan, job.shared[Launched].set_up(plan, job.profile), job.device)
        yield from _findings(found, launch)


@check(
    "rank-table",
    Event,
    rules=[],
    example=Example(
        "run.sh",
        "export RANK_SIZE=4 RANK_TABLE_FILE=hccl.json\npython train.py\n",
        beside={
            "hccl.json": '{"version": "1.0", "status": "completed", "server_count": "1", "server_list": [\n'
            '  {"server_id": "a", "device": [\n'
            '    {"device_id": "0", "rank_id": "0"}, {"device_id": "1", "rank_id": "1"}]}]}\n'
        },
    ),
    concerns=_starts_a_job,
)
def bad_rank_table(event: Event, job: Job) -> Iterator[Finding]:
    """A rank table is malformed, contradicts itself or does not fit its job.

    [A schema](../schemas/rank-table.schema.json) has its format. A job that a table alone starts also fails
    with `GRAPH_OP_RUN=1` in graph mode from 2.0 to 2.2, and in PyNative mode from 2.3 to 2.6.
    """
    if isinstance(event, RankTable):
        for place, cause, advice in job.memo(_flaws, event):
            node = event.table
            for step in place:
                node = node.value[step] if isinstance(step, int) else node.at(step) or node
            yield Finding(node.span, ERROR, cause, advice)
    elif isinstance(event, Launch) and (plan := event.plan) and plan.table:
        found = rank_table.problems(plan, job.shared[Launched].set_up(plan, job.profile), job.profile)
        yield from _findings(found, event)


def _flaws(event: RankTable) -> list[rank_table.Flaw]:
    return list(rank_table.flaws(event.table.plain()))


def _endings(job: Job) -> dict[Call, ParallelSizes]:
    return set_up.endings(job.program.events, job.profile)


def _of_job(plan: Plan, job: Job) -> Iterator[Problem]:
    """A file that the run checks reports for itself what is wrong on any number of ranks."""
    launched: Launched = job.shared[Launched]
    config = launched.config(plan, job.profile)
    is_configured = any(isinstance(each, ModelSizes) for each in config)
    from_config = [] if is_configured else set_up.endings(config, job.profile).values()
    for each in (*launched.set_up(plan, job.profile).sizes, *from_config):
        alone = sizes.on_their_own(each, job.profile)
        yield from (it for it in alone if os.path.realpath(it.span.path) not in launched.checked)
        yield from sizes.on_ranks(each, plan.ranks, job.profile) if plan.ranks and plan.is_group else ()
    for event in (each for each in config if isinstance(each, ModelSizes)):
        if changed := overridden(event.config, plan):
            is_checked = os.path.realpath(event.config.span.path) in launched.checked
            reported = set(Sizes(event.config, job.profile).on_their_own()) if is_checked else set()
            model = Sizes(changed, job.profile)
            found = [*model.on_their_own(), *(model.on_ranks(plan.ranks) if plan.ranks else ())]
            doubt = "an error unless the script changes the config" * launched.may_change_config(plan)
            yield from (it.unless(doubt) for it in found if it not in reported)


def _at_the_launcher(problem: Problem, plan: Plan) -> Problem:
    """One script or config may serve many jobs, and be right for the others."""
    if problem.span.path == plan.span.path:
        return problem
    cause = f"{os.path.basename(problem.span.path)}:{problem.span.line}: {problem.cause}"
    return problem._replace(span=(plan.ranks or plan).span, cause=cause, related=(problem.span,))


@check(
    "parallel-sizes",
    Event,
    rules=[],
    example=script("ms.set_auto_parallel_context(device_num=16, pipeline_stages=3)", "--ranks 8"),
)
def parallel_sizes(event: Event, job: Job) -> Iterator[Finding]:
    """The parallel sizes do not go with each other, or with the number of ranks.

    MindSpore takes them in silence, and fails when a network is compiled. A MindFormers config is also held
    to [the rules of its branch](mindformers.md#sizes).
    """
    if isinstance(event, Launch) and (plan := event.plan) and job.shared[Launched].is_followed(plan):
        yield from _findings((_at_the_launcher(each, plan) for each in _of_job(plan, job)), event)
    if not isinstance(event, (Call, ModelSizes)):
        return
    count = Count(job.ranks, "--ranks", event.span) if job.ranks else None
    if isinstance(event, ModelSizes):
        model = Sizes(event.config, job.profile)
        yield from _findings([*model.on_their_own(), *(model.on_ranks(count) if count else ())], event)
    elif not event.by_wrapper and (given := job.memo(_endings, job).get(event)):
        found = sizes.on_ranks(given, count, job.profile) if count else ()
        yield from _findings([*sizes.on_their_own(given, job.profile), *found], event)
