"""One description of a job."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from ..contract.catalogue import VISIBLE_DEVICES
from ..files.source import Span
from .options import flags
from .words import GAP, Count, Word

#: A "loop" of the shell starts one rank in each round. A "command" is one process, which may be a rank of a
#: job that something else has spread.
Method = Literal["msrun", "mpirun", "loop", "command"]
#: The variables that bear on a job as a whole.
VARIABLES = (
    *("RANK_SIZE", "RANK_ID", "DEVICE_ID", "RANK_TABLE_FILE", "GRAPH_OP_RUN"),
    *("MS_ROLE", "MS_WORKER_NUM", "MS_SIMULATION_LEVEL", *VISIBLE_DEVICES),
)
_TARGET = re.compile(r"--?(device_?target|target|platform|device)")


def cards_in(listed: str) -> list[str] | None:
    """The cards that a variable such as CUDA_VISIBLE_DEVICES leaves visible."""
    is_list = re.fullmatch(r" *\d{1,4}( *, *\d{1,4})* *", listed)
    return listed.replace(" ", "").split(",") if is_list else None


@dataclass(eq=False)
class Plan:
    """What is None is not known."""

    method: Method
    span: Span
    variables: dict[str, Word]  # what the launcher inherits, or is told to pass on
    folders: Sequence[Path]  # those in which it may run
    options: Sequence[Word] = ()  # the launcher's own
    script: Word | None = None
    is_module: bool = False  # the script is named as for ``python -m``
    arguments: Sequence[Word] = ()
    ranks: Count | None = None
    local: Count | None = None  # how many of them this server runs
    server: int | None = None  # which of the job's servers this is
    is_simulated: bool = False  # MindSpore only compiles, and needs neither cards nor a group
    is_serial: bool = False  # the loop waits for each rank before it starts the next
    changing: frozenset[str] = field(default_factory=frozenset)  # the variables that the loop sets anew

    def value(self, variable: str) -> str:
        """Empty if it is not set."""
        return self.variables[variable].text if variable in self.variables else ""

    @property
    def is_group(self) -> bool:
        """Whether it is meant to have several ranks."""
        if self.ranks:
            return self.ranks.number > 1
        return self.method in ("msrun", "mpirun") or (self.method == "loop" and bool(self.value("RANK_SIZE")))

    @property
    def table(self) -> Word | None:
        """The rank table. Under mpirun the ranks find each other without it."""
        is_used = self.method != "mpirun" and self.value("RANK_TABLE_FILE") and not self.is_simulated
        return self.variables["RANK_TABLE_FILE"] if is_used else None

    @property
    def starts_by_table(self) -> bool:
        """Whether the table alone forms the group."""
        return bool(self.table) and self.method != "msrun" and not self.value("MS_ROLE")

    @cached_property
    def given(self) -> Mapping[str, Word]:
        """The script's flags, each with its last value."""
        return {flag.text: value for flag, value in flags(self.arguments) if value}

    @property
    def target(self) -> str | None:
        """The device that the script's arguments name."""
        named = (word.text for flag, word in self.given.items() if _TARGET.fullmatch(flag))
        return next((each for each in named if each in ("CPU", *VISIBLE_DEVICES.values())), None)

    def find(self, name: str, also_in: Sequence[Path] = ()) -> Path | None:
        """The file that a word names, if only one can be meant. Its folder may be partly unknown."""
        _, gap, known = name.rpartition(GAP)
        if gap and not known.startswith("/"):
            return None
        if gap or len(self.folders) > 1:  # launchers copy the project into a new folder and go there
            known = re.sub(r"^/" * bool(gap) + r"(\.\.?/)*", "", known, count=1)
        paths = (os.path.join(folder, known) for folder in (*self.folders, *also_in))
        found = {os.path.realpath(path) for path in paths if os.path.isfile(path)}
        return Path(found.pop()) if len(found) == 1 else None

    @cached_property
    def script_path(self) -> Path | None:
        if not self.script:
            return None
        if not self.is_module:
            return self.find(self.script.text)
        path = self.script.text.replace(".", "/")
        return self.find(f"{path}/__main__.py") or self.find(f"{path}.py")
