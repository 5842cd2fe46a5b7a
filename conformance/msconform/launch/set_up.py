"""What a script does that bears on its job. `check` reads it from the text, and the dry run sees it."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..files.source import Span


class Given(NamedTuple):
    """The value of a key."""

    value: Any
    span: Span
    is_certain: bool = True  # every run of the script sets it

    @property
    def place(self) -> str:
        return f"{os.path.basename(self.span.path)}:{self.span.line}"


Sizes = Mapping[str, Given]  # by the key of set_auto_parallel_context. One of unknown value has None.


class SetUp(NamedTuple):
    """What is None is not known."""

    starts: bool | None = None  # whether it calls init()
    target: str | None = None
    mode: Given | None = None  # in the end
    mode_at_start: Given | None = None
    card: Given | None = None  # a device id that is the same on every rank
    keeps_card: bool = False  # init() does not replace that one with the local rank
    may_choose_card: bool = True  # in another way than by DEVICE_ID
    sizes: Sequence[Sizes] = ()  # one for each way in which it can end
