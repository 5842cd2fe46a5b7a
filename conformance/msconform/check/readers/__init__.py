"""Each reader turns one language into events in order."""

from __future__ import annotations

from collections.abc import Mapping

from ...analysis import lacked_names
from ...files import source
from ...files.source import Source
from .. import registry
from . import configs, notebook, python
from .program import Program, Request


def concerns(file: Source, config_keys: Mapping[str, str]) -> bool:
    """Whether the text of a file in a folder shows that some check may have something to say about it."""
    is_config = file.language in (source.YAML, source.JSON)
    return configs.concerns(file, config_keys) if is_config else registry.concerns(file)


def _lacks_a_name(file: Source, request: Request) -> bool:
    text = (
        file.text.replace('"', "\n").replace("\\n", "\n") if file.language == source.NOTEBOOK else file.text
    )
    return file.language != source.SHELL and bool(lacked_names.in_text(text, request.profiles_for_names))


def read(file: Source, request: Request) -> dict[str, Program]:
    """What a file holds, by profile. One in a folder is parsed only if its text shows a need.

    Raises InputError.
    """
    if file.language in (source.YAML, source.JSON):
        return configs.read(file, request)
    if not (request.named or registry.concerns(file) or _lacks_a_name(file, request)):
        program = Program(file)
    elif file.language == source.SHELL:
        from . import shell  # its parser is loaded only when it is needed

        program = shell.read(file, request)
    else:
        program = (notebook if file.language == source.NOTEBOOK else python).read(
            file, request.profiles_for_names
        )
    return dict.fromkeys(request.profiles, program)
