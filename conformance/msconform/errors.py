"""The ways in which nothing can be judged. The command line prints each and exits with 2."""

from __future__ import annotations

from pathlib import Path


class MsconformError(Exception):
    """Base of every error that is meant for the user."""


class UsageError(MsconformError, ValueError):
    """The options ask for something that cannot be done."""


class InputError(MsconformError, ValueError):
    """A file cannot be used."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")
        self.path = path
        self.cause = cause
        self.line = line


class AdapterError(MsconformError):
    """The implementation cannot be reached, so it is neither right nor wrong."""

    def __init__(self, cause: str, hint: str) -> None:
        super().__init__(f"{cause}\nhint: {hint}")
        self.cause = cause
        self.hint = hint
