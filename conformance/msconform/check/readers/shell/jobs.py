"""The job that one command of a shell script starts, with the loop around it."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from ....files.folders import up_to_the_top
from ....launch import commands
from ....launch.plan import VARIABLES, Plan
from ....launch.words import GAP, Count, Word
from ...events import Export, History
from .texts import LOOPS, Texts, around, function_around, holds
from .words import Syntax, Words, text, walk

_FOLDERS_ABOVE = 3
_SCHEDULED = re.compile(rb"^#\s*(SBATCH|PBS|BSUB|DSUB)\b|\b(SLURM|PBS|LSB)_\w", re.MULTILINE)
_ENTERED = re.compile(rb"""\b(?:cd|pushd)[ \t]+(\S+)""")
#: The heads of loops: the first number, whether the last one counts, and the last one.
_HEADS = (
    r"for *\(\( *(?P<name>\w+) *= *(?P<first>[^;]+); *\$?(?P=name) *<(?P<closed>=)?(?P<last>[^;]+);"
    r" *((?P=name) *(\+\+|\+= *1)|\+\+ *(?P=name)) *;? *\)\)",
    r"for +\w+ +in +\{(?P<first>\d+)\.\.(?P<closed>)(?P<last>\d+)\}",
    r"for +\w+ +in +(\$\(|`) *seq +(?P<first>\S+) +(1 +)?(?P<closed>)(?P<last>\S+|\$\(\(.*\)\)) *[`)]",
)


def _is_in_background(command: Syntax, loop: Syntax) -> bool:
    """A loop may leave one rank, often the last, in the foreground. So any ``&`` in it counts."""
    body = loop.child_by_field_name("body")
    waits = (each for each in body.named_children if re.fullmatch(r"wait( +\S+)?", text(each)))
    if any(each.start_byte > command.start_byte for each in waits):
        return False
    return any(each.type == "&" for each in walk(body))


class Jobs:
    def __init__(self, words: Words, ranks: int | None) -> None:
        self._words, self._ranks = words, ranks
        self.texts = Texts(words)

    @cached_property
    def _folders(self) -> list[Path]:
        """Where it may be started or may go: its own folder, those above, and those that ``cd`` names."""
        starts = up_to_the_top(Path(os.path.abspath(self._words.path)).parent)[: _FOLDERS_ABOVE + 1]
        named = {os.fsdecode(each) for each in _ENTERED.findall(self._words.data)}
        tails = {re.sub(r""".*[$)}`]\w*["']?/?|["';]|\.\.?/""", "", each) for each in named} - {"", ".", ".."}
        entered = (start / tail.lstrip("/") for tail in sorted(tails)[:20] for start in starts)
        return [*starts, *filter(os.path.isdir, entered)]

    @cached_property
    def _is_scheduled(self) -> bool:
        return bool(_SCHEDULED.search(self._words.data))

    def _inherited(self, command: Syntax, history: History) -> dict[str, Word]:
        found, function = {}, function_around(command)
        for name in VARIABLES:
            ways = history.last(f"${name}")
            given = [way for way in ways if way and not (isinstance(way, Export) and way.value is None)]
            if not given or (len(given) < len(ways) and name == "RANK_TABLE_FILE"):
                continue
            texts = {way.text if isinstance(way, Export) else GAP for way in ways}
            changes = self._words.changes(name)
            # A function is read where it is defined, and a loop's variable changes without an assignment.
            is_stale = len(changes) > 1 and any(
                each.parent.type in LOOPS or not holds(function or self._words.root, each) for each in changes
            )
            is_stale |= any(not holds(function_around(each) or self._words.root, command) for each in changes)
            value = given[-1].value if isinstance(given[-1], Export) else None
            known = texts.pop() if len(texts) == 1 and not is_stale else GAP
            found[name] = Word(known, (value or given[-1]).span)
        return found

    def _rounds(self, loop: Syntax) -> int | None:
        body = loop.child_by_field_name("body")
        head = self._words.data[loop.start_byte : body.start_byte].decode(errors="replace").rstrip("; \t\r\n")
        for match in filter(None, (re.fullmatch(pattern, head[:300]) for pattern in _HEADS)):
            first, last = (self.texts.number(match[end], loop) for end in ("first", "last"))
            return None if first is None or last is None else last - first + (match["closed"] is not None)
        items = [word for each in loop.children_by_field_name("value") for word in self.texts.split(each)]
        return len(items) if items and all(word.is_known for word in items) else None

    def _runs_every_round(self, loop: Syntax, tested: Sequence[str]) -> bool:
        names = {name for test in tested for name in re.findall(r"[A-Za-z_]\w*", test)}
        if any(holds(loop, change) for name in names for change in self._words.changes(name)):
            return False
        return not re.search(r"\b(break|continue)\b", text(loop))

    def _describe_loop(self, plan: Plan, command: Syntax, tested: Sequence[str]) -> None:
        loops = [each for each in around(command) if each.type in LOOPS and each.child_by_field_name("body")]
        if not loops:
            return
        loop = loops[0]
        plan.changing = frozenset(
            name
            for name, word in plan.variables.items()
            if not word.is_known and any(holds(loop, each) for each in self._words.changes(name))
        )
        if "RANK_ID" in plan.changing or plan.value("MS_ROLE") == "MS_WORKER":
            plan.method = "loop"
            if self._runs_every_round(loop, tested):
                plan.is_serial = not _is_in_background(command, loop)
                if len(loops) == 1 and (rounds := self._rounds(loop)) and rounds > 0:
                    plan.local = Count(rounds, "the loop", plan.span)

    def plan(
        self, command: Syntax, parts: Sequence[Syntax], history: History, tested: Sequence[str]
    ) -> Plan | None:
        """`tested` are the conditions under which the command runs."""
        words = [word for part in parts for word in self.texts.split(part)]
        place = commands.Place(self._folders, self._is_scheduled, self._ranks)
        plan = commands.read(words, self._words.span(command), self._inherited(command, history), place)
        if plan and plan.method == "command":
            self._describe_loop(plan, command, tested)
        return plan
