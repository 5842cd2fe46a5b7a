"""Each reader turns one language into events in order."""

from __future__ import annotations

from .. import registry, source
from ..program import Program, Request
from ..source import Source
from . import configs, notebook, python


def read(file: Source, request: Request) -> dict[str, Program]:
    """What a file holds, by profile. One in a folder is parsed only if its text shows a need.

    Raises InputError.
    """
    if file.language in (source.YAML, source.JSON):
        return configs.read(file, request)
    if not (request.named or registry.concerns(file)):
        program = Program(file)
    elif file.language == source.SHELL:
        from . import shell  # its parser is loaded only when it is needed

        program = shell.read(file, request.named)
    else:
        program = (notebook if file.language == source.NOTEBOOK else python).read(file)
    return dict.fromkeys(request.profiles, program)
