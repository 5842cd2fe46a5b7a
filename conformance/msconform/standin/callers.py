"""What the code that uses a placeholder expects of it."""

from __future__ import annotations

import dis
import linecache
from types import FrameType
from typing import Any


def wanted_items(frame: FrameType) -> int | None:
    """How many items the frame is unpacking, as in ``a, b = value``."""
    operation, argument = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
    return {"UNPACK_SEQUENCE": argument, "UNPACK_EX": argument + 1}.get(dis.opname[operation])


def is_decorating(frame: FrameType, definition: Any) -> bool:
    """Whether a placeholder that is called with a function or class is being used as its decorator.

    A definition that is being decorated is not yet bound to its name. One that is a plain argument is.
    """
    text = linecache.getline(frame.f_code.co_filename, frame.f_lineno).lstrip()
    named = any(names.get(definition.__name__) is definition for names in (frame.f_locals, frame.f_globals))
    return not named and (not text or text.startswith(("@", "def ", "async def ", "class ")))


def starred_names(importer: FrameType) -> list[str]:
    """What ``from module import *`` has to supply: the globals that the importer uses and lacks."""
    names: set[str] = set()
    pending = [importer.f_code]
    while pending:
        code = pending.pop()
        names.update(
            each.argval for each in dis.get_instructions(code) if each.opname in ("LOAD_NAME", "LOAD_GLOBAL")
        )
        pending += [constant for constant in code.co_consts if isinstance(constant, type(code))]
    return sorted(name for name in names - {*importer.f_globals, *importer.f_builtins} if name[0] != "_")
