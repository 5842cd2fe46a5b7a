"""The file of the Python log. This module is imported only if the variables ask for one."""

from __future__ import annotations

import os
from logging import LogRecord
from logging.handlers import RotatingFileHandler


# Rule: logging.file-is-rotated
class LogFile(RotatingFileHandler):
    """It is open only while it takes a record, so a copy of the package leaves nothing open behind."""

    def __init__(self, path: str, size: int, backups: int) -> None:
        super().__init__(path, maxBytes=size, backupCount=backups, encoding="utf-8", delay=True)
        self._create()

    def _create(self) -> None:
        with open(self.baseFilename, "a"):
            os.chmod(self.baseFilename, 0o600)

    def doRollover(self) -> None:
        super().doRollover()
        if self.backupCount:
            os.chmod(f"{self.baseFilename}.1", 0o400)
        self._create()

    def emit(self, record: LogRecord) -> None:
        super().emit(record)
        if self.stream:
            self.stream.close()
            vars(self)["stream"] = None
