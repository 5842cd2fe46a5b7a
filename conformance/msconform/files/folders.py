"""Where a folder stands in the user's repository."""

from __future__ import annotations

import os
from pathlib import Path


def up_to_the_top(folder: Path) -> list[Path]:
    """A folder and those above it, up to the top of its repository, or else of the file system."""
    found = [folder]
    while found[-1].parent != found[-1] and not os.path.lexists(found[-1] / ".git"):
        found.append(found[-1].parent)
    return found
